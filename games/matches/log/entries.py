"""Events with their places in the log: read once, and then shown to each point of view."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

from games.engine.events import THE_OPEN_HAND, Event, HandScored, PlayEvent
from games.engine.rules import Rules
from games.engine.view import view_event
from games.matches.formats import load_event
from games.matches.log.reader import Span, moves_in
from games.matches.models import Match, Move
from games.matches.table import DamagedMatch, Table


class Logged(NamedTuple):
    seq: int
    at: datetime
    event: Event
    moon_chooser: dict[str, Any]


def logged_in(match: Match, moves: Iterable[Move]) -> list[Logged]:
    """It takes a query only for events that were stored without their hand's number."""
    logged, deals = [], None
    for move in moves:
        for seq, event in enumerate(map(load_event, move.events), move.first_seq):
            if isinstance(event, PlayEvent) and event.hand == THE_OPEN_HAND:
                deals = deals or list(match.hands.values_list("start_seq", flat=True))
                event = replace(event, hand=bisect_left(deals, seq))
            logged.append(Logged(seq, move.at, event, _moon_chooser(move, seq, event)))
    return logged


def _moon_chooser(move: Move, seq: int, event: Event) -> dict[str, Any]:
    """Who chose how a moon scores, which is stored with the move and not with its event.

    Only that choice makes a move that begins by scoring the hand.
    """
    is_choice = isinstance(event, HandScored) and seq == move.first_seq
    return {"seat": move.seat, "by": str(move.actor)} if is_choice else {}


def logged_after(match: Match, after: int, limit: int) -> list[Logged]:
    last = min(match.seq, after + limit)
    moves = moves_in(Span(match, after, last))
    logged = [entry for entry in logged_in(match, moves) if after < entry.seq <= last]
    if len(logged) < last - after:  # Or a client would ask for the same page for ever.
        raise DamagedMatch(match.pk)
    return logged


def shown_events(logged: Iterable[Logged], seat: int | None, rules: Rules) -> list[dict[str, Any]]:
    """As `seat` may see them; None is a spectator."""
    return [
        {"seq": seq, "at": at, **view_event(event, seat, rules), **moon_chooser}
        for seq, at, event, moon_chooser in logged
    ]


def shown_to_holder(
    logged: Iterable[Logged], table: Table, seat: int | None
) -> list[dict[str, Any]]:
    """A substitute sees the seat's cards from the deal on, but not what another's plan played."""
    shown = shown_events(logged, seat, table.rules)
    if seat is not None and (sat_after := table.seats[seat].held_after_seq):
        for event in shown:
            if event["seq"] <= sat_after:
                event.pop("planned", None)
    return shown
