"""`Idempotency-Key` for a write that begins, changes or ends a way to sign in.

Such a request has no player to keep its answer under, or spends the very proof that a repeat would
need. So it leaves a receipt, which is found and opened by the whole request: its key, its bearer
token and its body. None of those is stored. A request that differs in any of them is a new one.

The write calls `keep_receipt` in its transaction, as issuing a token does by itself. Call these
inside any limit on guessing, since finding a receipt confirms the password or code in the request.
"""

import json
from collections.abc import Callable
from typing import TypeVar

from django.db import IntegrityError
from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response

from config.core.problems import NotAuthenticated, Problem
from config.core.slow_work import safe_to_repeat
from players.api.endpoints import PlayerView
from players.api.idempotency import KEY_LIFETIME, MIN_SECRET_KEY_LENGTH, key_of
from players.models import Player, Receipt, Token
from players.tokens.receipts import Stub, wanting_receipt
from players.tokens.sealing import cipher_for, keyed_digest
from players.tokens.services import digest_of

# Not for a released operation whose body is optional: generated clients would take the key first.
SECRET_KEY_HEADER = OpenApiParameter(
    "Idempotency-Key",
    location="header",
    description=f"Random, secret, and at least {MIN_SECRET_KEY_LENGTH} characters. A repeat "
    "within 24 hours then succeeds as the first did. See the manual's clients.md.",
)

_Result = TypeVar("_Result")


def token_once(
    request: Request, issue: Callable[[], tuple[Player, str]], network: str = ""
) -> tuple[Player, str]:
    """A repeat gets the same token, until that is first used or is revoked.

    Give `network` where the request holds no secret but its key, which may be a poor one.
    """
    return _once(_stub_of(request, network), issue, _unused_token)


def done_once(request: Request, write: Callable[[], object]) -> None:
    """A repeat succeeds, and does nothing."""
    _once(_stub_of(request), lambda: write() or True, _read)


class DeleteEndsToken(PlayerView):
    """For a DELETE, under `done_once`, that revokes the token which its repeat carries."""

    def handle_exception(self, exc: Exception) -> Response:
        may_be_repeat = self.request.method == "DELETE" and isinstance(exc, NotAuthenticated)
        if may_be_repeat and (stub := _stub_of(self.request)) and _read(stub):
            return Response(status=204)
        return super().handle_exception(exc)


def _stub_of(request: Request, network: str = "") -> Stub | None:
    key = key_of(request)
    if len(key) < MIN_SECRET_KEY_LENGTH:
        return None
    body = "" if request.method == "DELETE" else json.dumps(request.data, sort_keys=True)
    bearer = request.META.get("HTTP_AUTHORIZATION", "")
    parts = (key, f"{request.method} {request.path}", bearer, body, network)
    return Stub(keyed_digest(*parts), cipher_for(*parts))


def _once(
    stub: Stub | None, act: Callable[[], _Result], recall: Callable[[Stub], _Result | None]
) -> _Result:
    if stub is None:
        return act()
    if earlier := recall(stub):
        return earlier
    try:
        with wanting_receipt(stub):
            return act()
    except (Problem, IntegrityError):
        # The first try may have been under way, and have taken the name or used the code since.
        if earlier := recall(stub):
            return earlier
        raise


def _read(stub: Stub) -> Receipt | None:
    receipt = Receipt.objects.filter(pk=stub.digest).first()
    if receipt and receipt.created_at < timezone.now() - KEY_LIFETIME:
        _discard(receipt)
        return None
    return receipt


def _unused_token(stub: Stub) -> tuple[Player, str] | None:
    if (receipt := _read(stub)) is None:
        return None
    secret = stub.cipher.decrypt(bytes(receipt.sealed)).decode()
    unused = Token.objects.filter(digest=digest_of(secret), never_used=True)
    if token := unused.select_related("player").first():
        return token.player, secret
    _discard(receipt)
    return None


def _discard(receipt: Receipt) -> None:
    """Make room for the request to run anew, but spare a receipt that a repeat has just left."""
    with safe_to_repeat():
        Receipt.objects.filter(pk=receipt.pk, sealed=receipt.sealed).delete()
