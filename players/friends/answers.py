from datetime import datetime
from typing import Annotated, TypedDict

from config.core.api.answers import one_of
from players.friends.models import FriendState
from players.public.answers import PlayerJson


class FriendJson(TypedDict):
    player: PlayerJson
    state: Annotated[str, one_of(FriendState), "`sent` and `received` are requests."]
    online: Annotated[bool | None, "Null for a request, and for a friend who does not show it."]
    created_at: Annotated[datetime, "When the request was made."]


class FoundPlayerJson(PlayerJson):
    username: str


class FriendsExport(TypedDict):
    friends: list[FriendJson]
