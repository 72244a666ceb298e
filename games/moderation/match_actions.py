"""What a moderator can do to a match. Status, clocks, notices and ratings follow from the event."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q, QuerySet

from config.core.errors import Errors
from games.care import names
from games.chat import services as chat
from games.chat.models import Message
from games.engine import events
from games.matches import company, timers
from games.matches.changes import change_each, changing, lock_table
from games.matches.models import Actor, Away, Match, Seat, Status
from games.matches.seating import unseat
from games.matches.table import Table
from games.moderation import conflicts, pauses
from games.moderation.audit import ActionContext
from games.moderation.conflicts import Case
from games.moderation.models import Action
from games.moderation.roles import ACT_ON_MATCHES, require_right
from games.tournaments.selectors import counts_in_tournament
from players.models import Player

# What players see as the event's reason. The moderator's own words stay in the audit entry.
BY_MODERATOR = "moderator"

# An action whose test fails is refused with its own sentence in `Errors.action_does_not_fit`.
_PRECONDITIONS: dict[Action, Callable[[Table], object]] = {
    Action.PAUSE: lambda table: table.is_active,
    Action.RESUME: lambda table: _is_paused_by_moderator(table),
    Action.EXTEND: lambda table: (
        table.clocks or (table.match.turn_seconds and _is_paused_by_moderator(table))
    ),
    Action.REPLACE: lambda table: replaceable_seats(table),
    Action.WAKE: lambda table: table.bot_seats_due,
    Action.CANCEL: lambda table: table.match.is_live,
    Action.ANNUL: lambda table: _has_a_result(table.match),
    Action.REMOVE_MESSAGE: lambda table: removable_messages(table.match).exists(),
    Action.CLEAR_NAME: lambda table: table.match.name,
}


def require_possible(moderator: Player, table: Table, action: Action) -> None:
    require_right(moderator, ACT_ON_MATCHES)
    conflicts.require_outsider(moderator, Case(match=table.match))
    if not _PRECONDITIONS[action](table):
        raise Errors.action_does_not_fit(action)


def paused_by_moderator() -> Q:
    """Matches that wait for a moderator to resume them. Only a Swiss table resumes by itself."""
    return Q(status=Status.PAUSED, pause_reason=BY_MODERATOR)


def _is_paused_by_moderator(table: Table) -> bool:
    return table.match.pause_reason == BY_MODERATOR


def _has_a_result(match: Match) -> bool:
    """A match that everyone deserted is cancelled, yet counts against them."""
    if match.status != Status.CANCELLED:
        return match.status == Status.FINISHED
    return match.performances.exists() or counts_in_tournament(match)


def replaceable_seats(table: Table) -> list[Seat]:
    return [seat for seat in table.seats if seat.is_kept and table.match.is_live]


def removable_messages(match: Match) -> QuerySet[Message]:
    return match.messages.filter(removed_at=None).exclude(text="")


def pause(context: ActionContext, match_id: str) -> None:
    with _acting(context, match_id, Action.PAUSE) as table:
        context.record(Action.PAUSE, match=table.match, details=pauses.stopped_clocks(table))
        table.log(Actor.MODERATOR, events.MatchPaused(BY_MODERATOR))


def resume(context: ActionContext, match_id: str) -> None:
    with _acting(context, match_id, Action.RESUME) as table:
        table.log(Actor.MODERATOR, events.MatchResumed(BY_MODERATOR))
        pauses.restart_clocks(table)
        context.record(Action.RESUME, match=table.match)


def cancel(context: ActionContext, match_id: str) -> None:
    with _acting(context, match_id, Action.CANCEL) as table:
        company.drop_votes(table)
        table.log(Actor.MODERATOR, events.MatchCancelled(BY_MODERATOR))
        context.record(Action.CANCEL, match=table.match)


def annul(context: ActionContext, match_id: str) -> None:
    with _acting(context, match_id, Action.ANNUL) as table:
        table.log(Actor.MODERATOR, events.MatchAnnulled(BY_MODERATOR))
        context.record(Action.ANNUL, match=table.match)


def extend(context: ActionContext, match_id: str, seconds: int) -> None:
    """While the match is paused, the time is added when it resumes."""
    with _acting(context, match_id, Action.EXTEND) as table:
        timers.extend_clocks(table, seconds)
        table.log(Actor.MODERATOR, events.DeadlineChanged(BY_MODERATOR))
        context.record(Action.EXTEND, match=table.match, details={"seconds": seconds})


def wake(context: ActionContext, match_id: str) -> None:
    with _acting(context, match_id, Action.WAKE) as table:
        timers.wake_bots(table)
        table.log(Actor.MODERATOR, events.BotsWoken(BY_MODERATOR))
        context.record(Action.WAKE, match=table.match)


def replace(context: ActionContext, match_id: str, player_id: str) -> None:
    """It takes a player and not a seat, since a seat can change hands while the moderator types."""
    with transaction.atomic():
        with _acting(context, match_id, Action.REPLACE) as table:
            seat = next((s for s in replaceable_seats(table) if s.player_id == player_id), None)
            if seat is None:
                raise Errors.action_does_not_fit("not_seated")
            player = seat.player
            unseat(table, seat, Away.REMOVED, Actor.MODERATOR)
        # The outcome is known only after the change has settled, at the end of the block above.
        details = {"outcome": _outcome_of_removal(table.match)}
        context.record(Action.REPLACE, match=table.match, player=player, details=details)


def _outcome_of_removal(match: Match) -> str:
    if not match.is_live:
        return "Removed the last player, which cancelled the match"
    return "Freed the seat" if match.status == Status.WAITING else "Replaced with a bot"


def remove_message(context: ActionContext, match_id: str, seq: int) -> None:
    """Chat is no part of the match's log. The removal is an item in the chat's own feed."""
    with lock_table(match_id) as table:
        require_possible(context.moderator, table, Action.REMOVE_MESSAGE)
        message = table.match.messages.get(seq=seq)
        chat.remove_message(message)
        context.record(
            Action.REMOVE_MESSAGE, match=table.match, player=message.author, details={"seq": seq}
        )


def clear_name(context: ActionContext, match_id: str) -> None:
    """Its copies go too, such as a rematch's, each in a transaction of its own."""
    with _acting(context, match_id, Action.CLEAR_NAME) as table:
        match = table.match
        name, author = match.name, match.named_by
        context.record(Action.CLEAR_NAME, match=match, player=author, details={"match_name": name})
        names.clear_by_moderator(table)

        def clear_copy(other: Table) -> None:
            if other.match.name == name:
                names.clear_by_moderator(other)

        copies = Match.objects.filter(named_by=author, name=name)
        transaction.on_commit(lambda: change_each(copies, clear_copy), robust=True)


@contextmanager
def _acting(context: ActionContext, match_id: str, action: Action) -> Iterator[Table]:
    with changing(match_id) as table:
        require_possible(context.moderator, table, action)
        yield table
