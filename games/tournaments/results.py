"""Taking results from a tournament's matches, in the transaction in which they happen."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine.events import Event, MatchCancelled
from games.matches.models import Status
from games.matches.table import Table
from games.tournaments import entering
from games.tournaments.changes import changing_tournament, make_due, record
from games.tournaments.duplicate.matchpoints import hand_result
from games.tournaments.models import (
    DUPLICATE_SEAT,
    UNSETTLED,
    Entrant,
    EntrantStatus,
    NewsType,
    Pairing,
    PairingStatus,
    Placing,
    Tournament,
)
from games.tournaments.swiss.places import half_points

ROUNDS_AWAY_BEFORE_WITHDRAWAL = 2


class Outcome(NamedTuple):
    """The fields of a `Placing` that follow from its match."""

    half_points: int | None = None
    card_points: int = 0
    hands: int = 0
    away: bool = False


def follow_hand(table: Table) -> None:
    """Store a duplicate attempt's results. No other entrant's row is written."""
    if not table.match.sealed:
        return
    with changing_tournament(table.match.tournament_id) as tournament:
        attempt = Entrant.objects.filter(match=table.match)
        if tournament.is_in_play:
            attempt.update(results=duplicate_results(table))
            record(tournament, NewsType.STANDINGS_CHANGED)
        else:
            attempt.update(overran=True)


def follow_match(table: Table) -> None:
    if not table.match.tournament_id:
        return
    void = is_void(table, table.new_events)
    if table.match.sealed and not void:
        return
    with changing_tournament(table.match.tournament_id) as tournament:
        if not tournament.is_duplicate:
            _follow_table(tournament, table, void=void)
        elif void:
            Entrant.objects.filter(match=table.match).update(void=True)
            record(tournament, NewsType.STANDINGS_CHANGED)


def is_void(table: Table, endings: Iterable[Event]) -> bool:
    """Whether a moderator has made the match count for nothing."""
    return table.match.status == Status.ANNULLED or MatchCancelled("moderator") in endings


def duplicate_results(table: Table) -> list[int]:
    return [hand_result(scores, DUPLICATE_SEAT) for scores in table.state.scores]


def swiss_outcomes(table: Table) -> list[Outcome]:
    """By seat, for a match that finished or was deserted."""
    totals, away = table.state.totals, [seat.number for seat in table.seats if seat.away]
    return [
        Outcome(points, totals[seat], len(table.state.scores), seat in away)
        for seat, points in enumerate(half_points(totals, away))
    ]


def _follow_table(tournament: Tournament, table: Table, *, void: bool) -> None:
    pairing = Pairing.objects.filter(match=table.match).first()
    if pairing is None or pairing.status == PairingStatus.UNFINISHED:
        return
    pairing.status = PairingStatus.VOID if void else PairingStatus.COUNTED
    pairing.totals = None if void else list(table.state.totals)
    pairing.save(update_fields=["status", "totals"])
    outcomes = [Outcome()] * len(table.seats) if void else swiss_outcomes(table)
    for placing in pairing.placings.select_related("entrant"):
        Placing.objects.filter(pk=placing.pk).update(**outcomes[placing.seat]._asdict())
        if outcomes[placing.seat].away:
            _withdraw_if_absent(tournament, placing.entrant)
    record(tournament, NewsType.STANDINGS_CHANGED)
    # If the last two tables end at once, the lock makes the second see that the first has ended.
    if tournament.is_live and round_is_over(tournament):
        make_due(tournament)


def round_is_over(tournament: Tournament) -> bool:
    return not tournament.pairings.filter(round=tournament.round, status__in=UNSETTLED).exists()


def _withdraw_if_absent(tournament: Tournament, entrant: Entrant) -> None:
    lately = entrant.placings.filter(
        away=True, pairing__round__gt=tournament.round - ROUNDS_AWAY_BEFORE_WITHDRAWAL
    )
    if entrant.status == EntrantStatus.ENTERED and lately.count() == ROUNDS_AWAY_BEFORE_WITHDRAWAL:
        entering.put_out(tournament, entrant, EntrantStatus.WITHDRAWN)
