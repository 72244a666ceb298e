from collections.abc import Collection
from datetime import datetime
from typing import Annotated, TypedDict

from config.core.api.answers import one_of
from players.friends.models import Friendship, FriendState
from players.models import Player
from players.public.answers import PlayerJson
from players.public.selectors import public_player


class FriendJson(TypedDict):
    player: PlayerJson
    state: Annotated[str, one_of(FriendState), "`sent` and `received` are requests."]
    online: Annotated[bool | None, "Null for a request, and for a friend who does not show it."]
    created_at: Annotated[datetime, "When the request was made."]


class FoundPlayerJson(PlayerJson):
    username: str


class FriendsExport(TypedDict):
    friends: list[FriendJson]


def friend_json(friendship: Friendship, online: Collection[str] | None = None) -> FriendJson:
    other = friendship.other
    shows = friendship.state == FriendState.FRIEND and other.show_online
    return {
        "player": public_player(other),
        "state": friendship.state,
        "online": other.pk in online if shows and online is not None else None,
        "created_at": friendship.created_at,
    }


def found_json(player: Player) -> FoundPlayerJson:
    return {**public_player(player), "username": player.username or ""}
