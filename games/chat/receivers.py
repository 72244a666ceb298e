"""Chat's part in exporting and deleting an account."""

from config.core.keysets import in_batches
from games.chat.answers import ChatExport
from players.models import Player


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
    """The rows stay, so that no feed has a gap."""
    player.messages.update(text="")
    player.chat_markers.all().delete()
