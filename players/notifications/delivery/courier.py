"""Sharing the worker's threads, so that slow receivers delay only each other.

A player has one thread at most, for one delivery, and then goes to the back of the queue.
Slow targets together get a quarter of a worker's threads, and those not tried yet a half.
"""

from datetime import timedelta

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from config.core import leases, tasks
from players.notifications.delivery import attempts, timing
from players.notifications.delivery.fan_out import fan_out, wants
from players.notifications.delivery.lanes import Lane
from players.notifications.inbox import DELIVER
from players.notifications.models import (
    Delivery,
    DeliveryStatus,
    Inbox,
    Notification,
    Pace,
    Preferences,
)

LEASE = timedelta(seconds=60)  # longer than an attempt, and how long a crash delays one player
SWEEP_EVERY = timedelta(seconds=2)
SWEEP_LIMIT = 1000

_THREADS = settings.QUEUE_THREADS["deliveries"]
_LANES: dict[int, Lane] = {
    Pace.QUICK: Lane(_THREADS),
    Pace.UNTRIED: Lane(max(1, _THREADS // 2)),
    Pace.SLOW: Lane(max(1, _THREADS // 4)),
}


def serve(player_id: str) -> None:
    """Deal with this player's next delivery, and ask to be called again if there is more."""
    with leases.OnRow(Inbox.objects.filter(pk=player_id), "sending_until", LEASE) as is_ours:
        if not is_ours:
            return
        preferences = Preferences.of(player_id)
        fan_out(preferences)
        progressed = _deal_with_next(player_id, preferences)
    # Only after the release, since a message that met our lease has been dropped.
    is_more = _awaiting_fan_out().filter(player=player_id).exists()
    if is_more or (progressed and _due().filter(target__player=player_id).exists()):
        DELIVER.enqueue(player_id)


def sweep() -> None:
    """Wake retries, what quiet hours or a full lane held back, and what a lost message left."""
    leased = Q(player__inbox__sending_until__gt=timezone.now())
    new = _awaiting_fan_out().exclude(leased).values_list("player", flat=True).distinct()
    due = _due().exclude(target__player__inbox__sending_until__gt=timezone.now())
    quickest_first = due.order_by("target__pace").values_list("target__player", "target__pace")
    players = [
        *new[:SWEEP_LIMIT],
        *(player for player, _ in quickest_first.distinct()[:SWEEP_LIMIT]),
    ]
    for player_id in dict.fromkeys(players):
        tasks.send(DELIVER.name, player_id, expires=5 * SWEEP_EVERY.total_seconds())


def _deal_with_next(player_id: str, preferences: Preferences) -> bool:
    """False if nothing is due, or if all that is due must wait for a place in its lane."""
    theirs = _due().filter(target__player=player_id)
    ordered = theirs.select_related("target", "notification__player").order_by(
        "target__pace", "attempts", "notification__seq"
    )
    while delivery := ordered.first():
        lane, player = _LANES[delivery.target.pace], delivery.notification.player
        if lane.enter(player):
            try:
                _deal_with(delivery, preferences)
            finally:
                lane.leave(player)
            return True
        ordered = ordered.exclude(target__pace=delivery.target.pace)
    return False


def _deal_with(delivery: Delivery, preferences: Preferences) -> None:
    if not wants(delivery.target, delivery.notification, preferences) or timing.is_stale(delivery):
        attempts.mark(delivery, DeliveryStatus.SKIPPED, timezone.now())
    elif until := timing.held_until(delivery, preferences):
        attempts.mark(delivery, DeliveryStatus.PENDING, until)
    else:
        attempts.attempt(delivery)


def _awaiting_fan_out() -> QuerySet[Notification]:
    return Notification.objects.filter(awaits_fan_out=True)


def _due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(status=DeliveryStatus.PENDING, due_at__lte=timezone.now())
