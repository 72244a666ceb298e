"""The player's side of the device grant."""

import unicodedata

from django.db.models import Q, QuerySet
from django.utils import timezone

from config.core.errors import Errors
from players.models import Token
from players.oauth.grants import approving
from players.oauth.models import DeviceRequest, DeviceState


def pending_request(user_code: str) -> DeviceRequest:
    return _one(_live(user_code).filter(state=DeviceState.PENDING))


def approve(token: Token, user_code: str) -> DeviceRequest:
    """Repeating it as the same player has no further effect."""
    open_to_them = Q(state=DeviceState.PENDING) | Q(approver__player=token.player_id)
    asked = _one(_live(user_code).filter(open_to_them))
    with approving(token, asked.app_id):
        pending = _live(user_code).filter(state=DeviceState.PENDING)
        pending.update(state=DeviceState.APPROVED, approver=token)
        return _one(_live(user_code).filter(approver__player=token.player_id))


def deny(user_code: str) -> None:
    if not _live(user_code).filter(approver=None).update(state=DeviceState.DENIED):
        raise Errors.not_found("device_code")


def _live(typed: str) -> QuerySet[DeviceRequest]:
    """Case, spaces and hyphens do not matter."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
    return DeviceRequest.objects.filter(
        user_code=f"{letters[:4]}-{letters[4:]}", expires_at__gt=timezone.now()
    )


def _one(found: QuerySet[DeviceRequest]) -> DeviceRequest:
    asked = found.select_related("app__owner").first()
    if asked is None:
        raise Errors.not_found("device_code")
    return asked
