from collections.abc import Collection, Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from players.models import Block, Player


def reachable_by(player: Player) -> QuerySet[Player]:
    """Everyone but the deleted, the suspended, and those whom a block keeps from this player."""
    present = Player.objects.filter(deleted_at=None).exclude(suspended_until__gt=timezone.now())
    return present.filter(~kept_apart(player.pk, "pk"))


def kept_apart(player_id: str, column: str) -> Exists:
    """A filter: either of the player and the one in `column` blocks the other.

    It looks up each row's pair, since any number of blocks may involve one player.
    """
    other = OuterRef(column)
    between = Q(blocker=player_id, blocked=other) | Q(blocker=other, blocked=player_id)
    return Exists(Block.objects.filter(between))


def kept_apart_among(player_id: str, others: Iterable[str | None]) -> set[str]:
    """Those of a few players whom a block keeps from this one."""
    ids = set(filter(None, others))
    between = Q(blocker=player_id, blocked__in=ids) | Q(blocker__in=ids, blocked=player_id)
    pairs = Block.objects.filter(between).values_list("blocker", "blocked")
    return {other for pair in pairs for other in pair} - {player_id}


def are_kept_apart(one_id: str, other_id: str | None) -> bool:
    return bool(kept_apart_among(one_id, [other_id]))


def blocks_involving(player_id: str) -> QuerySet[Block]:
    return Block.objects.filter(Q(blocker=player_id) | Q(blocked=player_id))


def blocks_among(player_ids: Collection[str]) -> list[tuple[str, str]]:
    """Who blocks whom among these players, the oldest block first."""
    blocks = Block.objects.filter(blocker__in=player_ids, blocked__in=player_ids)
    return list(blocks.order_by("created_at", "pk").values_list("blocker", "blocked"))
