"""Who sits where in a Swiss round. It needs no database, and a seed fixes its answer.

Tables are cut from the standings, and then neighbours swap places while that lowers a cost.
A short table is one with more bots than the fullest of its round.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from random import Random
from typing import TypeAlias

Lineup: TypeAlias = list[int | None]  # the entrant in each seat; None is a bot
Round: TypeAlias = Sequence[Lineup]

# Sitting N tables from where the standings put you costs N squared. These are on that scale.
_BLOCK_COST = 1_000_000
_REPEAT_COST = 24
_BOT_COST = 50
_REACH, _REACH_FROM_A_BLOCK = 3, 10  # how many tables away to look for a swap
_PASSES = 4
# Nobody sits at a short table in place of someone who is more than a round behind them in that.
# So those who play the same rounds end at most two apart. The fraction allows for rounding.
_MOST_AHEAD = 1.000_001


@dataclass
class History:
    """What one entrant's earlier rounds were like."""

    met: Counter[int] = field(default_factory=Counter)
    seats: Counter[int] = field(default_factory=Counter)
    # Rounds at a short table, less a fair share of those in the rounds that they played.
    short_rounds: float = 0


def histories(entrants: Iterable[int], rounds: Iterable[Round]) -> dict[int, History]:
    found = {entrant: History() for entrant in entrants}
    for lineups in rounds:
        tables = [[entrant for entrant in lineup if entrant is not None] for lineup in lineups]
        sizes = [len(people) for people in tables]
        fullest = max(sizes)
        share = sum(size for size in sizes if size < fullest) / sum(sizes)
        for lineup, people in zip(lineups, tables, strict=True):
            for entrant in people:
                if history := found.get(entrant):
                    history.met.update(other for other in people if other != entrant)
                    history.seats[lineup.index(entrant)] += 1
                    history.short_rounds += (len(people) < fullest) - share
    return found


def pair(
    ranks: Mapping[int, int],
    size: int,
    earlier: Iterable[Round],
    blocks: Iterable[tuple[int, int]],
    seed: str,
) -> list[Lineup]:
    """Seat each entrant of `ranks` once, at tables of `size`, the leaders' table first.

    A blocked pair never shares a table, even if that takes another one.
    """
    rng = Random(seed)
    order = sorted(sorted(ranks), key=lambda entrant: (ranks[entrant], rng.random()))
    past = histories(order, earlier)
    clashes = _clashes(past, blocks)
    fewest = math.ceil(len(order) / size)
    tables = _Tables(order, size, fewest, past, clashes, rng).arranged()
    if len(tables) > fewest:  # A block took another table, so try to spread the bots again.
        even = _Tables(order, size, len(tables), past, clashes, rng).arranged()
        tables = min(even, tables, key=len)
    return [_seated(table, size, past, rng) for table in tables]


def _clashes(
    past: Mapping[int, History], blocks: Iterable[tuple[int, int]]
) -> dict[int, dict[int, int]]:
    """What it costs for two entrants to share a table, where it costs anything."""
    costs = {
        entrant: {other: _REPEAT_COST * times for other, times in history.met.items()}
        for entrant, history in past.items()
    }
    for first, second in blocks:
        if first in costs and second in costs:
            costs[first][second] = costs[second][first] = _BLOCK_COST
    return costs


class _Tables:
    def __init__(
        self,
        order: Sequence[int],
        size: int,
        count: int,
        past: Mapping[int, History],
        clashes: Mapping[int, Mapping[int, int]],
        rng: Random,
    ) -> None:
        self.size, self.clashes = size, clashes
        fewest = min((history.short_rounds for history in past.values()), default=0)
        self.short_rounds = {entrant: past[entrant].short_rounds - fewest for entrant in order}
        self.tables = self._cut(order, count, rng)
        self.home = {entrant: at for at, table in enumerate(self.tables) for entrant in table}
        self.most_people = max(map(len, self.tables), default=0)

    def arranged(self) -> list[list[int]]:
        for _ in range(_PASSES):
            places = [(at, n) for at, table in enumerate(self.tables) for n in range(len(table))]
            if not sum(self._improve(at, place) for at, place in places):
                break
        self._part_the_blocked()
        self._share_short_tables()
        return self.tables

    def _cut(self, order: Sequence[int], count: int, rng: Random) -> list[list[int]]:
        """Sizes differ by one at most. The short tables go to those who have had fewest."""

        def had(at: int) -> tuple[float, float]:
            near = order[at * len(order) // count : (at + 1) * len(order) // count]
            return sum(self.short_rounds[entrant] for entrant in near) / len(near), rng.random()

        by_most_had = sorted(range(count), key=had, reverse=True)
        larger = set(by_most_had[: len(order) % max(count, 1)])
        waiting = iter(order)
        return [
            [next(waiting) for _ in range(len(order) // count + (at in larger))]
            for at in range(count)
        ]

    def _cost(self, entrant: int, at: int, instead_of: int) -> float:
        table, clashes = self.tables[at], self.clashes[entrant]
        cost: float = (at - self.home[entrant]) ** 2 - clashes.get(instead_of, 0)
        if len(table) < self.most_people:
            cost += _BOT_COST * self.short_rounds[entrant]
        for other in table:
            cost += clashes.get(other, 0)
        return cost

    def _improve(self, at: int, place: int) -> bool:
        """Make the best swap for whoever sits here, if any is better than none."""
        entrant = self.tables[at][place]
        cost = self._cost(entrant, at, entrant)
        if not cost:
            return False
        reach = _REACH_FROM_A_BLOCK if cost >= _BLOCK_COST else _REACH
        best_gain, best = 0.0, None
        for there in range(max(0, at - reach), min(len(self.tables), at + reach + 1)):
            for other_place, other in enumerate(self.tables[there] if there != at else ()):
                gain = cost - self._cost(entrant, there, other)
                if gain > 0:
                    gain += self._cost(other, there, other) - self._cost(other, at, entrant)
                    if gain > best_gain:
                        best_gain, best = gain, (self.tables[there], other_place)
        if best is None:
            return False
        table, other_place = best
        self.tables[at][place], table[other_place] = table[other_place], entrant
        return True

    def _part_the_blocked(self) -> None:
        """Whoever is in the most blocks is the one to move."""
        for table in list(self.tables):
            for entrant in sorted(table, key=lambda each: -sum(self.clashes[each].values())):
                if not self._welcome(entrant, table):
                    table.remove(entrant)
                    self._spare_table(entrant).append(entrant)

    def _share_short_tables(self) -> None:
        """Hold to `_MOST_AHEAD` whatever the standings and repeats. Only a block outranks it."""
        self.most_people = max(map(len, self.tables), default=0)
        for at, table in enumerate(self.tables):
            for place in range(len(table) if len(table) < self.most_people else 0):
                while self._relieve(at, place):
                    pass

    def _relieve(self, at: int, place: int) -> bool:
        """Make the cheapest swap with someone at a fuller table whose turn it is, if any."""
        entrant = self.tables[at][place]
        behind = self.short_rounds[entrant] - _MOST_AHEAD
        if behind <= 0:
            return False
        swaps = [
            (self._cost_of_swap(entrant, at, other, there), there, other_place)
            for there, table in enumerate(self.tables)
            if len(table) == self.most_people
            for other_place, other in enumerate(table)
            if self.short_rounds[other] < behind
            if self._welcome(entrant, set(table) - {other})
            if self._welcome(other, set(self.tables[at]) - {entrant})
        ]
        if not swaps:
            return False
        _, there, other_place = min(swaps)
        fuller = self.tables[there]
        self.tables[at][place], fuller[other_place] = fuller[other_place], entrant
        return True

    def _cost_of_swap(self, entrant: int, at: int, other: int, there: int) -> float:
        before = self._cost(entrant, at, entrant) + self._cost(other, there, other)
        return self._cost(entrant, there, other) + self._cost(other, at, entrant) - before

    def _spare_table(self, entrant: int) -> list[int]:
        for table in self.tables:
            if len(table) < self.size and self._welcome(entrant, table):
                return table
        self.tables.append([])
        return self.tables[-1]

    def _welcome(self, entrant: int, table: Iterable[int]) -> bool:
        return all(self.clashes[entrant].get(other, 0) < _BLOCK_COST for other in table)


def _seated(people: Sequence[int], size: int, past: Mapping[int, History], rng: Random) -> Lineup:
    """Put people in the seats that they have had least."""
    lineup: Lineup = [*people, *[None] * (size - len(people))]
    rng.shuffle(lineup)

    def times(sitter: int, seat: int) -> int:
        entrant = lineup[sitter]
        return 0 if entrant is None else past[entrant].seats[seat]

    for _ in range(_PASSES):
        before = list(lineup)
        for one, two in combinations(range(size), 2):
            if times(one, two) + times(two, one) < times(one, one) + times(two, two):
                lineup[one], lineup[two] = lineup[two], lineup[one]
        if lineup == before:
            break
    return lineup
