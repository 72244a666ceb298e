"""What chat does when another feature's hook is called: export, deletion, merging and pushes."""

from config.core.keysets import in_batches
from games.chat.answers import ChatExport
from games.chat.unread import unread_messages
from games.matches.selectors import matches_of
from players.models import Player
from players.notifications.models import Notification, NotificationType


def export_messages(player: Player) -> ChatExport:
    return {
        "messages": (
            {
                "match": message.match_id,
                "seq": message.seq,
                "at": message.at,
                "text": None if message.removed_at else message.text,
            }
            for message in in_batches(player.messages.all(), "at")
        ),
        "messages_read": (
            {"match": marker.match_id, "seq": marker.seq}
            for marker in in_batches(player.chat_markers.all(), "pk")
        ),
    }


def erase_messages(player: Player) -> None:
    """Blank the messages but keep their rows, so that no feed has a gap."""
    player.messages.update(text="")
    player.chat_markers.all().delete()


def merge_messages(guest: Player, account: Player) -> None:
    """What was said from a seat that stays the guest's is erased with the guest."""
    guest.messages.exclude(match__in=matches_of(guest)).update(author=account)
    marked = account.chat_markers.values("match")
    guest.chat_markers.exclude(match__in=marked).update(player=account)


def is_relevant(item: Notification) -> bool:
    """A message is not worth a push once it has been read, removed, or hidden by a block."""
    if item.type != NotificationType.MESSAGE:
        return True
    unread = unread_messages(item.player)
    return unread.filter(match=item.match_id, seq=item.details["message"]).exists()
