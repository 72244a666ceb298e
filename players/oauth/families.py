"""An app's tokens: issuing them, rotating them, and noticing a stolen one.

A refresh token is `STEM.REST`. The stem finds the family, so a reused token is recognised
however old it is, with no row kept for it. Call these in a transaction.
"""

import hmac
import secrets
from datetime import timedelta
from typing import TypedDict

from authlib.oauth2.rfc6749 import InvalidGrantError
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from players.availability.locks import lock_player
from players.models import Token
from players.oauth.grants import has_room_for
from players.oauth.models import Family
from players.oauth.registration import lock_if_usable
from players.tokens.services import LAST_USE_PRECISION, digest_of, end_waits, revoke_tokens

ACCESS_LIFETIME = timedelta(hours=1)
IDLE_LIFETIME = timedelta(days=90)
# Two threads of an app may refresh together, so the previous token works for this long.
OVERLAP = timedelta(seconds=30)
MAX_FAMILIES = 20  # of one grant


class Tokens(TypedDict):
    token_type: str
    access_token: str
    expires_in: int
    refresh_token: str
    scope: str


def start(player_id: str, app_id: str, scope: str) -> tuple[Family, Tokens]:
    """Past `MAX_FAMILIES`, the family that has been idle longest is revoked."""
    player = lock_player(player_id)
    if not (
        player and player.is_active and lock_if_usable(app_id) and has_room_for(player, app_id)
    ):
        raise InvalidGrantError("This approval no longer holds.")
    grant, _ = player.grants.get_or_create(app_id=app_id)
    idle = grant.tokens.order_by("-family__refreshed_at")[MAX_FAMILIES - 1 :]
    revoke_tokens(Token.objects.filter(pk__in=[token.pk for token in idle]))
    stem = f"bl_refresh_{secrets.token_urlsafe(24)}"
    token = Token(player=player, grant=grant)
    family = Family(token=token, scope=scope, stem_digest=digest_of(stem), salt=secrets.token_hex())
    return family, _issue(family, f"{stem}.{secrets.token_urlsafe(32)}", scope)


def lock_family(refresh_token: str, app_id: str) -> Family | None:
    """The family that issued this token to this app, whether or not it is the latest."""
    found = Family.objects.filter(
        stem_digest=digest_of(_stem(refresh_token)),
        token__grant__app=app_id,
        refreshed_at__gt=timezone.now() - IDLE_LIFETIME,
    )
    player_id = found.values_list("token__player", flat=True).first()
    if player_id is None:
        return None
    lock_player(player_id)
    return found.select_related("token").select_for_update(of=("self", "token")).first()


def accepts(family: Family, refresh_token: str) -> bool:
    """The latest token, or the one before it while its answer may have been lost."""
    digest = digest_of(refresh_token)
    if digest != family.previous_digest:
        return digest == family.current_digest
    answer_was_used = family.token.last_used_at >= family.refreshed_at
    return not answer_was_used or timezone.now() - family.refreshed_at <= OVERLAP


def refresh(family: Family, refresh_token: str, scope: str) -> Tokens:
    """A repeat gets the same tokens, so it does not matter which answer the app keeps."""
    family.previous_digest = digest_of(refresh_token)
    successor = f"{_stem(refresh_token)}.{_derive(family, 'refresh', refresh_token)}"
    end_waits(Token.objects.filter(pk=family.pk))
    return _issue(family, successor, scope)


def end(token_id: str) -> None:
    revoke_tokens(Token.objects.filter(pk=token_id))


def _issue(family: Family, refresh_token: str, scope: str) -> Tokens:
    token, now = family.token, timezone.now()
    access_token = f"bl_{_derive(family, 'access', refresh_token)}"
    if digest_of(refresh_token) != family.current_digest:
        family.current_digest, family.refreshed_at = digest_of(refresh_token), now
        token.last_used_at = now - LAST_USE_PRECISION  # So that its first use is noted.
    token.digest, token.scopes = digest_of(access_token), scope.split()
    token.expires_at = now + ACCESS_LIFETIME
    token.save()
    family.save()
    return {
        "token_type": "Bearer",
        "access_token": access_token,
        "expires_in": int(ACCESS_LIFETIME.total_seconds()),
        "refresh_token": refresh_token,
        "scope": scope,
    }


def _derive(family: Family, purpose: str, refresh_token: str) -> str:
    """It takes both the app's secret and our salt, so neither side alone can work it out."""
    derived = hmac.digest(f"{purpose} {family.salt}".encode(), refresh_token.encode(), "sha256")
    return urlsafe_base64_encode(derived)


def _stem(refresh_token: str) -> str:
    return refresh_token.partition(".")[0]
