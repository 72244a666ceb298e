"""The authorization code (RFC 6749 section 4.1), always with PKCE (RFC 7636)."""

from datetime import timedelta
from typing import Any

from authlib.oauth2 import rfc7636
from authlib.oauth2.rfc6749 import AuthorizationCodeGrant, InvalidGrantError, OAuth2Request
from authlib.oauth2.rfc6749.responses import JsonResponse
from django.db.models import Q
from django.utils import timezone

from players.availability.locks import lock_player
from players.models import Token
from players.oauth import families
from players.oauth.models import AuthorizationCode
from players.oauth.protocol.client import AUTH_METHODS, Client
from players.tokens.services import digest_of

CODE_LIFETIME = timedelta(minutes=5)


class RequiredS256(rfc7636.CodeChallenge):
    SUPPORTED_CODE_CHALLENGE_METHOD = ["S256"]

    def is_code_challenge_required(self, request: OAuth2Request[Any, Any]) -> bool:
        return True


class CodeGrant(AuthorizationCodeGrant[Client, Token, Any]):
    """Its "user" is the token with which a player approves."""

    TOKEN_ENDPOINT_AUTH_METHODS = AUTH_METHODS

    def save_authorization_code(self, code: str, request: OAuth2Request[Client, Token]) -> None:
        AuthorizationCode.objects.create(
            digest=digest_of(code),
            app=request.client.app,
            approver=request.user,
            scope=request.scope or "",
            redirect_uri=request.payload.redirect_uri or "",
            code_challenge=request.payload.data["code_challenge"].strip(),
            expires_at=timezone.now() + CODE_LIFETIME,
        )

    def query_authorization_code(self, code: str, client: Client) -> AuthorizationCode | None:
        """Find a used code too. Reusing it revokes its tokens, but only with the right verifier."""
        found = AuthorizationCode.objects.filter(
            Q(expires_at__gt=timezone.now()) | ~Q(exchanged_for=""),
            digest=digest_of(code),
            app=client.app,
        ).select_related("approver")
        if seen := found.first():
            lock_player(seen.approver.player_id)  # A concurrent exchange then finds it used.
        return found.first()

    def create_token_response(self) -> JsonResponse:
        code: AuthorizationCode = self.request.authorization_code
        if code.exchanged_for:
            families.end(code.exchanged_for)
            raise InvalidGrantError("This code was used before, so its tokens are now revoked.")
        family, tokens = families.start(code.approver.player_id, code.app_id, code.scope)
        code.exchanged_for = family.pk
        code.save(update_fields=["exchanged_for"])
        return JsonResponse(dict(tokens))
