"""Keeping Apple's token for an identity, and revoking it when the identity goes.

The App Store requires this of an app that deletes accounts. A request only stores what is due, so
neither a sign-in nor a deletion waits for Apple, or fails with it.
"""

import logging
from datetime import timedelta

import requests
from django.db.models import Case, QuerySet, Value, When
from django.db.models.functions import Coalesce
from django.utils import timezone

from config.core.tasks import Task
from players.identities.apple_key import UnusableKey
from players.identities.code_exchange import text_in
from players.identities.id_tokens import Proof
from players.identities.models import AppleToken, Identity
from players.identities.providers import providers

CALL_APPLE: Task[[]] = Task("deliveries.call_apple")
TIMEOUT_SECONDS = 5
CALLS_A_RUN = 20
FIRST_RETRY = timedelta(seconds=20)  # A code lasts only five minutes.
LONGEST_RETRY = timedelta(hours=1)
MAX_ATTEMPTS = 730  # About 30 days.

logger = logging.getLogger(__name__)


class _Refused(Exception):
    """Apple's `error`, or else the HTTP status."""


def keep_code(identity: Identity, proof: Proof) -> None:
    """Store Apple's code for a worker to exchange. The player must be locked."""
    if proof.token.authorization_code and proof.provider.key:
        identity.apple_tokens.create(
            issuer=identity.issuer,
            client_id=proof.client_id,
            code=proof.token.authorization_code,
            redirect_uri=proof.token.redirect_uri,
        )
        CALL_APPLE.enqueue()


def revoke_later(identities: QuerySet[Identity]) -> None:
    """A token that is already due keeps its `due_at`, so two workers cannot send one code."""
    tokens = AppleToken.objects.filter(identity__in=identities)
    if tokens.update(identity=None, due_at=Coalesce("due_at", Value(timezone.now()))):
        CALL_APPLE.enqueue()


def make_due_calls() -> None:
    for _ in range(CALLS_A_RUN):
        if (token := _claim_next()) is None:
            return
        try:
            if token.code:
                _exchange(token)
            else:
                _revoke(token)
        except (requests.RequestException, UnusableKey, _Refused) as error:
            is_dead = str(error) == "invalid_grant" or token.attempts + 1 >= MAX_ATTEMPTS
            outcome = "is given up" if is_dead else "will be tried again"
            logger.warning("%s %s: %s", token, outcome, error)
            if is_dead:
                token.delete()
            if isinstance(error, requests.RequestException):
                return  # Apple is down. Stopping holds the thread for only one timeout.


def _claim_next() -> AppleToken | None:
    """Claim a token by setting the time of its retry, so that it is retried after a crash too."""
    now = timezone.now()
    due = AppleToken.objects.filter(due_at__lte=now)
    while token := due.order_by("attempts", "pk").first():
        retry_at = now + min(FIRST_RETRY * 2 ** min(token.attempts, 10), LONGEST_RETRY)
        unchanged = due.filter(pk=token.pk, code=token.code)
        if unchanged.update(due_at=retry_at, attempts=token.attempts + 1):
            return token
    return None


def _exchange(token: AppleToken) -> None:
    sent = {"code": token.code, "redirect_uri": token.redirect_uri or None}
    answer = _post(token, "token", grant_type="authorization_code", **sent)
    if not (refresh_token := text_in(answer, "refresh_token")):
        raise _Refused("The answer has no refresh token.")
    # In one statement, as the identity may be deleted at the same moment.
    if_unlinked = Case(When(identity=None, then=Value(timezone.now())))
    AppleToken.objects.filter(pk=token.pk).update(
        code="", redirect_uri="", refresh_token=refresh_token, attempts=0, due_at=if_unlinked
    )
    # Revoking one token ends the player's consent to that app, so the newest is enough.
    AppleToken.objects.filter(
        identity=token.identity_id, client_id=token.client_id, due_at=None, pk__lt=token.pk
    ).delete()


def _revoke(token: AppleToken) -> None:
    _post(token, "revoke", token=token.refresh_token, token_type_hint="refresh_token")
    token.delete()


def _post(stored: AppleToken, endpoint: str, **fields: str | None) -> requests.Response:
    keys = [each.key for each in providers().values() if each.issuer == stored.issuer and each.key]
    if not keys:
        raise UnusableKey("BLACKLADY_SIGN_IN_PROVIDERS has no key for Apple.")
    secret = keys[0].client_secret(stored.issuer, stored.client_id)
    answer = requests.post(
        f"{stored.issuer.rstrip('/')}/auth/{endpoint}",
        {"client_id": stored.client_id, "client_secret": secret, **fields},
        timeout=TIMEOUT_SECONDS,
        allow_redirects=False,
    )
    if answer.status_code != requests.codes.ok:
        raise _Refused(text_in(answer, "error")[:60] or f"HTTP {answer.status_code}")
    return answer
