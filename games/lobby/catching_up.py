"""What a player has yet to read in a page of matches, in the same few queries at any length."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, TypedDict

from config.core.api.answers import field_for
from games.chat.answers import ChatItem
from games.chat.selectors import ChatSpan, items_in_each, last_seqs
from games.chat.unread import markers_in
from games.matches.log.answers import EVENTS
from games.matches.log.entries import logged_in_each, shown_to_holder
from games.matches.log.reader import Span
from games.matches.models import SeatKind
from games.matches.table import Table
from players.models import Player

EVENTS_A_MATCH, EVENTS_A_PAGE = 100, 2000
MESSAGES_A_MATCH, MESSAGES_A_PAGE = 50, 500

_Cursor = Annotated[int, "Go on in the feed from here, or mark it read up to here."]


class UnreadJson(TypedDict):
    """The start of what follows your read markers. It is empty until you have taken a seat."""

    events: Annotated[list[dict[str, Any]], lambda **options: field_for(EVENTS, **options)]
    events_cursor: _Cursor
    has_more_events: bool
    messages: list[ChatItem]
    messages_cursor: _Cursor
    has_more_messages: bool


def unread_in(tables: Sequence[Table], player: Player) -> dict[str, UnreadJson]:
    """By match."""
    unread = {
        table.match.pk: UnreadJson(
            events=[],
            events_cursor=table.match.seq,
            has_more_events=False,
            messages=[],
            messages_cursor=0,
            has_more_messages=False,
        )
        for table in tables
    }
    seats = {
        table: seat.number
        for table in tables
        if (seat := table.seat_of(player)) and seat.kind == SeatKind.PLAYER
    }
    _add_events(unread, seats, player)
    _add_messages(unread, list(seats), player)
    return unread


def _add_events(unread: dict[str, UnreadJson], seats: dict[Table, int], player: Player) -> None:
    read = {table: table.read_seq(seat) for table, seat in seats.items()}
    behind = {table: table.match.seq - read[table] for table in seats}
    counts = _shared_out(behind, EVENTS_A_MATCH, EVENTS_A_PAGE)
    logs = logged_in_each([Span(t.match, read[t], read[t] + counts[t]) for t in seats])
    for table in seats:
        # A damaged log gives nothing here. Its feed, which the client then asks, says why.
        events = shown_to_holder(logs.get(table.match.pk, []), table, table.viewpoint(player))
        shown, cursor = unread[table.match.pk], read[table] + len(events)
        shown["events"], shown["events_cursor"] = events, cursor
        shown["has_more_events"] = cursor < table.match.seq


def _add_messages(unread: dict[str, UnreadJson], tables: list[Table], player: Player) -> None:
    ids = [table.match.pk for table in tables]
    heads, markers = last_seqs(ids), markers_in(player, ids)
    read = {table: markers.get(table.match.pk, 0) for table in tables}
    behind = {table: heads[table.match.pk] - read[table] for table in tables}
    counts = _shared_out(behind, MESSAGES_A_MATCH, MESSAGES_A_PAGE)
    spans = [ChatSpan(table, read[table], read[table] + counts[table]) for table in tables]
    items = items_in_each(spans, player)
    for table, _, cursor in spans:
        shown = unread[table.match.pk]
        shown["messages"], shown["messages_cursor"] = items[table.match.pk], cursor
        shown["has_more_messages"] = cursor < heads[table.match.pk]


def _shared_out(wanted: Mapping[Table, int], each: int, in_all: int) -> dict[Table, int]:
    """Equal shares, where what one match does not need goes to the others."""
    counts = {}
    for done, table in enumerate(sorted(wanted, key=wanted.__getitem__)):
        counts[table] = max(0, min(wanted[table], each, in_all // (len(wanted) - done)))
        in_all -= counts[table]
    return counts
