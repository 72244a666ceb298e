from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet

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
    return _shown(player.pk, player.display_name, player.automated, player.deleted_at)


def public_players(rows: QuerySet[Any]) -> dict[int, PlayerJson]:
    """The `player` of each row, by the row's id. It is for long lists, so it makes no models."""
    columns = ("player", "player__display_name", "player__automated", "player__deleted_at")
    return {pk: _shown(*player) for pk, *player in rows.values_list("pk", *columns)}


def _shown(pk: str, name: str, automated: bool, deleted_at: datetime | None) -> PlayerJson:
    shown: PlayerJson = {"id": pk, "display_name": name, "automated": automated}
    return shown | {"deleted": True} if deleted_at else shown
