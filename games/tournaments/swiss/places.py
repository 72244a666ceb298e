"""Scoring Swiss tables, and ranking their entrants. It needs no database."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence


def half_points(totals: Sequence[int], away: Collection[int]) -> list[int]:
    """By seat: two for each seat beaten, and one for each tie.

    Seats that were away earn nothing, even for a tie, so that deserting together does not pay.
    """
    marks = [math.inf if seat in away else total for seat, total in enumerate(totals)]
    return [
        0 if seat in away else 2 * sum(other > mark for other in marks) + marks.count(mark) - 1
        for seat, mark in enumerate(marks)
    ]


def table_places(totals: Sequence[int], away: Collection[int]) -> list[int | None]:
    """By seat, in the order of `half_points`. A seat that was away has none."""
    present = [total for seat, total in enumerate(totals) if seat not in away]
    return [
        None if seat in away else 1 + sum(other < total for other in present)
        for seat, total in enumerate(totals)
    ]


def shared_ranks(best_first: Iterable[object]) -> Iterator[int]:
    """1, 2, 2, 4: equal results share a rank."""
    rank, last = 0, None
    for position, result in enumerate(best_first, 1):
        if result != last:
            rank, last = position, result
        yield rank
