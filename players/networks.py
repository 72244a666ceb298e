"""The network that a player calls from, so that queues can take turns between networks.

Only a keyed hash of it is kept, and only for a day. It decides nothing but the order of work.
"""

from contextlib import suppress
from datetime import timedelta

from django.db import DatabaseError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from config.core.rate_limits import client_address
from config.core.slow_work import safe_to_repeat
from players.models import Player

NOTED_EVERY = timedelta(hours=1)
KEPT_FOR = timedelta(days=1)


def note(player: Player, request: HttpRequest) -> None:
    now = timezone.now()
    if player.network_noted_at and now - player.network_noted_at < NOTED_EVERY:
        return
    network = salted_hmac("network", client_address(request), algorithm="sha256").hexdigest()[:16]
    # A failure is ignored, so that reads go on when the disk is full.
    with suppress(DatabaseError), transaction.atomic(), safe_to_repeat():
        theirs = Player.objects.filter(pk=player.pk, deleted_at=None)
        _unlocked(theirs).update(network=network, network_noted_at=now)
    player.network, player.network_noted_at = network, now


def forget_some(most: int) -> int:
    """How many were forgotten."""
    old = Player.objects.filter(network_noted_at__lt=timezone.now() - KEPT_FOR)
    with transaction.atomic():
        return _unlocked(old, most).update(network="", network_noted_at=None)


def _unlocked(players: QuerySet[Player], most: int = 1) -> QuerySet[Player]:
    """Nothing here is worth waiting for a player's lock."""
    free = players.select_for_update(no_key=True, skip_locked=True)
    return Player.objects.filter(pk__in=free.values("pk")[:most])
