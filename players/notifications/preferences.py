"""Quiet hours and each player's choice of push and email, as part of `/me`."""

import re
from datetime import time
from typing import Any

from django.db import transaction
from rest_framework import serializers

from config.core.api import inputs
from players.models import Player
from players.notifications import channels, targets
from players.notifications.answers import PreferencesJson, QuietHoursJson
from players.notifications.models import PUSH_CHANNELS, Channel, NotificationType, Preferences

_SWITCHES = {"push": PUSH_CHANNELS, "email": (Channel.EMAIL,)}


class TimeOfDay(inputs.Text):
    def to_internal_value(self, data: Any) -> str:
        text = super().to_internal_value(data)
        if not re.fullmatch(r"([01]?[0-9]|2[0-3]):[0-5][0-9]", text):
            raise serializers.ValidationError("Must be a time from 00:00 to 23:59.")
        return text.zfill(5)


class QuietHoursSerializer(inputs.Input):
    """Push and email wait from `start` to `end`, as HH:MM in your `time_zone`."""

    start = TimeOfDay()
    end = TimeOfDay()

    def validate(self, attrs: dict[str, str]) -> dict[str, str]:
        if attrs["start"] == attrs["end"]:
            raise serializers.ValidationError({"end": "Must differ from `start`."})
        return attrs


class NotificationChoicesSerializer(inputs.Input):
    push = inputs.Boolean(required=False)
    email = inputs.Boolean(required=False)
    muted = inputs.List(child=inputs.Choice(NotificationType.values), max_length=50, required=False)


class PreferencesSerializer(inputs.Input):
    quiet_hours = QuietHoursSerializer(required=False, allow_null=True)
    notifications = NotificationChoicesSerializer(required=False)


def preferences_json(player: Player) -> PreferencesJson:
    chosen, available = Preferences.of(player.pk), set(channels.set_up())
    quiet_hours: QuietHoursJson | None = None
    if chosen.quiet_start is not None and chosen.quiet_end is not None:
        quiet_hours = {"start": f"{chosen.quiet_start:%H:%M}", "end": f"{chosen.quiet_end:%H:%M}"}
    return {
        "quiet_hours": quiet_hours,
        "notifications": {
            "push": chosen.push and not available.isdisjoint(_SWITCHES["push"]),
            "email": chosen.email and not available.isdisjoint(_SWITCHES["email"]),
            "muted": chosen.muted,
        },
    }


def update_preferences(player: Player, **fields: Any) -> None:
    """Store what `PreferencesSerializer` read. Whatever is left out stays as it was."""
    changes = dict(fields.get("notifications", {}))
    for name, needs in _SWITCHES.items():
        if changes.get(name):
            channels.require(*needs)
    if "muted" in changes:
        changes["muted"] = sorted(set(changes["muted"]))
    if "quiet_hours" in fields:
        hours = fields["quiet_hours"]
        for edge in ("start", "end"):
            changes[f"quiet_{edge}"] = time.fromisoformat(hours[edge]) if hours else None
    if changes:
        with transaction.atomic():
            targets.lock_inbox(player.pk)
            Preferences.objects.update_or_create(player=player, defaults=changes)
            targets.follow_profile(player.pk)
