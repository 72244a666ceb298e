"""Which notifications are about the same thing. A newer one replaces the older."""

from dataclasses import dataclass

from django.db.models import Q

from players.notifications.models import Notification, NotificationType

_CHAT, _MODERATION = Q(type=NotificationType.MESSAGE), Q(type=NotificationType.MODERATION)


@dataclass(frozen=True)
class Subject:
    tag: str  # Names it to push services and devices. APNs allows 64 bytes.
    notifications: Q  # Finds those about it in the same inbox.


def subject_of(item: Notification) -> Subject:
    """Chat has a subject of its own, so that "New message" never replaces "Your turn"."""
    if item.type.startswith("tournament_"):
        tournament = item.details["tournament"]
        alike = Q(type__startswith="tournament_", details__tournament=tournament)
        return Subject(f"tournament-{tournament}", alike)
    if not item.match_id or item.type == NotificationType.MODERATION:
        return Subject(f"{item.type}-{item.seq}", Q(seq=item.seq))
    if item.type == NotificationType.MESSAGE:
        return Subject(f"chat-{item.match_id}", Q(match_id=item.match_id) & _CHAT)
    return Subject(item.match_id, Q(match_id=item.match_id) & ~_CHAT & ~_MODERATION)
