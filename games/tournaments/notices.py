"""What entrants are told. Each notice holds the tournament's id, and is shown with its name."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from games.tournaments.models import (
    NOT_GONE,
    STRUCK_OUT,
    Entrant,
    EntrantStatus,
    Pairing,
    Tournament,
    TournamentStatus,
)
from games.tournaments.selectors import is_ranked
from games.tournaments.standings import standings_of
from players.models import Player
from players.notifications.inbox import Notice, notify
from players.notifications.models import NotificationType

_ON_TIME = timedelta(hours=1)
# What is said of each status, and to whom. Whoever left still has a place at the finish.
_STATUS_NEWS: dict[str, tuple[NotificationType, tuple[EntrantStatus, ...]]] = {
    TournamentStatus.RUNNING: (NotificationType.TOURNAMENT_STARTED, (EntrantStatus.ENTERED,)),
    TournamentStatus.FINISHED: (
        NotificationType.TOURNAMENT_FINISHED,
        (*NOT_GONE, EntrantStatus.LEFT),
    ),
    TournamentStatus.CANCELLED: (NotificationType.TOURNAMENT_CANCELLED, NOT_GONE),
}


def notice_for(
    player_id: str, kind: NotificationType, event: Tournament, match_id: str = "", /, **details: Any
) -> Notice:
    about = {"tournament": event.pk, "turn_seconds": event.turn_seconds}
    return Notice(player_id, kind, match_id, about | details)


def tell_of_removal(tournament: Tournament, entrant: Entrant) -> None:
    notify([notice_for(entrant.player_id, NotificationType.TOURNAMENT_REMOVED, tournament)])


def withdrawal_notice(tournament: Tournament, entrant: Entrant) -> Notice:
    kind = NotificationType.TOURNAMENT_WITHDRAWN
    return notice_for(entrant.player_id, kind, tournament, cause=entrant.withdrawn_for)


def rescheduling_notices(tournament: Tournament, planned: datetime | None) -> list[Notice]:
    """For a weekly round that begins now, and so moves the later ones if it is not as planned."""
    has_later_rounds = tournament.round_every_days and tournament.round + 1 != tournament.rounds
    if not (has_later_rounds and planned and abs(timezone.now() - planned) > _ON_TIME):
        return []
    entered = tournament.entrants.filter(status=EntrantStatus.ENTERED, player__deleted_at=None)
    kind = NotificationType.ROUNDS_MOVED
    return [notice_for(each, kind, tournament) for each in entered.values_list("player", flat=True)]


def absence_notice(tournament: Tournament, entrant: Entrant) -> Notice:
    kind = NotificationType.RESULT_VOIDED
    return notice_for(entrant.player_id, kind, tournament, cause="absence", round=tournament.round)


def voiding_notices(tournament: Tournament, voided: Pairing | Entrant, cause: str) -> list[Notice]:
    """To the people of a Swiss table, or of a duplicate attempt, that now counts for nothing."""
    details: dict[str, Any] = {"cause": cause}
    if isinstance(voided, Pairing):
        entrants = Entrant.objects.filter(placings__pairing=voided)
        details["round"] = voided.round
    else:
        entrants = Entrant.objects.filter(pk=voided.pk)
    concerned = entrants.filter(player__deleted_at=None).exclude(status__in=STRUCK_OUT)
    return [
        notice_for(player_id, NotificationType.RESULT_VOIDED, tournament, **details)
        for player_id in concerned.values_list("player", flat=True)
    ]


def status_notices(tournament: Tournament, entrants: Iterable[Entrant]) -> list[Notice]:
    kind, statuses = _STATUS_NEWS[tournament.status]
    concerned = {each.player_id: each for each in entrants if each.status in statuses}
    present = Player.objects.filter(pk__in=concerned, deleted_at=None).values_list("pk", flat=True)
    return [
        notice_for(each, kind, tournament, **place_details(tournament, concerned[each]))
        for each in present
    ]


def place_details(tournament: Tournament, entrant: Entrant) -> dict[str, int]:
    """An entrant's final place, or nothing if they have none."""
    if tournament.status != TournamentStatus.FINISHED or not is_ranked(tournament, entrant):
        return {}
    standings = standings_of(tournament)
    line = standings.line_of(entrant)
    return {"rank": line.rank, "out_of": len(standings.lines)} if line else {}
