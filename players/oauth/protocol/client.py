import hmac
from dataclasses import dataclass

from authlib.oauth2.rfc6749 import ClientMixin

from players.models import App, Scope
from players.oauth.grants import APP_SCOPES
from players.oauth.redirects import without_loopback_port
from players.tokens.services import digest_of

AUTH_METHODS = ["client_secret_basic", "client_secret_post", "none"]


@dataclass(frozen=True)
class Client(ClientMixin):
    """An app, as Authlib asks about it."""

    app: App

    def get_client_id(self) -> str:
        return self.app.pk

    def get_allowed_scope(self, scope: str | None) -> str | None:
        asked = (scope or "").split() or [Scope.READ.value]
        if not set(asked) <= set(APP_SCOPES):
            return None
        return " ".join(each for each in APP_SCOPES if each in asked)

    def get_default_redirect_uri(self) -> str | None:
        registered: list[str] = self.app.redirect_uris
        return registered[0] if len(registered) == 1 else None

    def check_redirect_uri(self, redirect_uri: str) -> bool:
        registered = self.app.redirect_uris
        if self.app.is_confidential:  # Only a native app may vary its port, and it has no secret.
            return redirect_uri in registered
        return without_loopback_port(redirect_uri) in map(without_loopback_port, registered)

    def check_client_secret(self, client_secret: str) -> bool:
        return hmac.compare_digest(digest_of(client_secret), self.app.secret_digest)

    def check_endpoint_auth_method(self, method: str, endpoint: str) -> bool:
        return (method != "none") == self.app.is_confidential

    def check_response_type(self, response_type: str) -> bool:
        return response_type == "code"

    def check_grant_type(self, grant_type: str) -> bool:
        return True  # Any that the server has.
