"""Named rule sets, and the one way to turn a preset and overrides into playable `Rules`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from games.engine.cards import CLUBS, DECK, HEARTS, QUEEN_OF_SPADES, of_suit, rank_of
from games.engine.options import OPTIONS, normal_name, suggestion
from games.engine.rules import SCATTER, Rules

DEFAULT_PRESET = "black_lady"
MIN_HAND_SIZE = 5
PLAYERS_BY_DECKS = {1: range(3, 8), 2: range(6, 12)}

_HEARTS = of_suit(DECK, HEARTS)
_REMOVED_CARDS = {3: ["2C"], 5: ["2C", "2D"], 6: ["2C", "2D", "2H", "2S"], 7: ["2C", "2D", "2S"]}
_FREE_OPENING = {"opening_lead": "left_of_dealer", "first_trick_points": True}


class InvalidRules(ValueError):
    """Rules that cannot be played. `field` is `preset`, or the name of a rule."""

    def __init__(self, field: str, detail: str) -> None:
        super().__init__(f"{field}: {detail}")
        self.field = field
        self.detail = detail


@dataclass(frozen=True)
class Preset:
    title: str
    description: str
    changes: Mapping[str, Any] = field(default_factory=dict)


PRESETS = {
    "black_lady": Preset(
        "Black Lady", "The standard game: each heart costs 1 and the queen of spades 13."
    ),
    "classic_hearts": Preset(
        "Classic Hearts",
        "Always pass right. The dealer's left opens, and points may fall on the first trick.",
        _FREE_OPENING | {"pass_cycle": ["right"], "end_when": "exceeded"},
    ),
    "no_pass": Preset("No pass", "Play the cards that you are dealt.", {"pass_cycle": ["hold"]}),
    "black_maria": Preset(
        "Black Maria",
        "The king of spades costs 10 and the ace 7. Hearts may be led at any time.",
        _FREE_OPENING
        | {
            "card_points": {"KS": 10, "AS": 7},
            "pass_cycle": ["right"],
            "hearts_must_be_broken": False,
        },
    ),
    "omnibus": Preset(
        "Omnibus", "The ten of diamonds takes 10 points off.", {"card_points": {"TD": -10}}
    ),
    "spot": Preset(
        "Spot Hearts",
        "Hearts cost their face value and the queen of spades 25. The match goes to 500.",
        {"card_points": {card: rank_of(card) for card in _HEARTS} | {"QS": 25}, "target": 500},
    ),
    "partnership": Preset(
        "Partnership", "Partners sit opposite and pool their points.", {"teams": True}
    ),
    "cancellation": Preset(
        "Cancellation",
        "Two decks for a large table. Identical cards in a trick cancel each other.",
        _FREE_OPENING | {"players": 6, "decks": 2, "pass_cycle": ["hold"]},
    ),
}


def preset_name(typed: object) -> str:
    """The canonical name of a preset, however it was typed."""
    name = normal_name(typed) if isinstance(typed, str) else ""
    name = DEFAULT_PRESET if name == "hearts" else name
    if name not in PRESETS:
        raise InvalidRules("preset", f"Must be one of: {', '.join(PRESETS)}.")
    return name


def resolve_rules(
    preset: str = DEFAULT_PRESET, overrides: Mapping[str, object] | None = None
) -> Rules:
    """A preset with house rules laid over it, or `InvalidRules` naming the first fault."""
    values: dict[str, Any] = {"card_points": dict(Rules.card_points)}
    for layer in (PRESETS[preset_name(preset)].changes, _read(overrides or {})):
        values |= {**layer, "card_points": values["card_points"] | layer.get("card_points", {})}
    rules = Rules.from_json(_table_defaults(Rules.from_json(values)) | values)
    for check in (_kitty_faults, _deck_faults, _pass_faults, _opening_faults, _scoring_faults):
        for name, detail in check(rules):
            raise InvalidRules(name, detail)
    return rules


def rules_by_table_size(preset: str) -> dict[int, Rules]:
    """The preset as resolved for each number of players that it can seat."""
    resolved = {}
    for players in range(PLAYERS_BY_DECKS[1].start, PLAYERS_BY_DECKS[2].stop):
        try:
            resolved[players] = resolve_rules(preset, {"players": players})
        except InvalidRules:
            continue
    return resolved


def _read(overrides: Mapping[str, object]) -> dict[str, Any]:
    values = {}
    for name, value in overrides.items():
        if name not in OPTIONS:
            raise InvalidRules(name[:60], f"There is no such rule.{suggestion(name, OPTIONS)}")
        try:
            values[name] = OPTIONS[name].read(value)
        except ValueError as error:
            raise InvalidRules(name, str(error)) from None
    return values


def _table_defaults(rules: Rules) -> dict[str, Any]:
    players, cycle = rules.players, ["left", "right"]
    for distance in range(2, (players + 1) // 2):
        cycle += [f"left{distance}", f"right{distance}"]
    return {
        "removed_cards": _REMOVED_CARDS.get(players, []) if _must_deal_evenly(rules) else [],
        "pass_count": 3 if players <= 4 else 2,
        "pass_cycle": [*cycle, "hold"] if players % 2 else [*cycle, "across", "hold"],
    }


def _must_deal_evenly(rules: Rules) -> bool:
    return rules.decks == 1 and rules.kitty == "off"


def _kitty_faults(rules: Rules) -> Iterator[tuple[str, str]]:
    if rules.kitty == "off":
        return
    if rules.decks == 2:
        yield "kitty", "A kitty needs one deck. With two decks, the first trick takes spare cards."
    if rules.removed_cards:
        yield "kitty", "With a kitty, no card can be removed."
    if rules.opening_lead in DECK and len(DECK) % rules.players:
        yield "kitty", f"The opening lead, {rules.opening_lead}, could lie in the kitty."


def _deck_faults(rules: Rules) -> Iterator[tuple[str, str]]:
    seats = PLAYERS_BY_DECKS[rules.decks]
    if rules.players not in seats:
        decks = "One deck seats" if rules.decks == 1 else "Two decks seat"
        hint = " The cancellation preset uses two." if rules.decks == 1 else ""
        yield "players", f"{decks} {seats[0]} to {seats[-1]} players, not {rules.players}.{hint}"
    if rules.decks == 2 and rules.removed_cards:
        yield "removed_cards", "No card can be removed from two decks."
    if _must_deal_evenly(rules) and len(rules.deck) % rules.players:
        yield "removed_cards", f"{len(rules.deck)} cards do not deal evenly to {rules.players}."
    if rules.hand_size < MIN_HAND_SIZE:
        yield "removed_cards", f"Each player needs at least {MIN_HAND_SIZE} cards."


def _pass_faults(rules: Rules) -> Iterator[tuple[str, str]]:
    for direction in rules.pass_cycle:
        if direction == "across" and rules.players % 2:
            yield "pass_cycle", f"Nobody sits across at a table of {rules.players}."
        if direction == SCATTER and rules.hand_size < rules.players - 1:
            needed = rules.players - 1
            yield "pass_cycle", f"A scatter takes {needed} cards, but a hand has {rules.hand_size}."
        if any(abs(offset) >= rules.players for offset in rules.pass_offsets(direction)):
            yield "pass_cycle", f"{direction} is too far for a table of {rules.players}."


def _opening_faults(rules: Rules) -> Iterator[tuple[str, str]]:
    if rules.opening_lead == "left_of_dealer":
        return
    if rules.decks == 2:
        yield "opening_lead", "Two decks hold each card twice, so the dealer's left must lead."
    if rules.opening_lead.endswith("_club") and not of_suit(rules.deck, CLUBS):
        yield "opening_lead", "The deck has no club to open with."
    if rules.opening_card not in rules.deck:
        yield "opening_lead", f"{rules.opening_card} is removed from the deck."


def _scoring_faults(rules: Rules) -> Iterator[tuple[str, str]]:
    if not rules.penalty_total:
        yield "card_points", "The deck needs at least one penalty card."
    if rules.moon_points and rules.moon == "off":
        yield "moon_points", "There is no moon to score while shooting the moon is off."
    if rules.teams and (rules.players not in (4, 6) or rules.decks == 2):
        yield "teams", "Teams need 4 or 6 players and one deck."
    if rules.revoke == "penalize":
        if rules.decks == 2 or rules.teams:
            yield "revoke", "Revokes cannot be penalized with two decks or with teams."
        if rules.points(QUEEN_OF_SPADES) <= 0 or QUEEN_OF_SPADES not in rules.deck:
            yield "revoke", "A revoke costs the queen of spades, so it must be a penalty card."
