"""Refreshing (RFC 6749 section 6) and revoking (RFC 7009)."""

from dataclasses import dataclass
from typing import Any

from authlib.oauth2.rfc6749 import InvalidGrantError, OAuth2Request, RefreshTokenGrant
from authlib.oauth2.rfc6749.responses import JsonResponse
from authlib.oauth2.rfc7009 import RevocationEndpoint

from players.availability.locks import lock_player
from players.models import Token
from players.oauth import families
from players.oauth.models import Family
from players.oauth.protocol.client import AUTH_METHODS, Client
from players.tokens.services import digest_of


@dataclass(frozen=True)
class _Presented:
    """The family of a token that an app has sent, as Authlib asks about it."""

    family: Family

    def check_client(self, client: Client) -> bool:
        return True  # It was looked for among that app's only.

    def get_scope(self) -> str:
        return self.family.scope


class RefreshGrant(RefreshTokenGrant[Client, Token, Any]):
    TOKEN_ENDPOINT_AUTH_METHODS = AUTH_METHODS

    def authenticate_refresh_token(self, refresh_token: str) -> _Presented:
        family = families.lock_family(refresh_token, self.client.app.pk)
        if family is None:
            raise InvalidGrantError("This refresh token is unknown, expired or revoked.")
        if not families.accepts(family, refresh_token):
            families.end(family.pk)
            raise InvalidGrantError("This refresh token was used before, so the sign-in has ended.")
        return _Presented(family)

    def create_token_response(self) -> JsonResponse:
        family, asked = self.request.refresh_token.family, (self.request.scope or "").strip()
        scope = self.resolve_scope(asked or family.scope)
        tokens = families.refresh(family, self.request.form["refresh_token"], scope)
        return JsonResponse(dict(tokens))


class Revocation(RevocationEndpoint[Client, Token, Any]):
    """Either kind of token ends its whole family."""

    def search_token(self, request: OAuth2Request[Client, Token]) -> _Presented | None:
        secret, app = request.form["token"], request.client.app
        by_access = Family.objects.filter(token__digest=digest_of(secret), token__grant__app=app)
        family = by_access.select_related("token").first() or families.lock_family(secret, app.pk)
        return _Presented(family) if family else None

    def revoke_token(self, token: _Presented, request: OAuth2Request[Client, Token]) -> None:
        lock_player(token.family.token.player_id)
        families.end(token.family.pk)
