"""Wins and points over a chain of rematches.

A rematch stores the tally of the matches before it, so that showing the series takes no query.
"""

from typing import TypedDict

from django.db.models import JSONField, TextField, Value
from django.db.models.functions import Cast, Replace

from games.matches.absences import absent_seats
from games.matches.models import Seat, Status
from games.matches.table import Table

MOST_PLAYERS = 50  # Beyond this, a tally forgets those who played longest ago.
MOST_FOLLOWED = 100  # The later matches that a rematch looks through, or an annulment recounts.


class Tally(TypedDict):
    matches: int
    players: list[tuple[str, int, int]]  # who, their wins and their points; the latest last


def tally_after(table: Table) -> Tally | None:
    """The series with this match in it, if it has finished. None if no match has."""
    earlier: Tally | None = table.match.earlier
    result = table.state.result
    if table.match.status != Status.FINISHED or result is None:
        return earlier
    scores, totals, absent = scores_in(earlier), table.state.totals, absent_seats(table)
    for seat, total in zip(table.seats, totals, strict=True):
        wins, points = scores.pop(key_of(seat), (0, 0))
        if seat.number in absent:  # Points break ties, so a bot's low total must not help.
            scores[key_of(seat)] = wins, points + max(totals)
        else:
            scores[key_of(seat)] = wins + (seat.number in result.winners), points + total
    return _tally(1 + (earlier["matches"] if earlier else 0), scores)


def merged(guest_id: str, account_id: str) -> Cast:
    """`Match.earlier` with the guest's score given to the account, for updating many at once."""
    stored = Cast("earlier", TextField())
    return Cast(Replace(stored, Value(f'"{guest_id}"'), Value(f'"{account_id}"')), JSONField())


def scores_in(tally: Tally | None) -> dict[str, tuple[int, int]]:
    """A player is listed twice if they have merged a guest who also played."""
    scores: dict[str, tuple[int, int]] = {}
    for key, wins, points in tally["players"] if tally else ():
        other_wins, other_points = scores.pop(key, (0, 0))
        scores[key] = wins + other_wins, points + other_points
    return scores


def key_of(seat: Seat) -> str:
    """A person's score follows them from seat to seat, and a bot's stays with its seat."""
    return seat.player_id or f"{seat.kind} {seat.number}"


def _tally(matches: int, scores: dict[str, tuple[int, int]]) -> Tally:
    players = [(key, wins, points) for key, (wins, points) in scores.items()]
    return {"matches": matches, "players": players[-MOST_PLAYERS:]}
