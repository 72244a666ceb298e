"""A locked tournament's changes of status. `progress` does what follows from each."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.matches.caps import forget_changes
from games.tournaments import limits
from games.tournaments.changes import make_due, record
from games.tournaments.duplicate import par
from games.tournaments.models import (
    UNSETTLED,
    EntrantStatus,
    NewsType,
    PairingStatus,
    Tournament,
    TournamentStatus,
)

DEFAULT_DUPLICATE_LENGTH = timedelta(days=7)
SHORTEST_REPEAT = timedelta(hours=1)  # The last season may have been started just before its end.


def start(tournament: Tournament) -> None:
    now = timezone.now()
    tournament.starts_at = min(tournament.starts_at or now, now)
    if tournament.is_duplicate and tournament.ends_at is None:
        tournament.ends_at = now + _duplicate_length(tournament.previous)
    _become(tournament, TournamentStatus.RUNNING, NewsType.STARTED)


def finish(tournament: Tournament) -> None:
    _end(tournament, TournamentStatus.FINISHED, NewsType.FINISHED)


def cancel(tournament: Tournament) -> None:
    _end(tournament, TournamentStatus.CANCELLED, NewsType.CANCELLED)


def next_alarm(tournament: Tournament) -> datetime | None:
    """When time alone will change its status."""
    if tournament.status == TournamentStatus.OPEN:
        given_up_at = tournament.created_at + limits.LONGEST_WAIT
        return tournament.starts_at or min(given_up_at, tournament.ends_at or given_up_at)
    return tournament.ends_at if tournament.is_live else None


def act_on_alarm(tournament: Tournament) -> None:
    """Finish, start or cancel it, if the time of `next_alarm` has come."""
    alarm = next_alarm(tournament)
    if alarm is None or alarm > timezone.now():
        return
    if tournament.status == TournamentStatus.RUNNING:
        finish(tournament)
    elif tournament.starts_at and can_start(tournament):
        start(tournament)
    else:
        cancel(tournament)


def can_start(tournament: Tournament) -> bool:
    """A duplicate can be entered at any time, but a round needs somebody to seat."""
    entered = tournament.entrants.filter(status=EntrantStatus.ENTERED)
    return not tournament.is_out_of_time and (tournament.is_duplicate or entered.exists())


def _duplicate_length(last_season: Tournament | None) -> timedelta:
    if last_season and last_season.starts_at and last_season.ends_at:
        length = last_season.ends_at - last_season.starts_at
        return min(max(length, SHORTEST_REPEAT), limits.LONGEST_DUPLICATE)
    return DEFAULT_DUPLICATE_LENGTH


def _end(tournament: Tournament, status: TournamentStatus, news: NewsType) -> None:
    tournament.ended_at = tournament.ends_at if tournament.is_out_of_time else timezone.now()
    tournament.pairings.filter(status__in=UNSETTLED).update(status=PairingStatus.UNFINISHED)
    forget_changes(tournament.pk)
    par.drop_unplayed(tournament)
    _become(tournament, status, news)


def _become(tournament: Tournament, status: TournamentStatus, news: NewsType) -> None:
    tournament.status, tournament.told_up_to = status, 0
    record(tournament, news)
    make_due(tournament)
