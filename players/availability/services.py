from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone

from config.core.errors import Errors
from players.hooks import on_availability_change
from players.models import FOREVER, Player
from players.tokens.services import end_waits, revoke_tokens


def change_availability(player: Player, **fields: Any) -> None:
    """Store `suspended_until`, `vacation_until` or `deleted_at`, then update the matches."""
    fields["availability_changed_at"] = timezone.now()
    for name, value in fields.items():
        setattr(player, name, value)
    player.save(update_fields=list(fields))
    end_waits(player.tokens.all())
    if player.is_suspended:
        revoke_tokens(player.tokens.exclude(grant=None))
    # If this fails, a task finds the player by `availability_changed_at` and finishes the work.
    transaction.on_commit(lambda: on_availability_change(player.pk), robust=True)


def require_not_suspended(player: Player) -> None:
    if player.is_suspended:
        until, reason = _end(player.suspended_until), player.suspension_reason
        raise Errors.suspended("for_a_time" if until else "for_good", until=until, reason=reason)


def require_not_muted(player: Player) -> None:
    if player.is_muted:
        until, reason = _end(player.muted_until), player.mute_reason
        raise Errors.muted("for_a_time" if until else "for_good", until=until, reason=reason)


def _end(until: datetime | None) -> datetime | None:
    return None if until == FOREVER else until
