from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from config.core.tasks import task
from players.availability.locks import lock_player
from players.models import Token
from players.oauth.families import IDLE_LIFETIME
from players.oauth.models import AuthorizationCode, DeviceRequest
from players.tokens.services import revoke_tokens

# Long enough for a device to be told that its code has expired, and not that it is unknown.
_KEPT_AFTER_EXPIRY = timedelta(hours=1)


@task("upkeep.prune_apps", every=timedelta(minutes=15))
def prune_apps() -> None:
    now = timezone.now()
    for model in (AuthorizationCode, DeviceRequest):
        model.objects.filter(expires_at__lt=now - _KEPT_AFTER_EXPIRY).delete()
    idle = Token.objects.filter(family__refreshed_at__lte=now - IDLE_LIFETIME)
    for player_id in set(idle.values_list("player", flat=True)):
        with transaction.atomic():
            lock_player(player_id)
            revoke_tokens(idle.filter(player=player_id))
