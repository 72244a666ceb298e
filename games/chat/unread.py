"""Which messages a player has yet to read."""

from collections.abc import Collection

from django.db.models import Count, Exists, OuterRef, QuerySet

from games.chat.models import Message, ReadMarker
from games.chat.selectors import last_seq
from games.matches.models import Seat, SeatKind
from players.blocks.selectors import kept_apart
from players.models import Player


def unread_messages(player: Player) -> QuerySet[Message]:
    """Other people's messages at the player's tables that are neither read nor hidden."""
    if not player.chat:
        return Message.objects.none()
    seats = Seat.objects.filter(player=player, kind=SeatKind.PLAYER)
    read = ReadMarker.objects.filter(
        player=player, match=OuterRef("match"), seq__gte=OuterRef("seq")
    )
    return Message.objects.filter(
        ~Exists(read),
        ~kept_apart(player.pk, "author"),
        match__in=seats.values("match"),
        removed_at=None,
        author__deleted_at=None,
    ).exclude(author=player)


def unread_by_match(player: Player, match_ids: Collection[str]) -> dict[str, int]:
    unread = unread_messages(player).filter(match__in=match_ids)
    return dict(unread.values_list("match").annotate(Count("pk")))


def read_up_to(player: Player, match_id: str) -> int:
    marker = player.chat_markers.filter(match=match_id).first()
    return marker.seq if marker else 0


def mark_read(player: Player, match_id: str, seq: int) -> int:
    """Move the player's marker forward, and return where it is."""
    seq = min(seq, last_seq(match_id))
    ReadMarker.objects.bulk_create(
        [ReadMarker(player=player, match_id=match_id, seq=seq)], ignore_conflicts=True
    )
    player.chat_markers.filter(match=match_id, seq__lt=seq).update(seq=seq)
    return read_up_to(player, match_id)
