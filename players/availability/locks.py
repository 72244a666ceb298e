"""Locking players, so that a change cannot race with their suspension, block or deletion."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction

from config.core.errors import Errors
from players.availability.services import require_not_suspended
from players.models import Player


def lock_players(ids: Iterable[str]) -> dict[str, Player]:
    """Lock in id order. This does not block moves, whose rows only refer to the player.

    Writing `username` does block them, and a blocked move may hold the player's inbox. So write
    `username` after anything that locks the inbox, or the two could deadlock.
    """
    locked = Player.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk")
    return {player.pk: player for player in locked}


def lock_player(player_id: str) -> Player | None:
    return lock_players([player_id]).get(player_id)


@contextmanager
def acting(player: Player, *others: Player) -> Iterator[None]:
    """A transaction in which these players are locked, and read afresh.

    A deletion, suspension or block takes the same locks before it looks for what to undo. So it
    either comes first, and is seen here, or comes after, and finds what this block wrote.
    """
    with transaction.atomic():
        locked = lock_players([one.pk for one in (player, *others)])
        for one in (player, *others):
            vars(one).update(vars(locked[one.pk]))  # `refresh_from_db` would take a query each.
        if player.deleted_at:
            raise Errors.not_authenticated("deleted")
        require_not_suspended(player)
        yield
