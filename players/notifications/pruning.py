"""Forgetting old notifications and deliveries."""

from datetime import timedelta

from django.utils import timezone

from players.notifications.models import Delivery, DeliveryStatus, Notification

NOTIFICATION_LIFETIME = timedelta(days=30)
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
