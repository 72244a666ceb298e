"""What players have allowed apps to do."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Prefetch, QuerySet

from config.core.errors import Errors
from players.api.guards import locked_player_of, require_full_token
from players.models import Grant, Player, Scope, Token
from players.oauth.models import AuthorizationCode, DeviceRequest
from players.oauth.registration import lock_if_usable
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
    with locked_player_of(token) as player:
        if not lock_if_usable(app_id):
            raise Errors.not_found("app")
        if not has_room_for(player, app_id):
            raise Errors.too_many_grants(limit=MAX_GRANTS)
        yield


def has_room_for(player: Player, app_id: str) -> bool:
    return player.grants.exclude(app=app_id).count() < MAX_GRANTS


def revoke_grant(token: Token, app_id: str) -> None:
    """Also delete approvals that the app has yet to exchange, which would restore the grant."""
    with locked_player_of(token) as player:
        theirs = {"app": app_id, "approver__player": player}
        codes, _ = AuthorizationCode.objects.filter(exchanged_for="", **theirs).delete()
        devices, _ = DeviceRequest.objects.filter(**theirs).delete()
        tokens = player.tokens.filter(grant__app=app_id)
        if not (tokens.exists() or codes or devices):
            raise Errors.not_found("grant")
        revoke_tokens(tokens)
