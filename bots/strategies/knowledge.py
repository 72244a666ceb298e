"""What a player with a good memory can work out from one seat's view."""

from functools import cached_property

from games.engine.cards import SUITS, Card, Cards, of_suit, rank_of, suit_of
from games.engine.passing import recipients
from games.engine.tricks import OpenTrick, Trick, piles, winning_card, winning_seat
from games.engine.view import View


class Knowledge:
    """Everything here is certain, except that a revoke looks like a void until it shows."""

    def __init__(self, view: View) -> None:
        assert view.hand is not None
        assert view.you is not None
        self.view = view
        self.rules = rules = view.rules
        self.hand = view.hand
        self.you = view.you
        self.seat = view.you.seat
        self.side = self.seat % rules.sides
        self.trick = view.hand.trick or OpenTrick(self.seat)
        self.others = tuple(seat for seat in range(rules.players) if seat != self.seat)
        yet_to_play = range(1, rules.players - len(self.trick.cards))
        self.later = tuple((self.seat + step) % rules.players for step in yet_to_play)
        self.mine = by_suit(view.you.cards)

    @cached_property
    def tricks(self) -> tuple[Trick | OpenTrick, ...]:
        return (*self.hand.tricks, self.trick)

    @cached_property
    def unseen(self) -> dict[str, Cards]:
        """By suit and lowest first, the cards that others hold or that lie face down."""
        left = dict.fromkeys(self.rules.deck, self.rules.decks)
        for seen in (self.you.cards, self.hand.leftovers, *(trick.cards for trick in self.tricks)):
            for card in seen:
                left[card] -= 1
        return by_suit(tuple(card for card, copies in left.items() for _ in range(copies)))

    @cached_property
    def voids(self) -> dict[str, set[int]]:
        """For each suit, the other seats that did not follow it when they last had to."""
        voids: dict[str, set[int]] = {suit: set() for suit in SUITS}
        for trick in self.tricks:
            for place, card in enumerate(trick.cards, trick.leader):
                seat, led = place % self.rules.players, trick.cards[0][1]
                voids[card[1]].discard(seat)
                if card[1] != led and seat != self.seat:
                    voids[led].add(seat)
        return voids

    @cached_property
    def has_revoked(self) -> bool:
        """Whether this seat failed to follow, or to beat, with a card that it held at the time."""
        held = list(self.you.cards)
        for trick in reversed(self.hand.tricks):
            place = (self.seat - trick.leader) % self.rules.players
            held.append(card := trick.cards[place])
            before = of_suit(trick.cards[:place], suit_of(trick.cards[0]))
            due = of_suit(held, suit_of(before[0])) if before else ()
            if due and self.rules.must_beat:
                due = tuple(own for own in due if rank_of(own) > max(map(rank_of, before))) or due
            if due and card not in due:
                return True
        return False

    @cached_property
    def holders(self) -> dict[str, tuple[int, ...]]:
        """For each suit, the other seats that may still hold it."""
        holders = {}
        for suit, unseen in self.unseen.items():
            following = tuple(seat for seat in self.others if seat not in self.voids[suit])
            # If cards are out and everyone has shown void, somebody revoked.
            revoked = self.others if self.rules.revoke == "penalize" else ()
            holders[suit] = (following or revoked) if unseen else ()
        return holders

    @cached_property
    def recipients(self) -> tuple[int, ...]:
        """The seat that each card of this hand's pass goes to."""
        return recipients(self.rules, self.hand.number, self.seat)

    def chance_held(self, card: Card, seat: int) -> float:
        """A rough chance that `seat` holds the unseen `card`."""
        if card in self.you.passed and self.rules.decks == 1:
            return float(seat == self.recipients[self.you.passed.index(card)])
        holders = self.holders[suit_of(card)]
        return 1 / len(holders) if seat in holders else 0.0

    def winner_after(self, card: Card) -> int | None:
        """The seat that is winning the trick once `card` is added."""
        trick = OpenTrick(self.trick.leader, (*self.trick.cards, card))
        return winning_seat(trick, self.rules.players)

    def sure_winner_after(self, card: Card) -> int | None:
        """That seat, if no later one can beat or cancel its card."""
        top = winning_card((*self.trick.cards, card))
        if top is None:
            return None
        rivals = any(rank_of(other) >= rank_of(top) for other in self.unseen[suit_of(top)])
        if rivals and any(self.may_hold(seat, suit_of(top)) for seat in self.later):
            return None
        return self.winner_after(card)

    def may_hold(self, seat: int, suit: str) -> bool:
        """Where revokes stand, no void is certain."""
        return self.rules.revoke == "penalize" or seat not in self.voids[suit]

    def completes_moon(self, card: Card) -> bool:
        """Whether an opponent has every penalty card, if this trick goes as `card` leaves it."""
        rules, winner = self.rules, self.winner_after(card)
        if rules.moon == "off" or winner is None or winner in rules.team_of(self.seat):
            return False
        taken = sum(self.penalties_taken.get(winner % rules.sides, ()))
        added = sum(max(rules.points(each), 0) for each in (*self.at_stake, card))
        return added > 0 and taken + added == rules.penalty_total

    @cached_property
    def at_stake(self) -> Cards:
        """The face-up cards that go to this trick's winner, with any tricks held over."""
        cards = self.trick.cards
        for trick in reversed(self.hand.tricks):
            if trick.winner is not None:
                break
            cards += trick.cards
        return cards

    @cached_property
    def penalties_taken(self) -> dict[int, list[int]]:
        """The points of each penalty card taken, by side. Sides with none are left out."""
        rules = self.rules
        taken: dict[int, list[int]] = {}
        won = piles(self.hand.tricks, self.hand.leftovers, rules.players, rules.leftovers_trick)
        for seat, pile in enumerate(won):
            if points := [points for points in map(rules.points, pile.cards) if points > 0]:
                taken.setdefault(seat % rules.sides, []).extend(points)
        return taken

    @cached_property
    def moon_candidate(self) -> int | None:
        """The side that has taken every penalty card so far, if moons count and one has."""
        if self.rules.moon == "off" or len(self.penalties_taken) != 1:
            return None
        return next(iter(self.penalties_taken))

    @property
    def opposing_shooter(self) -> int | None:
        """The `moon_candidate`, unless it is this seat's own side."""
        return None if self.moon_candidate == self.side else self.moon_candidate

    @cached_property
    def running_totals(self) -> list[int]:
        """Each side's total with what it has taken in this hand."""
        totals = [seat.total for seat in self.view.seats[: self.rules.sides]]
        for seat in self.view.seats:
            totals[seat.seat % self.rules.sides] += seat.hand_points
        return totals


def by_suit(cards: Cards) -> dict[str, Cards]:
    suits: dict[str, list[Card]] = {suit: [] for suit in SUITS}
    for card in cards:
        suits[card[1]].append(card)
    return {suit: tuple(held) for suit, held in suits.items()}
