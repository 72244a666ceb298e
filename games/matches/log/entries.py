"""Events with their places in the log: read once, and then shown to each point of view."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from datetime import datetime
from functools import cache, partial
from typing import Any, NamedTuple, TypeAlias

from games.engine.events import THE_OPEN_HAND, Event, HandScored, PlayEvent
from games.engine.rules import Rules
from games.engine.view import view_event
from games.matches import damage
from games.matches.formats import load_event
from games.matches.log.reader import Span, moves_in, moves_in_each
from games.matches.models import Hand, Match, Move
from games.matches.table import DamagedMatch, Table

_Deals: TypeAlias = dict[str, list[int]]  # By match, the `seq` of each hand's deal.


class Logged(NamedTuple):
    seq: int
    at: datetime
    event: Event
    moon_chooser: dict[str, Any]


def logged_in(match: Match, moves: Iterable[Move]) -> list[Logged]:
    return _logged(match, moves, cache(partial(_deals_in, [match.pk])))


def logged_in_each(spans: Collection[Span]) -> dict[str, list[Logged]]:
    """By match, in three queries at most. A match whose span cannot be read is left out."""
    moves, logged = moves_in_each(spans), {}
    deals = cache(partial(_deals_in, list(moves)))
    for span in spans:
        if (match := span.match).pk in moves:
            with damage.setting_aside_on_failure(match.pk):
                logged[match.pk] = _within(span, _logged(match, moves[match.pk], deals))
    return logged


def _logged(match: Match, moves: Iterable[Move], deals: Callable[[], _Deals]) -> list[Logged]:
    """`deals` takes a query, so it is called only for an event stored without its hand's number."""
    logged = []
    for move in moves:
        for seq, event in enumerate(map(load_event, move.events), move.first_seq):
            if isinstance(event, PlayEvent) and event.hand == THE_OPEN_HAND:
                event = replace(event, hand=bisect_left(deals()[match.pk], seq))
            logged.append(Logged(seq, move.at, event, _moon_chooser(move, seq, event)))
    return logged


def _deals_in(match_ids: Collection[str]) -> _Deals:
    deals = defaultdict(list)
    for match_id, seq in Hand.objects.filter(match__in=match_ids).values_list("match", "start_seq"):
        deals[match_id].append(seq)
    return deals


def _moon_chooser(move: Move, seq: int, event: Event) -> dict[str, Any]:
    """Who chose how a moon scores, which is stored with the move and not with its event.

    Only that choice makes a move that begins by scoring the hand.
    """
    is_choice = isinstance(event, HandScored) and seq == move.first_seq
    return {"seat": move.seat, "by": str(move.actor)} if is_choice else {}


def logged_after(match: Match, after: int, limit: int) -> list[Logged]:
    span = Span(match, after, min(match.seq, after + limit))
    return _within(span, logged_in(match, moves_in(span)))


def _within(span: Span, entries: Iterable[Logged]) -> list[Logged]:
    logged = [entry for entry in entries if span.after < entry.seq <= span.until]
    if len(logged) < span.until - span.after:  # Or a client would ask for the same page for ever.
        raise DamagedMatch(span.match.pk)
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
