"""What entrants are told when a tournament starts and ends, and when they are removed."""

from collections.abc import Iterable
from typing import Any

from games.tournaments.models import (
    STRUCK_OUT,
    Entrant,
    EntrantStatus,
    Tournament,
    TournamentStatus,
)
from games.tournaments.selectors import is_ranked
from games.tournaments.standings import standings_of
from players.models import Player
from players.notifications.inbox import Notice, notify
from players.notifications.models import NotificationType

_TYPES: dict[str, NotificationType] = {
    TournamentStatus.RUNNING: NotificationType.TOURNAMENT_STARTED,
    TournamentStatus.FINISHED: NotificationType.TOURNAMENT_FINISHED,
    TournamentStatus.CANCELLED: NotificationType.TOURNAMENT_CANCELLED,
}


def notice_details(tournament: Tournament) -> dict[str, Any]:
    return {"tournament": tournament.pk, "turn_seconds": tournament.turn_seconds}


def tell_of_removal(tournament: Tournament, entrant: Entrant) -> None:
    details = notice_details(tournament)
    notify([Notice(entrant.player_id, NotificationType.TOURNAMENT_REMOVED, details=details)])


def status_notices(tournament: Tournament, entrants: Iterable[Entrant]) -> list[Notice]:
    """Whoever left still has a place, and so hears how it finished."""
    finished = tournament.status == TournamentStatus.FINISHED
    concerned = {
        entrant.player_id: entrant
        for entrant in entrants
        if entrant.status == EntrantStatus.ENTERED
        or (finished and entrant.status not in STRUCK_OUT)
    }
    present = Player.objects.filter(pk__in=concerned, deleted_at=None).values_list("pk", flat=True)
    about = notice_details(tournament)
    return [
        Notice(
            player_id,
            _TYPES[tournament.status],
            details=about | (_place(tournament, concerned[player_id]) if finished else {}),
        )
        for player_id in present
    ]


def _place(tournament: Tournament, entrant: Entrant) -> dict[str, Any]:
    standings = standings_of(tournament)
    line = standings.line_of(entrant)
    if line is None or not is_ranked(tournament, entrant):
        return {}
    return {"rank": line.rank, "out_of": len(standings.lines)}
