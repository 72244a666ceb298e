"""One frozen value that describes every form of the game."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Literal, Self, TypeAlias, get_args

from games.engine.cards import CLUBS, DECK, HEARTS, QUEEN_OF_SPADES, Card, Cards, of_suit, suit_of

MoonRule: TypeAlias = Literal["add", "subtract", "choose", "split", "free", "off", "auto"]
ChosenMoon: TypeAlias = Literal["choose", "split", "free"]

SCATTER = "scatter"
_STANDARD_POINTS = (*((card, 1) for card in of_suit(DECK, HEARTS)), (QUEEN_OF_SPADES, 13))


@dataclass(frozen=True)
class Rules:
    """Build one with `presets.resolve_rules`, which refuses what cannot be played.

    The defaults are the standard game. Stored rules that lack a field get its default, so a new
    rule goes last, is off by default, and keeps that default for ever.
    """

    players: int = 4
    decks: int = 1
    removed_cards: Cards = ()
    pass_count: int = 3
    pass_cycle: tuple[str, ...] = ("left", "right", "across", "hold")
    unpassable: Cards = ()
    opening_lead: str = "lowest_club"
    first_trick_points: bool = False
    hearts_must_be_broken: bool = True
    queen_breaks_hearts: bool = False
    lead_hearts_instead_of_queen: bool = False
    must_beat: bool = False
    card_points: tuple[tuple[Card, int], ...] = _STANDARD_POINTS
    moon: MoonRule = "add"
    sun: bool = False
    no_tricks_bonus: int = 0
    revoke: Literal["refuse", "penalize"] = "refuse"
    teams: bool = False
    target: int = 100
    end_when: Literal["reached", "exceeded"] = "reached"
    max_hands: int = 100
    ties: Literal["play_on", "shared"] = "play_on"
    reset_at_target: bool = False
    moon_points: int = 0
    queen_after_hearts: bool = False
    kitty: Literal["off", "first_trick", "last_trick"] = "off"
    hands_at_once: int = 1

    @cached_property
    def deck(self) -> Cards:
        """The cards in use, sorted; with two decks, each card twice in a row."""
        kept = (card for card in DECK if card not in self.removed_cards)
        return tuple(card for card in kept for _ in range(self.decks))

    @cached_property
    def hand_size(self) -> int:
        return (len(DECK) * self.decks - len(self.removed_cards)) // self.players

    @property
    def leftovers_trick(self) -> int:
        """The trick that the undealt cards go with, or the next one taken if it is held over."""
        return self.hand_size if self.kitty == "last_trick" else 1

    @cached_property
    def _points(self) -> dict[Card, int]:
        return dict(self.card_points)

    def points(self, card: Card) -> int:
        return self._points.get(card, 0)

    @cached_property
    def penalty_total(self) -> int:
        """The sum of the penalty cards in the deck, all of which a moon takes."""
        return sum(max(self.points(card), 0) for card in self.deck)

    @property
    def moon_worth(self) -> int:
        return self.moon_points or self.penalty_total

    @property
    def ending_total(self) -> int:
        """The lowest total that ends the match."""
        return self.target + (self.end_when == "exceeded")

    def breaks_hearts(self, card: Card) -> bool:
        return suit_of(card) == HEARTS or (self.queen_breaks_hearts and card == QUEEN_OF_SPADES)

    @cached_property
    def opening_card(self) -> Card | None:
        """The card whose holder leads first, or None where the dealer's left does.

        If it lies in the kitty, the lowest club that was dealt takes its place.
        """
        if self.opening_lead == "left_of_dealer":
            return None
        if self.opening_lead in ("lowest_club", "any_club"):
            return of_suit(self.deck, CLUBS)[0]
        return self.opening_lead

    @property
    def shooter_chooses(self) -> bool:
        return self.moon in get_args(ChosenMoon)

    @property
    def depends_on_totals(self) -> bool:
        """Whether the same cards, played the same way, score differently after other hands."""
        return self.reset_at_target or self.moon == "auto"

    @property
    def sides(self) -> int:
        """How many seats, or teams, compete. Seats below this number are all opponents."""
        return self.players // 2 if self.teams else self.players

    def team_of(self, seat: int) -> tuple[int, ...]:
        """The seats that score together with `seat`, itself included, lowest first."""
        return tuple(range(seat % self.sides, self.players, self.sides))

    def set_of(self, hand_number: int) -> range:
        """The numbers of the hands that are dealt together with this one, itself included."""
        first = hand_number - (hand_number - 1) % self.hands_at_once
        return range(first, min(first + self.hands_at_once, max(self.max_hands, hand_number) + 1))

    def dealer(self, hand_number: int) -> int:
        return (hand_number - 2) % self.players

    def pass_direction(self, hand_number: int) -> str:
        return self.pass_cycle[(hand_number - 1) % len(self.pass_cycle)]

    def pass_offsets(self, direction: str) -> tuple[int, ...]:
        """For each card of a pass, how many seats to the left it goes; negative for the right."""
        if direction == "hold":
            return ()
        if direction == SCATTER:
            return tuple(range(1, self.players))
        if direction == "across":
            return (self.players // 2,) * self.pass_count
        distance = int(direction[-1]) if direction[-1].isdigit() else 1
        return (distance if direction.startswith("left") else -distance,) * self.pass_count

    def to_full_json(self) -> dict[str, Any]:
        """Every rule, as the API shows them."""
        data = {name: getattr(self, name) for name in RULE_NAMES}
        data.update({name: list(data[name]) for name in _LISTS}, card_points=dict(self.card_points))
        return data

    def to_json(self) -> dict[str, Any]:
        """For storage, records and pool keys. Each of `LATER_RULE_NAMES` is left out while off.

        Adding a rule then changes no pool's key, and older verifiers still read the records.
        """
        data = self.to_full_json()
        for name in LATER_RULE_NAMES:
            if getattr(self, name) == getattr(Rules, name):
                del data[name]
        return data

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """Read what any release's `to_json` wrote, without checking it again."""
        frozen: dict[str, Any] = {name: tuple(data[name]) for name in _LISTS if name in data}
        if (points := data.get("card_points")) is not None:
            frozen["card_points"] = tuple((card, points[card]) for card in DECK if card in points)
        return cls(**(data | frozen))


RULE_NAMES = tuple(field.name for field in fields(Rules))
LATER_RULE_NAMES = RULE_NAMES[RULE_NAMES.index("ties") + 1 :]
_LISTS = tuple(
    name for name in RULE_NAMES if name != "card_points" and isinstance(getattr(Rules, name), tuple)
)
