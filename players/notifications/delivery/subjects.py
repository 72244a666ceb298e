"""Which notifications are about the same thing. A newer one replaces the older."""

from dataclasses import dataclass

from django.db.models import Q

from players.notifications.models import Notification, NotificationType

# A match's news that has a subject of its own, so that it never replaces "Your turn".
_APART: dict[str, str] = {
    NotificationType.MESSAGE: "chat",
    NotificationType.PLAYER_AWAY: "away",
    NotificationType.STOP_PROPOSED: "stop",
}


@dataclass(frozen=True)
class Subject:
    tag: str  # Names it to push services and devices. APNs allows 64 bytes.
    notifications: Q  # Finds those about it in the same inbox.


def subject_of(item: Notification) -> Subject:
    if item.type.startswith("tournament_"):
        tournament = item.details["tournament"]
        alike = Q(type__startswith="tournament_", details__tournament=tournament)
        return Subject(f"tournament-{tournament}", alike)
    if not item.match_id or item.type == NotificationType.MODERATION:
        return Subject(f"{item.type}-{item.seq}", Q(seq=item.seq))
    if prefix := _APART.get(item.type):
        return Subject(f"{prefix}-{item.match_id}", Q(match_id=item.match_id, type=item.type))
    apart = Q(type__in=[*_APART, NotificationType.MODERATION])
    return Subject(item.match_id, Q(match_id=item.match_id) & ~apart)
