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
_OF_A_TOURNAMENT = [
    *(kind for kind in NotificationType if kind.startswith("tournament_")),
    NotificationType.PLACE_CHANGED,
]


@dataclass(frozen=True)
class Subject:
    tag: str  # Names it to push services and devices. APNs allows 64 bytes.
    notifications: Q  # Finds those about it in the same inbox.


def subject_of(item: Notification) -> Subject:
    if item.type in _OF_A_TOURNAMENT:
        tournament = item.details["tournament"]
        alike = Q(type__in=_OF_A_TOURNAMENT, details__tournament=tournament)
        return Subject(f"tournament-{tournament}", alike)
    if not item.match_id or item.type == NotificationType.MODERATION:
        return Subject(f"{item.type}-{item.seq}", Q(seq=item.seq))
    if prefix := _APART.get(item.type):
        return Subject(f"{prefix}-{item.match_id}", Q(match_id=item.match_id, type=item.type))
    apart = Q(type__in=[*_APART, NotificationType.MODERATION])
    return Subject(item.match_id, Q(match_id=item.match_id) & ~apart)
