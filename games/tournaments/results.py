"""Taking results from a tournament's matches, in the transaction in which they happen."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from games.engine.events import Event, MatchAnnulled, MatchCancelled
from games.matches.absences import absent_seats
from games.matches.models import Actor, Away, Status
from games.matches.table import Table
from games.tournaments import entering
from games.tournaments.changes import changing_tournament, make_due, record
from games.tournaments.duplicate.matchpoints import hand_result
from games.tournaments.models import (
    ANNULLABLE,
    DUPLICATE_SEAT,
    UNSETTLED,
    Entrant,
    EntrantStatus,
    NewsType,
    Pairing,
    PairingStatus,
    Placing,
    Tournament,
    WithdrawnFor,
)
from games.tournaments.notices import absence_notice, voiding_notices
from games.tournaments.swiss.places import half_points
from games.tournaments.swiss.tables import given_places
from players.notifications.inbox import Notice

ROUNDS_AWAY_BEFORE_WITHDRAWAL = 2
BY_MODERATOR, BY_DAMAGE = "moderator", "damage"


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
            table.tournament_places = given_places([table.match.pk]).get(table.match.pk)
        elif void and (attempt := Entrant.objects.filter(match=table.match, void=False).first()):
            attempt.void = True
            attempt.save(update_fields=["void"])
            record(tournament, NewsType.STANDINGS_CHANGED)
            table.notices += voiding_notices(tournament, attempt, BY_MODERATOR)


def is_void(table: Table, endings: Iterable[Event]) -> bool:
    """Whether a moderator has made the match count for nothing."""
    return table.match.status == Status.ANNULLED or MatchCancelled(BY_MODERATOR) in endings


def duplicate_results(table: Table) -> list[int]:
    return [hand_result(scores, DUPLICATE_SEAT) for scores in table.state.scores]


def swiss_outcomes(table: Table) -> list[Outcome]:
    """By seat, for a match that finished or was deserted."""
    totals, away = table.state.totals, absent_seats(table)
    return [
        Outcome(points, totals[seat], len(table.state.scores), seat in away)
        for seat, points in enumerate(half_points(totals, away))
    ]


def log_annulment(table: Table) -> None:
    """End a match in such a way that `is_void` holds, whether or not it is still in play."""
    ending = MatchCancelled if table.match.is_live else MatchAnnulled
    table.log(Actor.MODERATOR, ending(BY_MODERATOR))


def void_table(tournament: Tournament, pairing: Pairing, cause: str) -> list[Notice]:
    """Make a table count for nothing. It reads no match, so it works for a damaged one."""
    pairing.status = PairingStatus.VOID if cause == BY_MODERATOR else PairingStatus.UNFINISHED
    pairing.totals = None
    pairing.placings.update(**Outcome()._asdict())
    _settle(tournament, pairing)
    return voiding_notices(tournament, pairing, cause)


def unsettled_tables(tournament: Tournament) -> QuerySet[Pairing]:
    return tournament.pairings.filter(round=tournament.round, status__in=UNSETTLED)


def _follow_table(tournament: Tournament, table: Table, *, void: bool) -> None:
    pairing = Pairing.objects.filter(match=table.match, status__in=ANNULLABLE).first()
    if pairing is None:
        return
    if void:
        table.notices += void_table(tournament, pairing, BY_MODERATOR)
        return
    pairing.status, pairing.totals = PairingStatus.COUNTED, list(table.state.totals)
    outcomes = swiss_outcomes(table)
    for placing in pairing.placings.select_related("entrant"):
        Placing.objects.filter(pk=placing.pk).update(**outcomes[placing.seat]._asdict())
        if outcomes[placing.seat].away and placing.entrant.status == EntrantStatus.ENTERED:
            _follow_absence(tournament, table, placing)
    _settle(tournament, pairing)


def _follow_absence(tournament: Tournament, table: Table, placing: Placing) -> None:
    entrant = placing.entrant
    if table.seats[placing.seat].away != Away.LEFT:
        table.notices.append(absence_notice(tournament, entrant))
    lately = entrant.placings.filter(
        away=True, pairing__round__gt=tournament.round - ROUNDS_AWAY_BEFORE_WITHDRAWAL
    )
    if tournament.round != tournament.rounds and lately.count() == ROUNDS_AWAY_BEFORE_WITHDRAWAL:
        table.notices.append(entering.withdraw(tournament, entrant, WithdrawnFor.ABSENCE))


def _settle(tournament: Tournament, pairing: Pairing) -> None:
    pairing.save(update_fields=["status", "totals"])
    record(tournament, NewsType.STANDINGS_CHANGED)
    # If the last two tables end at once, the lock makes the second see that the first has ended.
    if tournament.is_live and not unsettled_tables(tournament).exists():
        make_due(tournament)
