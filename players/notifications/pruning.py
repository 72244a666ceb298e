"""Forgetting old notifications and deliveries."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from players.notifications.models import TURN_TYPES, Delivery, DeliveryStatus, Notification
from players.notifications.selectors import already_read

NOTIFICATION_LIFETIME = timedelta(days=30)
READ_TURN_LIFETIME = timedelta(hours=1)
DELIVERY_LIFETIME = timedelta(days=7)
BATCH = 500


def prune() -> bool:
    """One short batch, since clocks share this queue. Returns whether there may be more."""
    now = timezone.now()
    # Ids follow time closely enough, and an index on `at` would cost every move.
    oldest = Notification.objects.order_by("pk").values_list("pk", "at")[:BATCH]
    expired = [pk for pk, at in oldest if at < now - NOTIFICATION_LIFETIME]
    Notification.objects.filter(pk__in=expired).delete()
    # Naming every status lets the query use the index on `status` and `due_at`.
    old = Delivery.objects.filter(
        status__in=DeliveryStatus.values, due_at__lt=now - DELIVERY_LIFETIME
    )
    settled = list(old.values_list("pk", flat=True)[:BATCH])
    Delivery.objects.filter(pk__in=settled).delete()
    return BATCH in (len(expired), len(settled))


def prune_read_turns(after: int) -> int | None:
    """One batch of turn notices, from an id on. Returns where to go on from, if there are more."""
    before = timezone.now() - READ_TURN_LIFETIME
    turns = Notification.objects.filter(type__in=TURN_TYPES, pk__gt=after).order_by("pk")
    batch = list(turns.values_list("pk", flat=True)[:BATCH])
    # Deliveries go with their notice. Failed ones are counted, and recent ones space out mail.
    done = Q(status__in=[DeliveryStatus.SENT, DeliveryStatus.SKIPPED], due_at__lt=before)
    needed = Delivery.objects.filter(~done, notification=OuterRef("pk"))
    old = Notification.objects.filter(
        ~Exists(needed),
        ~Q(details__has_key="nudged_by"),  # A stored nudge is what holds off the next.
        pk__in=batch,
        at__lt=before,
        awaits_fan_out=False,
    )
    already_read(old).only("pk").delete()
    return batch[-1] if len(batch) == BATCH else None
