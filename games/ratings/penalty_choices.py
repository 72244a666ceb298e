"""Whether a player, given the choice, puts penalty cards on another's trick.

It is the evidence that two opponents collude. Most points change hands by force or by accident,
so only choices count: a card played to a trick that an opponent is winning, where another card
would have cost that opponent more or less.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from games.engine.cards import Card, Cards, of_suit, suit_of
from games.engine.rules import Rules
from games.engine.tricks import OpenTrick, Trick, winning_seat


class PenaltyChoices:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        # Points, by who chose and who was winning the trick.
        self._possible: Counter[tuple[int, int]] = Counter()
        self._given: Counter[tuple[int, int]] = Counter()

    def add_hand(self, tricks: Sequence[Trick]) -> None:
        """Count the choices in one played-out hand."""
        for seat, trick, card, held in _follows(self._rules, tricks):
            target = winning_seat(trick, self._rules.players)
            if target is None or not self.are_opponents(seat, target):
                continue
            costs = {
                option: max(self._rules.points(option), 0)
                for option in of_suit(held, suit_of(trick.cards[0])) or held
                if self._winner_after(trick, option) == target
            }
            if card in costs:
                least = min(costs.values())
                self._possible[seat, target] += max(costs.values()) - least
                self._given[seat, target] += costs[card] - least

    def are_opponents(self, seat: int, other: int) -> bool:
        return other not in self._rules.team_of(seat)

    def between(self, seat: int, other: int) -> tuple[int, int]:
        """The points that two chose to give each other, and what their habits would predict."""
        given = self._given[seat, other] + self._given[other, seat]
        return given, round(self._expected(seat, other) + self._expected(other, seat))

    def _expected(self, seat: int, target: int) -> float:
        """What `seat` would have given `target` at the rate that they gave to everyone else."""
        elsewhere = [(seat, other) for other in range(self._rules.players) if other != target]
        possible = sum(self._possible[key] for key in elsewhere)
        if not possible:
            return self._given[seat, target]
        return self._possible[seat, target] * sum(self._given[key] for key in elsewhere) / possible

    def _winner_after(self, trick: OpenTrick, card: Card) -> int | None:
        return winning_seat(OpenTrick(trick.leader, (*trick.cards, card)), self._rules.players)


def _follows(rules: Rules, tricks: Sequence[Trick]) -> Iterator[tuple[int, OpenTrick, Card, Cards]]:
    """Each chosen play but a lead: its seat, the trick so far, the card, and what the seat held.

    The tricks are read last first, since a seat holds exactly the cards that it has yet to play.
    """
    held: list[Cards] = [()] * rules.players
    for trick in reversed(tricks if rules.first_trick_points else tricks[1:]):
        for position, card in enumerate(trick.cards):
            seat = (trick.leader + position) % rules.players
            held[seat] += (card,)
            if position and not trick.played_out:
                yield seat, OpenTrick(trick.leader, trick.cards[:position]), card, held[seat]
