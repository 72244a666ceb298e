"""Adding and removing the places where a player's notifications go."""

import base64
import secrets
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from config.core.errors import Errors
from players.api.guards import locked_player_of
from players.models import Player, Token
from players.notifications.models import (
    PUSH_CHANNELS,
    Channel,
    Delivery,
    DeliveryStatus,
    Inbox,
    Preferences,
    Target,
)

MAX_WEBHOOKS = 5
MAX_DEVICES = 20


def webhooks_of(player: Player) -> QuerySet[Target]:
    return player.targets.filter(channel=Channel.WEBHOOK)


def devices_of(player: Player) -> QuerySet[Target]:
    return player.targets.filter(channel__in=PUSH_CHANNELS)


def visible_to(token: Token, among: QuerySet[Target]) -> QuerySet[Target]:
    """An app sees only its own targets. The player sees every app's too."""
    return among.filter(grant=token.grant_id) if token.grant_id else among


def add_webhook(token: Token, url: str, types: list[str] | None = None) -> Target:
    """The same URL again is the same webhook with a new secret, so a retry adds no second one."""
    secret = "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()
    chosen = sorted(set(types)) if types else None
    with locked_player_of(token) as player:
        lock_inbox(player.pk)
        own = webhooks_of(player).filter(grant=token.grant_id)  # Each app has its own allowance.
        if own.exclude(address=url).count() >= MAX_WEBHOOKS:
            raise Errors.too_many_webhooks(limit=MAX_WEBHOOKS)
        return _store(token, Channel.WEBHOOK, url, keys={"secret": secret}, types=chosen)


def add_device(
    token: Token,
    kind: str,
    address: str,
    keys: dict[str, str],
    name: str,
    localized: bool,
    is_fid: bool,
) -> Target:
    """A device serves whoever registered it last. Past the limit, the oldest is deleted."""
    with locked_player_of(token) as player:
        lock_inbox(player.pk)
        own = devices_of(player).filter(grant=token.grant_id)
        Target.objects.filter(channel=kind, address=address).exclude(pk__in=own).delete()
        if is_fid:  # The same app's token starts with its id, and would get each push again.
            own.filter(channel=kind, address__startswith=f"{address}:").delete()
        others = own.exclude(channel=kind, address=address).order_by("-created_at")
        for oldest in others[MAX_DEVICES - 1 :]:
            oldest.delete()
        fields = {"keys": keys, "name": name, "localized": localized, "is_fid": is_fid}
        return _store(token, kind, address, token=token, **fields)


def remove(among: QuerySet[Target], target_id: str) -> None:
    target = among.filter(pk=target_id).first()
    if target is None:
        raise Errors.not_found()
    drop(target)


@transaction.atomic
def drop(target: Target) -> None:
    lock_inbox(target.player_id)
    target.delete()
    update_target_flags(target.player_id)


@transaction.atomic
def drop_webhooks(player: Player) -> None:
    lock_inbox(player.pk)
    webhooks_of(player).delete()
    update_target_flags(player.pk)


@transaction.atomic
def sync_with_profile(player_id: str) -> None:
    """Apply the player's address, time zone and preferences to targets and waiting deliveries."""
    lock_inbox(player_id)
    player = Player.objects.get(pk=player_id)
    wants_email = player.email_verified_at and Preferences.of(player_id).email
    address = player.email if wants_email and not player.deleted_at else ""
    player.targets.filter(channel=Channel.EMAIL).exclude(address=address).delete()
    if address:
        player.targets.get_or_create(channel=Channel.EMAIL, address=address)
    update_target_flags(player_id)
    # Deliveries that were held back become due. The worker holds them again if it still must.
    now = timezone.now()
    Delivery.objects.filter(
        target__player=player, status=DeliveryStatus.PENDING, attempts=0, due_at__gt=now
    ).update(due_at=now)


@transaction.atomic
def update_target_flags(player_id: str) -> None:
    """Store on the inbox which kinds of target the player has, for `notify` to read."""
    lock_inbox(player_id)
    channels = set(Target.objects.filter(player=player_id).values_list("channel", flat=True))
    if not Preferences.of(player_id).push:
        channels -= set(PUSH_CHANNELS)
    Inbox.objects.filter(pk=player_id).update(
        has_instant_target=bool(channels - {Channel.EMAIL}),
        has_email_target=Channel.EMAIL in channels,
    )


def _store(maker: Token, channel: str, address: str, **fields: Any) -> Target:
    fresh = {"created_at": timezone.now(), "failing_since": None, "last_error": ""}
    target, _ = maker.player.targets.update_or_create(
        grant_id=maker.grant_id, channel=channel, address=address, defaults=fields | fresh
    )
    update_target_flags(maker.player_id)
    return target


def lock_inbox(player_id: str) -> None:
    """Whoever changes a player's targets takes this first."""
    Inbox.objects.select_for_update().filter(pk=player_id).first()
