"""When a delivery that is due should wait after all, and when it is no longer worth sending."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Max, QuerySet
from django.utils import timezone

from config.core.problems import Problem
from players.notifications.delivery import throttle
from players.notifications.delivery.subjects import subject_of
from players.notifications.hooks import is_relevant, last_moved_at, turn_is_open
from players.notifications.models import (
    INVITATION,
    QUEUE_FILLED,
    TURN_TYPES,
    Channel,
    Delivery,
    DeliveryStatus,
    Inbox,
    Notification,
    NotificationType,
    Preferences,
    Target,
)

SECONDS_TO_READ = 5
SECONDS_TO_MOVE = 20
SECONDS_IN_A_SITTING = 180  # Whoever moved in a set this lately is taken to be still there.
TURN_EMAIL_GAP = timedelta(minutes=15)
MAX_LATER_CHECKED = 20

_ANSWERED_BY_A_MOVE = (
    NotificationType.YOUR_TURN,
    NotificationType.MATCH_STARTED,
    NotificationType.ROUND_STARTED,
)


def earliest(target: Target, item: Notification) -> datetime:
    """Someone who is looking needs no push, so they get a moment in which to read or to move."""
    if target.channel == Channel.WEBHOOK or item.type == NotificationType.REMINDER:
        return item.at
    seconds = SECONDS_TO_MOVE if item.type in _ANSWERED_BY_A_MOVE else SECONDS_TO_READ
    return item.at + _patience(item, seconds)


def held_until(delivery: Delivery, preferences: Preferences) -> datetime | None:
    now, target = timezone.now(), delivery.target
    holds = [
        earliest(target, delivery.notification),
        target.paused_until,
        throttle.allowed_at(delivery),
    ]
    start, end = preferences.quiet_start, preferences.quiet_end
    if target.channel != Channel.WEBHOOK and start is not None and end is not None:
        holds.append(quiet_until(now, start, end, ZoneInfo(delivery.notification.player.time_zone)))
    if target.channel != Channel.WEBHOOK and delivery.notification.about == QUEUE_FILLED:
        holds.append(_sitting_ends_at(delivery.notification))
    if target.channel == Channel.EMAIL and delivery.notification.type == NotificationType.YOUR_TURN:
        holds.append(_next_turn_email_at(delivery))
    return max((hold for hold in holds if hold and hold > now), default=None)


def quiet_until(now: datetime, start: time, end: time, zone: ZoneInfo) -> datetime | None:
    """When the quiet hours under way end, by the player's wall clock."""
    local = now.astimezone(zone)
    clock = local.time()
    if not (start <= clock < end if start < end else clock >= start or clock < end):
        return None
    wall = datetime.combine(local.date() + timedelta(days=clock >= end), end, zone)
    # When the clocks go back, a time comes twice, and the first may be behind us.
    first, second = (wall.replace(fold=fold).astimezone(UTC) for fold in (0, 1))
    return first if first > now else second


def is_stale(delivery: Delivery) -> bool:
    """Whether it is no longer news, or a later one replaces it. Webhooks get everything."""
    item = delivery.notification
    if delivery.target.channel == Channel.WEBHOOK:
        return False
    if not _is_news(item) or _ends_unsent_invitation(delivery):
        return True
    later = (
        _of_same_subject(delivery)
        .filter(notification__seq__gt=item.seq)
        .exclude(status=DeliveryStatus.SKIPPED)
        .select_related("notification__player")
        .order_by("-notification__seq")
    )
    return any(
        other.status == DeliveryStatus.SENT or _is_news(other.notification)
        for other in later[:MAX_LATER_CHECKED]
    )


def _patience(item: Notification, seconds: float) -> timedelta:
    turn_seconds = item.details.get("turn_seconds")
    return timedelta(seconds=min(seconds, turn_seconds / 4) if turn_seconds else seconds)


def _sitting_ends_at(item: Notification) -> datetime | None:
    """A queue that fills again while its player works through it gives them longer to move."""
    patience, moved_at = _patience(item, SECONDS_IN_A_SITTING), last_moved_at(item)
    return item.at + patience if moved_at and item.at < moved_at + patience else None


def _is_news(item: Notification) -> bool:
    """Whether it is unread and still true. A reminder counts until the move, even if read."""
    is_read = Inbox.objects.filter(pk=item.player_id, read_seq__gte=item.seq).exists()
    if is_read and item.type != NotificationType.REMINDER:
        return False
    if item.type not in TURN_TYPES:
        return all(is_relevant(item))
    try:
        return turn_is_open(item.player_id, item.match_id, item.details["turn"])
    except Problem:  # Nobody can move in a damaged match, and other deliveries must go on.
        return False


def _ends_unsent_invitation(delivery: Delivery) -> bool:
    """Whether it withdraws an invitation that this target was never sent."""
    item = delivery.notification
    if item.about != INVITATION or item.type != NotificationType.MATCH_STOPPED:
        return False
    return not _of_same_subject(delivery).filter(status=DeliveryStatus.SENT).exists()


def _next_turn_email_at(delivery: Delivery) -> datetime | None:
    """Space turn mails out, so a slow match played at one sitting sends none for most cards."""
    sent = _of_same_subject(delivery).filter(
        status=DeliveryStatus.SENT, notification__type=NotificationType.YOUR_TURN
    )
    last: datetime | None = sent.aggregate(at=Max("due_at"))["at"]
    return last + TURN_EMAIL_GAP if last else None


def _of_same_subject(delivery: Delivery) -> QuerySet[Delivery]:
    item = delivery.notification
    alike = Notification.objects.filter(subject_of(item).notifications, player=item.player_id)
    return Delivery.objects.filter(target=delivery.target, notification__in=alike)
