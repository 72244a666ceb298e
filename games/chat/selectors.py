"""A match's chat, as one player may read it."""

from collections.abc import Collection, Iterable
from functools import reduce
from operator import itemgetter, or_
from typing import NamedTuple

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce, Greatest

from config.core.feeds.topics import Keys, Topic
from games.chat.answers import ChatItem, MessageJson, MessageRemovedJson, WhyHidden
from games.chat.models import Message
from games.matches.models import Match
from games.matches.table import Table
from players.blocks.selectors import kept_apart_among
from players.models import Player
from players.public.selectors import public_player


def _last(column: str) -> Coalesce:
    numbered = Message.objects.filter(match=OuterRef("pk"), **{f"{column}__isnull": False})
    return Coalesce(Subquery(numbered.order_by(f"-{column}").values(column)[:1]), 0)


def _heads(match_ids: Keys) -> Iterable[tuple[str, int]]:
    head = Greatest(_last("seq"), _last("removal_seq"))
    return Match.objects.filter(pk__in=match_ids).annotate(head=head).values_list("pk", "head")


CHATS = Topic("chat", _heads)


class ChatSpan(NamedTuple):
    """A table's items from `after` + 1 to `until`."""

    table: Table
    after: int
    until: int


def last_seq(match_id: str) -> int:
    return last_seqs([match_id])[match_id]


def last_seqs(match_ids: Keys) -> dict[str, int]:
    return dict(_heads(match_ids))


def items_after(
    table: Table, reader: Player | None, head: int, after: int, limit: int
) -> list[ChatItem]:
    return items_in_each([ChatSpan(table, after, min(head, after + limit))], reader)[table.match.pk]


def items_in_each(spans: Collection[ChatSpan], reader: Player | None) -> dict[str, list[ChatItem]]:
    """By match, in three queries at most."""
    tables = {span.table.match.pk: span.table for span in spans}
    said = list(_numbered_within(spans, "seq").select_related("author"))
    apart = kept_apart_among(reader.pk, (each.author_id for each in said)) if reader else set()
    chat_off = reader is not None and not reader.chat
    items: dict[str, list[ChatItem]] = {match_id: [] for match_id in tables}
    for each in said:
        items[each.match_id].append(message_json(tables[each.match_id], each, apart, chat_off))
    for each in _numbered_within(spans, "removal_seq"):
        items[each.match_id].append(_removal_json(each))
    return {match_id: sorted(chat, key=itemgetter("seq")) for match_id, chat in items.items()}


def _numbered_within(spans: Iterable[ChatSpan], column: str) -> QuerySet[Message]:
    ranges = [
        Q(match=table.match.pk, **{f"{column}__range": (after + 1, until)})
        for table, after, until in spans
        if after < until
    ]
    return Message.objects.filter(reduce(or_, ranges)) if ranges else Message.objects.none()


def message_json(
    table: Table, message: Message, apart: Collection[str] = (), chat_off: bool = False
) -> MessageJson:
    """`apart` are the players whom a block keeps from the reader."""
    author, hidden = message.author, _why_hidden(message, apart, chat_off)
    # Show the author's present seat, as someone else may have taken the one that they spoke from.
    seat = table.seat_of(author)
    return {
        "seq": message.seq,
        "type": "message",
        "at": message.at,
        "player": None if author.deleted_at else public_player(author),
        "seat": seat.number if seat else None,
        "text": None if hidden else message.text,
        "hidden": hidden,
    }


def _why_hidden(message: Message, apart: Collection[str], chat_off: bool) -> WhyHidden | None:
    if message.removed_at:
        return "removed"
    if message.author.deleted_at:
        return "deleted"
    if message.author_id in apart:
        return "blocked"
    return "chat_off" if chat_off else None


def _removal_json(message: Message) -> MessageRemovedJson:
    assert message.removal_seq is not None
    assert message.removed_at is not None
    return {
        "seq": message.removal_seq,
        "type": "message_removed",
        "at": message.removed_at,
        "message": message.seq,
    }
