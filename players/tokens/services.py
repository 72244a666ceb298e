"""Issuing, finding and revoking bearer tokens."""

import hashlib
import secrets
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from django.db import DatabaseError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from config.core.caps import Cap
from config.core.errors import Errors
from config.core.feeds.topics import Keys, Topic
from config.core.feeds.wakeups import announce
from config.core.rows import Lookup
from config.core.slow_work import safe_to_repeat
from players.models import FULL_SCOPES, Grant, Player, Token
from players.tokens.receipts import keep_receipt

LAST_USE_PRECISION = timedelta(hours=1)
TOKENS = Cap("tokens", 1000)  # An app's have caps of their own.

_BY_DIGEST = Lookup(Token.objects.filter(digest=""), related="player")


def issue_token(
    player: Player, name: str = "", scopes: Iterable[str] = FULL_SCOPES, is_personal: bool = False
) -> tuple[Token, str]:
    """For a locked player: the new token, and its secret, which can never be shown again."""
    TOKENS.require_room(player.tokens.filter(grant=None))
    return _new_token(player, name, scopes, is_personal)


def issue_token_on_signing_in(
    player: Player, name: str, scopes: Iterable[str]
) -> tuple[Token, str]:
    """At the cap it replaces the token idle longest, as a refusal would lock the player out."""
    own = player.tokens.filter(grant=None)
    if TOKENS.is_reached(own):
        revoke_tokens(own.filter(pk=own.earliest("last_used_at").pk))
    return _new_token(player, name, scopes)


def _new_token(
    player: Player, name: str, scopes: Iterable[str], is_personal: bool = False
) -> tuple[Token, str]:
    secret = f"bl_{secrets.token_urlsafe(32)}"
    has_receipt = keep_receipt(secret)
    token = Token.objects.create(
        player=player,
        digest=digest_of(secret),
        name=name,
        scopes=list(scopes),
        never_used=is_personal or has_receipt,
    )
    return token, secret


def find_token(secret: str) -> Token | None:
    """None if it is unknown. One that has expired is refused in the way that OAuth clients know."""
    token, now = next(iter(_BY_DIGEST(digest_of(secret))), None), timezone.now()
    if token is None:
        return None
    if token.expires_at and token.expires_at <= now:
        expired = Errors.not_authenticated("expired")
        expired.headers["WWW-Authenticate"] = 'Bearer error="invalid_token"'
        raise expired
    if token.never_used or now - token.last_used_at >= LAST_USE_PRECISION:
        # A failure is ignored, so that reads go on when the disk is full.
        with suppress(DatabaseError), transaction.atomic(), safe_to_repeat():
            Token.objects.filter(pk=token.pk).update(last_used_at=now, never_used=False)
    return token


def revoke_tokens(tokens: QuerySet[Token]) -> None:
    """An app that is left with no token loses its grant, and with that its webhooks."""
    end_waits(tokens)
    grants = list(tokens.exclude(grant=None).values_list("grant", flat=True))
    tokens.delete()
    Grant.objects.filter(pk__in=grants, tokens=None).delete()


def end_waits(tokens: QuerySet[Token]) -> None:
    """Have these tokens' open polls and streams authenticate again at once."""
    ids = list(tokens.values_list("pk", flat=True))
    # The position is the time of the commit, so that a wait begun later is left alone.
    transaction.on_commit(
        lambda: announce(dict.fromkeys(map(ACCESS.channel, ids), access_position()))
    )


def access_position() -> int:
    return time.time_ns() // 1000


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _with_access(token_ids: Keys) -> list[tuple[str, int]]:
    now = timezone.now()
    tokens = Token.objects.filter(pk__in=token_ids).exclude(
        Q(player__suspended_until__gt=now) | Q(expires_at__lte=now)
    )
    return [(token_id, 0) for token_id in tokens.values_list("pk", flat=True)]


ACCESS = Topic("token", _with_access)
