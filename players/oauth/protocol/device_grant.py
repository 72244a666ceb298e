"""The device's side of RFC 8628. `device_approvals` is the player's."""

from datetime import timedelta
from typing import Any

from authlib.oauth2 import rfc8628
from authlib.oauth2.rfc6749 import AccessDeniedError, InvalidClientError, InvalidGrantError
from authlib.oauth2.rfc6749.responses import JsonResponse
from django.conf import settings
from django.utils import timezone

from players.availability.locks import lock_player
from players.models import Token
from players.oauth import families
from players.oauth.models import DeviceRequest, DeviceState
from players.oauth.protocol.client import Client
from players.oauth.registration import lock_if_usable
from players.tokens.services import digest_of

INTERVAL_SECONDS = 5
_TOO_SOON = timedelta(seconds=INTERVAL_SECONDS - 1)  # The network can bring two polls closer.


class DeviceEndpoint(rfc8628.DeviceAuthorizationEndpoint[Client, Token]):
    EXPIRES_IN = 600
    INTERVAL = INTERVAL_SECONDS

    def get_verification_uri(self) -> str:
        return f"{settings.PUBLIC_URL}/device"

    def generate_user_code(self) -> str:
        code = super().generate_user_code()
        taken = DeviceRequest.objects.filter(user_code=code).exists()
        return self.generate_user_code() if taken else code

    def save_device_credential(
        self, client_id: str, scope: str | None, data: dict[str, Any]
    ) -> None:
        if not lock_if_usable(client_id):
            raise InvalidClientError
        DeviceRequest.objects.create(
            digest=digest_of(data["device_code"]),
            user_code=data["user_code"],
            app_id=client_id,
            scope=scope or "",
            expires_at=timezone.now() + timedelta(seconds=self.EXPIRES_IN),
        )


class DeviceGrant(rfc8628.DeviceCodeGrant[Client, Token, Any]):
    def query_device_credential(self, device_code: str) -> DeviceRequest | None:
        found = DeviceRequest.objects.filter(digest=digest_of(device_code))
        return found.select_related("approver").first()

    def validate_device_credential(self, credential: DeviceRequest) -> Token:
        now = timezone.now()
        if credential.expires_at <= now:
            raise rfc8628.ExpiredTokenError
        if credential.state == DeviceState.DENIED:
            raise AccessDeniedError
        if credential.approver:
            return credential.approver
        DeviceRequest.objects.filter(pk=credential.pk).update(polled_at=now)
        if credential.polled_at and now - credential.polled_at < _TOO_SOON:
            raise rfc8628.SlowDownError
        raise rfc8628.AuthorizationPendingError

    def create_token_response(self) -> JsonResponse:
        asked, player_id = self.request.credential, self.request.user.player_id
        lock_player(player_id)  # A concurrent poll then finds the request exchanged.
        approved = DeviceRequest.objects.filter(pk=asked.pk, state=DeviceState.APPROVED)
        if not approved.exists():
            raise InvalidGrantError("This device code has been used.")
        _, tokens = families.start(player_id, asked.app_id, asked.scope)
        approved.update(state=DeviceState.EXCHANGED)
        return JsonResponse(dict(tokens))
