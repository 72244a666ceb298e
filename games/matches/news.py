"""Who hears about a change: notifications, and the channels that parked requests watch."""

from collections.abc import Container
from typing import Any

from config.core.feeds.topics import Topic
from games.engine import events
from games.matches.models import Actor, Match, SeatKind
from games.matches.table import STATUS_AFTER, Table
from players.notifications.inbox import Notice
from players.notifications.models import NEXT_IN_QUEUE, QUEUE_FILLED, NotificationType

MATCHES = Topic("match", lambda ids: Match.objects.filter(pk__in=ids).values_list("pk", "seq"))

_TOLD_TO_ALL: dict[type[events.Event], NotificationType] = {
    events.MatchStarted: NotificationType.MATCH_STARTED,
    events.MatchFinished: NotificationType.MATCH_FINISHED,
    events.MatchPaused: NotificationType.MATCH_STOPPED,
    events.MatchCancelled: NotificationType.MATCH_STOPPED,
    events.MatchAnnulled: NotificationType.MATCH_STOPPED,
}


def turn_channel(match_id: str, seat: int | None) -> str:
    """What `until=turn` waits on. It fires when `seat` is prompted, or a seat or status changes."""
    return MATCHES.channel(match_id, str(seat))


def add_notices(table: Table, prompted: list[int], had_prompt: Container[int]) -> None:
    # These were written before `settle`, which may have changed the status.
    for notice in table.notices:
        if notice.type == NotificationType.MATCH_STOPPED:
            notice.details["status"] = str(table.match.status)
        if _is_from_host(notice) and (host := table.match.host_seat) is not None:
            notice.details.setdefault("other_player", table.seats[host].player_id)
    for event in table.new_events:
        if kind := _TOLD_TO_ALL.get(type(event)):
            reason = getattr(event, "reason", None)
            details = {"status": str(table.match.status), "reason": reason} if reason else {}
            for seat in table.seats:
                if seat.is_kept or seat.kind == SeatKind.INVITED:
                    table.tell(seat, kind, **details)
    for number in prompted:
        about = ""
        if table.rules.hands_at_once > 1:
            is_next = number in had_prompt and not _timeout_has_ended(table, number)
            about = NEXT_IN_QUEUE if is_next else QUEUE_FILLED
        turn = turn_details(table, number)
        table.tell(table.seats[number], NotificationType.YOUR_TURN, about, **turn)


def _is_from_host(notice: Notice) -> bool:
    """A lost seat names the host whatever its cause, so that it gives no block away."""
    is_seat_lost = notice.details.get("reason") in ("seat_filled", "seat_freed")
    return is_seat_lost or notice.type == NotificationType.INVITED


def _timeout_has_ended(table: Table, seat: int) -> bool:
    """A bot has answered all that was overdue, so whatever waits now is news to the player."""
    by_clock = any((move.actor, move.seat) == (Actor.CLOCK, seat) for move in table.new_moves)
    return by_clock and not table.clocks[seat].expired


def turn_details(table: Table, seat: int) -> dict[str, Any]:
    clock = table.clocks.get(seat)
    return {"turn": table.state.turn(seat), "deadline": clock.deadline_text if clock else None}


def moved_channels(table: Table, prompted: list[int]) -> dict[str, int]:
    """The channels to wake after this change, each with the match's new `seq`."""
    if not table.new_moves:
        return {}
    match = table.match
    concerned: list[int | None] = list(prompted)
    if table.changed_seats or any(type(event) in STATUS_AFTER for event in table.new_events):
        concerned = [None, *range(table.rules.players)]
    channels = [MATCHES.channel(match.pk), *(turn_channel(match.pk, seat) for seat in concerned)]
    return dict.fromkeys(channels, match.seq)
