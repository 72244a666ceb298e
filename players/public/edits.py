"""Renaming a player, and announcing an edit, which feeds cannot see from their `seq`."""

from typing import Any

from config.core.feeds.topics import Topic
from config.core.feeds.wakeups import announce
from players.hooks import require_allowed_name
from players.models import Player

# A new name moves no feed, so a feed's source that shows one lists this in its `also_shows`.
PLAYERS = Topic("player", positions=None)


def announce_edit(instance: Player, created: bool, **_: Any) -> None:
    if not created:
        announce({PLAYERS.channel(instance.pk): 1})


def rename(player: Player, display_name: str) -> None:
    if display_name != player.display_name:
        require_allowed_name(player, display_name)
        player.display_name = display_name
