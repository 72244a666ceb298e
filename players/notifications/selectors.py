"""Reading an inbox. An item's `read` and its names are worked out in the same query."""

from typing import TypeAlias, TypedDict

from django.db.models import BooleanField, Case, Exists, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.fields.json import KT
from django_stubs_ext import WithAnnotations

from players.models import Block
from players.notifications import hooks
from players.notifications.models import TURN_TYPES, Inbox, Notification


class _Current(TypedDict):
    read: bool
    blocks_other: bool
    match_name: str | None
    tournament_name: str | None
    may_open_tournament: bool


Item: TypeAlias = WithAnnotations[Notification, _Current]


def items_of(player_id: str) -> QuerySet[Item]:
    read = Case(When(_is_unread(player_id), then=False), default=True, output_field=BooleanField())
    stored = _stored(player_id).alias(tournament_text=KT("details__tournament"))
    blocks = Block.objects.filter(blocker=player_id, blocked=OuterRef("other_player"))
    return stored.select_related("other_player").annotate(
        read=read,
        blocks_other=Exists(blocks),
        match_name=hooks.match_name(player_id),
        tournament_name=hooks.tournament_name(player_id),
        may_open_tournament=hooks.may_open_tournament(player_id),
    )


def count_unread(player_id: str) -> int:
    return _stored(player_id).filter(_is_unread(player_id)).count()


def already_read(items: QuerySet[Notification]) -> QuerySet[Notification]:
    """`items` may be from many inboxes."""
    return _with_turn(items).filter(~_is_unread(OuterRef("player")))


def _stored(player_id: str) -> QuerySet[Notification]:
    return _with_turn(Notification.objects.filter(player=player_id))


def _with_turn(items: QuerySet[Notification]) -> QuerySet[Notification]:
    return items.alias(turn_text=KT("details__turn"))


def _is_unread(player: str | OuterRef) -> Q:
    marker = Subquery(Inbox.objects.filter(Q(pk=player)).values("read_seq"))
    return Q(seq__gt=marker) & (~Q(type__in=TURN_TYPES) | hooks.turn_is_unanswered())
