from django.db import transaction

from config.core.errors import InvalidRequest
from players.availability.locks import acting
from players.hooks import on_block, on_parting, while_blocking
from players.models import Player
from players.public.selectors import named_player


def block(blocker: Player, id_or_username: str) -> None:
    other = named_player(id_or_username)
    if other == blocker:
        raise InvalidRequest({"player": "You cannot block yourself."})
    with acting(blocker, other):
        if not other.deleted_at:
            blocker.blocks.get_or_create(blocked=other)
        while_blocking(blocker, other)
    on_block(blocker, other)


@transaction.atomic
def unblock(blocker: Player, id_or_username: str) -> None:
    other = named_player(id_or_username)
    if blocker.blocks.filter(blocked=other).delete()[0]:
        on_parting(blocker, other)
