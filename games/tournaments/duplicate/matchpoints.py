"""Scoring duplicate hands. It needs no database.

Everything is counted in whole numbers, so that equal results are exactly equal.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate, islice, zip_longest
from operator import getitem
from typing import TypeAlias

Results: TypeAlias = Sequence[int]  # one entrant's, for the hands that they have finished

_PERCENTAGE_WITH_NO_RIVAL = 50.0
_UNFINISHED = 1 << 30  # The result of a hand that was not finished: worse than any other.


def hand_result(scores: Sequence[int], seat: int) -> int:
    """The seat's score less the table's mean, times the number of seats. Lower is better."""
    return scores[seat] * len(scores) - sum(scores)


def in_points(result: int, players: int) -> float:
    """A `hand_result` as the API shows it."""
    return round(result / players, 2)


def percentage(half_points: int, rivals: int) -> float:
    return 50 * half_points / rivals if rivals else _PERCENTAGE_WITH_NO_RIVAL


class HandField:
    """How the ranked entrants did on one hand."""

    def __init__(self, counts: Counter[int]) -> None:
        self.counts, self.size = counts, counts.total()
        self.half_points: dict[int, int] = {}
        worse = 0
        for result in sorted(counts, reverse=True):
            self.half_points[result] = 2 * worse + counts[result] - 1
            worse += counts[result]

    @property
    def finished(self) -> dict[int, int]:
        """How many had each result, best first."""
        return {each: self.counts[each] for each in sorted(self.counts) if each != _UNFINISHED}

    def earned(self, result: int, *, ranked: bool) -> tuple[int, int]:
        """Half matchpoints, and the number of rivals. Someone unranked is not in the counts."""
        if ranked:
            return self.half_points[result], self.size - 1
        worse = sum(count for other, count in self.counts.items() if other > result)
        return 2 * worse + self.counts[result], self.size


class Field:
    """Everyone who is compared. Once `closed`, a hand not finished is the worst result of all."""

    def __init__(self, everyone: Collection[Results], hands: int, *, closed: bool) -> None:
        self._filler = [_UNFINISHED] * hands if closed else []
        by_hand = [Counter(column) for column in zip_longest(*everyone, fillvalue=_UNFINISHED)]
        by_hand += [Counter({_UNFINISHED: len(everyone)}) for _ in range(hands - len(by_hand))]
        if not closed:
            for counts in by_hand:
                del counts[_UNFINISHED]
        self.hands = [HandField(counts) for counts in islice(by_hand, hands)]

    def scores(self, everyone: Iterable[Results]) -> list[float]:
        """Each ranked entrant's `score`, by look-ups alone, as there may be tens of thousands."""
        earnings = [hand.half_points for hand in self.hands]
        rivals = [0, *accumulate(hand.size - 1 for hand in self.hands)]  # by hands played
        if self._filler:
            everyone = ([*results, *self._filler[len(results) :]] for results in everyone)
        return [
            percentage(sum(map(getitem, earnings, results)), rivals[len(results)])
            for results in everyone
        ]

    def score(self, results: Results, *, ranked: bool = True) -> float:
        """The percentage of the most matchpoints that these results could have earned."""
        half_points = rivals = 0
        for hand, result in zip(self.hands, [*results, *self._filler], strict=False):
            earned, others = hand.earned(result, ranked=ranked)
            half_points, rivals = half_points + earned, rivals + others
        return percentage(half_points, rivals)
