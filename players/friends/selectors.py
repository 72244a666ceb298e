from collections.abc import Collection

from django.db.models import QuerySet

from players.blocks.selectors import reachable_by
from players.friends.answers import FoundPlayerJson, FriendJson
from players.friends.models import Friendship, FriendState
from players.models import Player
from players.names.rules import username_key
from players.public.selectors import public_player


def are_friends(one: Player, other: Player) -> bool:
    return one.friendships.filter(other=other, state=FriendState.FRIEND).exists()


def requests_to(player: Player) -> QuerySet[Friendship]:
    return player.friendships.filter(state=FriendState.RECEIVED)


def accounts_starting(typed: str, searcher: Player) -> QuerySet[Player]:
    return reachable_by(searcher).filter(username_key__startswith=username_key(typed))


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
