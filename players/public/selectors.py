from django.db.models import Q

from config.core.errors import Errors
from players.models import Player
from players.names.rules import username_key
from players.public.answers import PlayerJson


def find_player(id_or_username: str) -> Player | None:
    key = username_key(id_or_username).removeprefix("@")  # as a search shows it
    named = Q(pk=id_or_username.strip()) | Q(username_key=key)
    # An id outranks a username that imitates it.
    found = Player.objects.filter(named, deleted_at=None)
    return min(found, key=lambda player: player.pk != id_or_username.strip(), default=None)


def named_player(id_or_username: str) -> Player:
    player = find_player(id_or_username)
    if player is None:
        raise Errors.not_found("player_by_name")
    return player


def public_player(player: Player) -> PlayerJson:
    """How a player appears to others."""
    shown: PlayerJson = {
        "id": player.pk,
        "display_name": player.display_name,
        "automated": player.automated,
    }
    return shown | {"deleted": True} if player.deleted_at else shown
