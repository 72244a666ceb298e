"""What players have allowed apps to do."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Prefetch, QuerySet

from config.core.problems import Conflict, NotFound
from players.api.guards import holder_of, require_full_token
from players.models import Grant, Player, Scope, Token
from players.oauth.models import AuthorizationCode, DeviceRequest
from players.oauth.registration import hold_if_usable
from players.tokens.services import revoke_tokens

APP_SCOPES = (Scope.READ.value, Scope.PLAY.value, Scope.NOTIFY.value, Scope.SOCIAL.value)
MAX_GRANTS = 20


def grants_of(player: Player) -> QuerySet[Grant]:
    tokens = Prefetch("tokens", Token.objects.select_related("family"))
    return player.grants.select_related("app__owner").prefetch_related(tokens, "targets")


@contextmanager
def approving(token: Token, app_id: str) -> Iterator[None]:
    """The transaction in which a player says yes to an app."""
    require_full_token(token)
    with holder_of(token) as player:
        if not hold_if_usable(app_id):
            raise NotFound("This app has been deleted or disabled.")
        if not has_room_for(player, app_id):
            raise Conflict("too_many_grants", f"You may allow {MAX_GRANTS} apps. Revoke one first.")
        yield


def has_room_for(player: Player, app_id: str) -> bool:
    return player.grants.exclude(app=app_id).count() < MAX_GRANTS


def revoke_grant(token: Token, app_id: str) -> None:
    """Also any approval that the app has yet to exchange, which would bring the grant back."""
    with holder_of(token) as player:
        theirs = {"app": app_id, "approver__player": player}
        codes, _ = AuthorizationCode.objects.filter(exchanged_for="", **theirs).delete()
        devices, _ = DeviceRequest.objects.filter(**theirs).delete()
        tokens = player.tokens.filter(grant__app=app_id)
        if not (tokens.exists() or codes or devices):
            raise NotFound("You have not allowed such an app.")
        revoke_tokens(tokens)
