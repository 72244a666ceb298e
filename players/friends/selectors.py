from django.db.models import QuerySet

from players.blocks.selectors import reachable_by
from players.friends.models import Friendship, FriendState
from players.models import Player
from players.names.rules import username_key


def are_friends(one: Player, other: Player) -> bool:
    return one.friendships.filter(other=other, state=FriendState.FRIEND).exists()


def requests_to(player: Player) -> QuerySet[Friendship]:
    return player.friendships.filter(state=FriendState.RECEIVED)


def accounts_starting(typed: str, searcher: Player) -> QuerySet[Player]:
    return reachable_by(searcher).filter(username_key__startswith=username_key(typed))
