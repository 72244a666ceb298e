"""Friends' part in exporting, merging and deleting an account, and in sending a push."""

from django.db.models import Q

from players.blocks.selectors import kept_apart
from players.friends.answers import FriendsExport, friend_json
from players.friends.models import Friendship, FriendState
from players.friends.services import end_friendship, end_friendships
from players.models import Player
from players.notifications.models import Notification, NotificationType


def export_friends(player: Player) -> FriendsExport:
    friendships = player.friendships.select_related("other").order_by("created_at")
    return {"friends": [friend_json(friendship) for friendship in friendships]}


def erase_friends(player: Player) -> None:
    Friendship.objects.filter(Q(player=player) | Q(other=player)).delete()


def merge_friends(guest: Player, account: Player) -> None:
    """Where both knew someone, a friendship outranks a request. A block outranks both."""
    end_friendship(guest, account)
    friends = guest.friendships.filter(state=FriendState.FRIEND)
    end_friendships(account, friends.values_list("other", flat=True))
    # The other side's rows go first, as moving the guest's changes whom the account knows.
    known = account.friendships.values("other")
    Friendship.objects.filter(other=guest).exclude(player__in=known).update(other=account)
    guest.friendships.exclude(other__in=known).update(player=account)
    erase_friends(guest)
    blocked = account.friendships.filter(kept_apart(account.pk, "other"))  # the guest's blocks too
    end_friendships(account, list(blocked.values_list("other", flat=True)))


_STATE_ANNOUNCED: dict[str, FriendState] = {
    NotificationType.FRIEND_REQUEST: FriendState.RECEIVED,
    NotificationType.FRIEND_ACCEPTED: FriendState.FRIEND,
}


def is_relevant(item: Notification) -> bool:
    """False once the request is answered or withdrawn, or the friendship has ended."""
    if item.type not in _STATE_ANNOUNCED or not item.about:
        return True
    return Friendship.objects.filter(pk=item.about, state=_STATE_ANNOUNCED[item.type]).exists()
