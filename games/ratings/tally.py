"""Counting what happened in a match that has ended."""

from collections import defaultdict

from games.engine.cards import QUEEN_OF_SPADES
from games.engine.tricks import piles
from games.matches.absences import absent_seats
from games.matches.formats import load_tricks
from games.matches.log.hands import scored_hands
from games.matches.table import Table
from games.ratings.penalty_choices import PenaltyChoices
from games.ratings.stints import own_shares


class Tally:
    def __init__(self, table: Table) -> None:
        self.rules, self.totals = table.rules, table.state.totals
        self.hands = len(table.state.scores)
        self.absent = own_shares(table, absent_seats(table))
        self.sides = [self.rules.team_of(side) for side in range(self.rules.sides)]
        # By seat: the number of the hand of each moon, and of each queen taken.
        self.moons: dict[int, list[int]] = defaultdict(list)
        self.queens: dict[int, list[int]] = defaultdict(list)
        self.choices = PenaltyChoices(self.rules)
        for hand in scored_hands(table.match, table.state):
            tricks = load_tricks(hand.tricks or [])
            taken = piles(
                tricks, tuple(hand.leftovers), self.rules.players, self.rules.leftovers_trick
            )
            for seat, pile in enumerate(taken):
                self.queens[seat] += [hand.number] * pile.cards.count(QUEEN_OF_SPADES)
            if hand.shooter is not None:
                for seat in self.rules.team_of(hand.shooter):
                    self.moons[seat].append(hand.number)
            if table.match.rated:
                self.choices.add_hand(tricks)

    @property
    def side_places(self) -> list[int]:
        """Each side's place by points. A side whose players are all absent is behind the rest."""
        marks = [(self.absent.keys() >= set(side), self.totals[side[0]]) for side in self.sides]
        return [1 + sum(other < mark for other in marks) for mark in marks]

    def place(self, seat: int) -> int:
        return len(self.sides) if seat in self.absent else self.side_places[seat % len(self.sides)]
