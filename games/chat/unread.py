"""Which messages a player has yet to read."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from games.chat.models import Message, ReadMarker
from games.chat.selectors import last_seq
from games.matches.models import Seat, SeatKind
from players.blocks.selectors import kept_apart
from players.models import Player


def unread_messages(player: Player) -> QuerySet[Message]:
    """Other people's messages at the player's tables that are neither read nor hidden."""
    read = ReadMarker.objects.filter(
        player=player, match=OuterRef("match"), seq__gte=OuterRef("seq")
    )
    unread = _meant_for(player).filter(~Exists(read), removed_at=None, author__deleted_at=None)
    return unread.exclude(author=player)


def said_or_removed_since(player: Player, time: datetime) -> QuerySet[Message]:
    removed = Q(removed_at__gte=time) | Q(author__deleted_at__gte=time)
    return _meant_for(player).filter(Q(at__gte=time) | removed)


def _meant_for(player: Player) -> QuerySet[Message]:
    """The messages at the player's tables, but for those that they have chosen not to hear."""
    if not player.chat:
        return Message.objects.none()
    seats = Seat.objects.filter(player=player, kind=SeatKind.PLAYER)
    return Message.objects.filter(~kept_apart(player.pk, "author"), match__in=seats.values("match"))


def unread_by_match(player: Player, match_ids: Collection[str]) -> dict[str, int]:
    unread = unread_messages(player).filter(match__in=match_ids)
    return dict(unread.values_list("match").annotate(Count("pk")))


def read_up_to(player: Player, match_id: str) -> int:
    return markers_in(player, [match_id]).get(match_id, 0)


def markers_in(player: Player, match_ids: Collection[str]) -> dict[str, int]:
    return dict(player.chat_markers.filter(match__in=match_ids).values_list("match", "seq"))


def mark_read(player: Player, match_id: str, seq: int) -> int:
    """Move the player's marker forward, and return where it is."""
    seq = min(seq, last_seq(match_id))
    ReadMarker.objects.bulk_create(
        [ReadMarker(player=player, match_id=match_id, seq=seq)], ignore_conflicts=True
    )
    player.chat_markers.filter(match=match_id, seq__lt=seq).update(seq=seq)
    return read_up_to(player, match_id)
