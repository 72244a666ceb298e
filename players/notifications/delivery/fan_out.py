"""Turning new notifications into a delivery for each target that wants them."""

from typing import assert_never

from django.db import transaction

from players.notifications import channels, targets
from players.notifications.delivery.timing import earliest
from players.notifications.models import (
    NEXT_IN_QUEUE,
    Channel,
    Delivery,
    Notification,
    Preferences,
    Target,
)

BATCH = 200


def fan_out(preferences: Preferences) -> None:
    player_id = preferences.player_id
    waiting = Notification.objects.filter(player=player_id, awaits_fan_out=True)
    with transaction.atomic():
        items = list(waiting.select_for_update().order_by("seq")[:BATCH])
        if not items:
            return
        theirs = list(Target.objects.filter(player=player_id))
        Delivery.objects.bulk_create(
            Delivery(target=target, notification=item, due_at=earliest(target, item))
            for item in items
            for target in theirs
            if wants(target, item, preferences)
        )
        waiting.filter(pk__in=[item.pk for item in items]).update(awaits_fan_out=False)
    if all(target.channel == Channel.EMAIL for target in theirs):
        targets.update_target_flags(player_id)  # A device may have gone with its token.


def wants(target: Target, item: Notification, preferences: Preferences) -> bool:
    channel = Channel(target.channel)
    if channel is Channel.WEBHOOK:
        return target.types is None or item.type in target.types
    is_silent = item.about == NEXT_IN_QUEUE or item.type in preferences.muted
    if is_silent or channel not in channels.set_up():
        return False
    match channel:
        case Channel.EMAIL:
            suits = channels.suits_email(item.type, item.details.get("turn_seconds"))
            return suits and preferences.email
        case Channel.FCM | Channel.WEB_PUSH:
            return preferences.push
        case _:
            assert_never(channel)
