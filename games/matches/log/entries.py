"""Events with their places in the log: read once, and then shown to each point of view."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

from games.engine.events import Event, HandScored
from games.engine.rules import Rules
from games.engine.view import view_event
from games.matches.formats import MOST_EVENTS_IN_A_MOVE, load_event
from games.matches.models import Match, Move


class Logged(NamedTuple):
    seq: int
    at: datetime
    event: Event
    moon_chooser: dict[str, Any]


def logged_in(moves: Iterable[Move]) -> list[Logged]:
    return [
        Logged(seq, move.at, event, _moon_chooser(move, seq, event))
        for move in moves
        for seq, event in enumerate(map(load_event, move.events), move.first_seq)
    ]


def _moon_chooser(move: Move, seq: int, event: Event) -> dict[str, Any]:
    """Who chose how a moon scores, which is stored with the move and not with its event.

    Only that choice makes a move that begins by scoring the hand.
    """
    is_choice = isinstance(event, HandScored) and seq == move.first_seq
    return {"seat": move.seat, "by": str(move.actor)} if is_choice else {}


def logged_after(match: Match, after: int, limit: int) -> list[Logged]:
    last = min(match.seq, after + limit)
    span = (after + 1 - MOST_EVENTS_IN_A_MOVE, last)
    moves = Move.objects.filter(match=match, first_seq__range=span).order_by("first_seq")
    return [entry for entry in logged_in(moves) if after < entry.seq <= last]


def shown_events(logged: Iterable[Logged], seat: int | None, rules: Rules) -> list[dict[str, Any]]:
    """As `seat` may see them; None is a spectator."""
    return [
        {"seq": seq, "at": at, **view_event(event, seat, rules), **moon_chooser}
        for seq, at, event, moon_chooser in logged
    ]
