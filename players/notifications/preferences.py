"""Quiet hours and each player's choice of push and email, as part of `/me`."""

from datetime import time
from typing import Any

from django.db import transaction

from players.models import Player
from players.notifications import channels, targets
from players.notifications.answers import PreferencesJson, QuietHoursJson
from players.notifications.models import PUSH_CHANNELS, Channel, Preferences

_SWITCHES = {"push": PUSH_CHANNELS, "email": (Channel.EMAIL,)}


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
            targets.sync_with_profile(player.pk)
