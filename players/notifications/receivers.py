"""Notifications' part in saving, exporting, merging and deleting an account."""

from collections.abc import Collection, Iterator

from celery.utils.functional import chunks
from django.db import connection

from config.core.keysets import in_batches
from players.models import Player
from players.notifications import targets
from players.notifications.answers import (
    NotificationJson,
    NotificationsExport,
    device_json,
    notifications_json,
    webhook_json,
)
from players.notifications.models import Inbox, Notification, Preferences
from players.notifications.selectors import items_of

_BATCH = 500
_DELIVERY_FIELDS = frozenset({"email", "email_verified_at", "time_zone"})


def follow_player(
    instance: Player, created: bool, raw: bool, update_fields: Collection[str] | None, **_: object
) -> None:
    if raw:
        return
    if created:
        Inbox.objects.create(player=instance)
        needs_sync = instance.email_verified
    else:
        needs_sync = update_fields is None or not _DELIVERY_FIELDS.isdisjoint(update_fields)
    if needs_sync:
        targets.sync_with_profile(instance.pk)


def export_notifications(player: Player) -> NotificationsExport:
    return {
        "notifications": _all_notifications(player.pk),
        "webhooks": [webhook_json(webhook) for webhook in targets.webhooks_of(player)],
        "devices": [device_json(device) for device in targets.devices_of(player)],
    }


def _all_notifications(player_id: str) -> Iterator[NotificationJson]:
    for batch in chunks(in_batches(items_of(player_id), "seq", size=_BATCH), _BATCH):
        yield from notifications_json(player_id, batch)


def merge_notifications(guest: Player, account: Player) -> None:
    """What others were told of the guest is now about the account."""
    told = Notification.objects.filter(other_player=guest).exclude(player__in=[guest, account])
    told.update(other_player=account)


def erase_notifications(player: Player) -> None:
    """The inbox itself stays, as matches still number their notices under it."""
    targets.lock_inbox(player.pk)
    player.targets.all().delete()  # Their deliveries go with them.
    with connection.cursor() as cursor:  # The ORM would load them, and delete a hundred at a time.
        cursor.execute('DELETE FROM "notifications_notification" WHERE player_id = %s', [player.pk])
    Preferences.objects.filter(player=player).delete()
    targets.update_target_flags(player.pk)
