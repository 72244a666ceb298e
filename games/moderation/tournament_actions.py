"""What a moderator can do to a tournament."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from config.core.errors import Errors
from games.moderation import conflicts
from games.moderation.audit import ActionContext
from games.moderation.conflicts import Case
from games.moderation.models import Action
from games.moderation.roles import ACT_ON_MATCHES, require_right
from games.tournaments import entering, lifecycle
from games.tournaments.changes import changing_tournament, record
from games.tournaments.models import EntrantStatus, NewsType, Tournament
from games.tournaments.progress import advance_after_commit
from games.tournaments.selectors import entry_of
from players.models import Player
from players.notifications.inbox import Notice, notify
from players.notifications.models import NotificationType

# An action whose test fails is refused with its own sentence in `Errors.action_does_not_fit`.
_PRECONDITIONS: dict[Action, Callable[[Tournament], object]] = {
    Action.CANCEL_TOURNAMENT: lambda row: row.is_live,
    Action.RENAME_TOURNAMENT: lambda row: not row.day,
    Action.DISQUALIFY: lambda row: row.entrant_count,
}


def require_possible(moderator: Player, tournament: Tournament, action: Action) -> None:
    require_right(moderator, ACT_ON_MATCHES)
    conflicts.require_outsider(moderator, Case(tournament=tournament))
    if not _PRECONDITIONS[action](tournament):
        raise Errors.action_does_not_fit(action)


def cancel(context: ActionContext, tournament_id: str) -> None:
    with _acting(context, tournament_id, Action.CANCEL_TOURNAMENT) as tournament:
        context.record(Action.CANCEL_TOURNAMENT, tournament=tournament)
        lifecycle.cancel(tournament)
        _tell(context, tournament.organiser, tournament, Action.CANCEL_TOURNAMENT)


def rename(context: ActionContext, tournament_id: str, name: str) -> None:
    with _acting(context, tournament_id, Action.RENAME_TOURNAMENT) as tournament:
        names = {"old_name": tournament.name, "new_name": name}
        context.record(Action.RENAME_TOURNAMENT, tournament=tournament, details=names)
        tournament.name = name
        record(tournament, NewsType.RENAMED)
        _tell(context, tournament.organiser, tournament, Action.RENAME_TOURNAMENT)


def disqualify(context: ActionContext, tournament_id: str, player_id: str) -> None:
    """It works after the close too, since cheating is often found late."""
    with _acting(context, tournament_id, Action.DISQUALIFY) as tournament:
        entrant = entry_of(tournament, player_id)
        if entrant is None or entrant.status == EntrantStatus.DISQUALIFIED:
            raise Errors.action_does_not_fit("not_entered")
        context.record(Action.DISQUALIFY, tournament=tournament, player=entrant.player)
        entering.bar(tournament, entrant, EntrantStatus.DISQUALIFIED)
        _tell(context, entrant.player, tournament, Action.DISQUALIFY)


def _tell(
    context: ActionContext, player: Player | None, tournament: Tournament, action: Action
) -> None:
    if player and not player.deleted_at:
        details = {"action": action.value, "reason": context.reason, "tournament": tournament.pk}
        notify([Notice(player.pk, NotificationType.MODERATION, details=details)])


@contextmanager
def _acting(context: ActionContext, tournament_id: str, action: Action) -> Iterator[Tournament]:
    with changing_tournament(tournament_id) as tournament:
        require_possible(context.moderator, tournament, action)
        yield tournament
        advance_after_commit(tournament_id)
