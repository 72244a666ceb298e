"""Standings are worked out when they are read, so a new result writes no other entrant's row.

Each process keeps the last that it worked out, until the tournament's `seq` moves.
"""

import dataclasses
import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, overload

import orjson
from django.db.models import Count, Q, Sum, TextField
from django.db.models.functions import Cast

from games.tournaments.cache import kept_until_changed
from games.tournaments.duplicate.matchpoints import Field, Results
from games.tournaments.models import (
    STRUCK_OUT,
    Entrant,
    EntrantStatus,
    Tournament,
    TournamentStatus,
)
from games.tournaments.selectors import counted_entrants
from games.tournaments.swiss.places import shared_ranks


class Line(NamedTuple):
    """One entrant's row in the standings."""

    entrant: int
    rank: int
    score: float
    played: int
    compared: bool = True
    absences: int = 0
    points_per_hand: float | None = None


@dataclass(frozen=True)
class Standings:
    lines: Sequence[Line]  # best first

    @cached_property
    def _by_entrant(self) -> dict[int, Line]:
        return {line.entrant: line for line in self.lines}

    @cached_property
    def is_unplayed(self) -> bool:
        """It has entrants, but none with a result of their own, so all would share first place."""
        return bool(self.lines) and all(line.played == line.absences for line in self.lines)

    def line_of(self, entrant: Entrant) -> Line | None:
        return self._by_entrant.get(entrant.pk)


class _Ranking(Sequence[Line]):
    """A duplicate's lines, each made when it is asked for: a page shows few of thousands."""

    def __init__(
        self, scores: Mapping[int, float], results: Mapping[int, Results], *, compared: bool
    ) -> None:
        self._scores, self._results, self._compared = scores, results, compared
        self._order = sorted(scores, key=scores.__getitem__, reverse=True)

    def __len__(self) -> int:
        return len(self._order)

    @overload
    def __getitem__(self, at: int) -> Line: ...
    @overload
    def __getitem__(self, at: slice) -> list[Line]: ...
    def __getitem__(self, at: int | slice) -> Line | list[Line]:
        if isinstance(at, slice):
            return [self.line(entrant) for entrant in self._order[at]]
        return self.line(self._order[at])

    def line(self, entrant: int) -> Line:
        score = self._scores[entrant]
        return Line(
            entrant, self.rank_of(score), score, len(self._results[entrant]), self._compared
        )

    def rank_of(self, score: float) -> int:
        return 1 + bisect_left(self._order, -score, key=lambda entrant: -self._scores[entrant])


@dataclass(frozen=True)
class DuplicateStandings(Standings):
    lines: _Ranking
    field: Field
    results: Mapping[int, Results]  # by entrant
    _best_first: dict[int, list[int]] = dataclasses.field(default_factory=dict)

    def best_first(self, hand: int) -> list[int]:
        """The entrants who have finished a hand, sorted once for all who ask."""
        if hand not in self._best_first:
            finished = [pk for pk, results in self.results.items() if len(results) >= hand]
            self._best_first[hand] = sorted(finished, key=lambda pk: self.results[pk][hand - 1])
        return self._best_first[hand]

    def results_of(self, entrant: Entrant) -> Results:
        """As of these standings, which the entrant's row may be ahead of."""
        if entrant.ranked:
            return self.results.get(entrant.pk, ())
        counted: Results = () if entrant.void or entrant.status in STRUCK_OUT else entrant.results
        return counted

    def line_of(self, entrant: Entrant) -> Line | None:
        """For someone who is not ranked, where they would stand."""
        if entrant.ranked:
            return self.lines.line(entrant.pk) if entrant.pk in self.results else None
        if not self.results_of(entrant):
            return None
        score = self.field.score(entrant.results, ranked=False)
        rank = self.lines.rank_of(score)
        return Line(entrant.pk, rank, score, len(entrant.results), compared=bool(self.results))


def standings_of(tournament: Tournament) -> Standings:
    """At least as new as `tournament`. It is cached, so call it with no change uncommitted."""
    if tournament.status == TournamentStatus.CANCELLED:
        return Standings([])
    standings = _worked_out(tournament)
    if tournament.status == TournamentStatus.FINISHED and standings.is_unplayed:
        return Standings([])
    return standings


def duplicate_standings(tournament: Tournament) -> DuplicateStandings:
    """For comparing hands, which a cancelled tournament still allows."""
    standings = _worked_out(tournament)
    assert isinstance(standings, DuplicateStandings)
    return standings


@kept_until_changed
def _worked_out(tournament: Tournament) -> Standings:
    return (_duplicate if tournament.is_duplicate else _swiss)(tournament)


def _duplicate(tournament: Tournament) -> Standings:
    closed = tournament.status == TournamentStatus.FINISHED
    compared = counted_entrants(tournament).filter(ranked=True, void=False).order_by("pk")
    # As one text, since the ORM's own reading of JSON would be most of the cost.
    stored = dict(compared.values_list("pk", Cast("results", TextField())))
    loaded = orjson.loads(f"[{','.join(stored.values())}]")
    results = {pk: each for pk, each in zip(stored, loaded, strict=True) if each or closed}
    everyone = Field(results.values(), tournament.hands, closed=closed)
    scores = dict(zip(results, everyone.scores(results.values()), strict=True))
    ranking = _Ranking(scores, results, compared=len(results) > 1)
    return DuplicateStandings(ranking, everyone, results)


def _swiss(tournament: Tournament) -> Standings:
    in_person = Q(placings__away=False)
    summed = counted_entrants(tournament).annotate(
        seats=Count("placings"),
        halves=Sum("placings__half_points", default=0),
        played=Count("placings__half_points"),
        absences=Count("placings", filter=Q(placings__away=True)),
        points=Sum("placings__card_points", filter=in_person, default=0),
        hands=Sum("placings__hands", filter=in_person, default=0),
    )
    # Whoever was withdrawn before their first table has no place.
    placed = summed.filter(Q(seats__gt=0) | Q(status=EntrantStatus.ENTERED))
    sums = placed.values_list("pk", "halves", "played", "absences", "points", "hands")
    unranked = [
        Line(pk, 0, halves / 2, played, True, absences, points / hands if hands else None)
        for pk, halves, played, absences, points, hands in sums.order_by("pk")
    ]
    unranked.sort(key=_swiss_order)
    ranks = shared_ranks(map(_swiss_order, unranked))
    return Standings([line._replace(rank=rank) for line, rank in zip(unranked, ranks, strict=True)])


def _swiss_order(line: Line) -> tuple[float, int, float]:
    """Absences come first, or leaving a lost match would keep its card points off the record."""
    card_points = math.inf if line.points_per_hand is None else line.points_per_hand
    return -line.score, line.absences, card_points
