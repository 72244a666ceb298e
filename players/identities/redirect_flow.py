"""Getting an ID token for the site, by sending the browser to the provider and back.

The server stores nothing. The browser keeps a nonce, and the state is made from it. What the
provider sends back reaches the browser sealed, and opens only for that nonce, so no address that
the browser's history or a log may keep is of use to anyone.
"""

import json
import secrets
from collections.abc import Mapping
from typing import TypedDict

from authlib.common.urls import add_params_to_uri
from authlib.oauth2.rfc7636 import create_s256_code_challenge
from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.utils.crypto import constant_time_compare, salted_hmac

from config.core.errors import Errors
from players.identities import code_exchange, keys
from players.identities.id_tokens import IdToken, Proof, verify
from players.identities.providers import Provider
from players.tokens.sealing import cipher_for
from players.tokens.services import digest_of

ANSWER_SECONDS = 600
_CANCELLED = ("access_denied", "user_cancelled_authorize")  # The second is Apple's.
_MAX_ERROR_LENGTH = 60


class _Answer(TypedDict, total=False):
    state: str
    error: str
    id_token: str
    code: str  # Only Apple's.


def redirect_uri(provider: Provider) -> str:
    """One for each provider, so that none can be sent another's code (RFC 9700 section 4.4.2)."""
    return f"{settings.PUBLIC_URL}/sign-in/{provider.name}"


def begin(provider: Provider, reauthenticate: bool) -> tuple[str, str]:
    """Where to send the browser, and the nonce that it must keep."""
    discovery, nonce = keys.discovery_of(provider.issuer), secrets.token_urlsafe(32)
    state = _state(provider, nonce)
    asked = {
        "client_id": provider.site_client_id,
        "redirect_uri": redirect_uri(provider),
        "state": state,
        "nonce": digest_of(nonce),
    }
    if provider.is_apple:
        # Its code is kept for `apple_tokens`, so the ID token must come beside it.
        asked |= {"response_type": "code id_token", "response_mode": "form_post"}
    else:
        asked |= {
            "response_type": "code",
            "scope": "openid",
            "code_challenge": create_s256_code_challenge(_verifier(state)),
            "code_challenge_method": "S256",
        }
        if discovery.supports("response_modes", "form_post"):
            asked["response_mode"] = "form_post"
        if provider.is_google:  # It wants a second scope, and has no `prompt=login`.
            asked |= {"scope": "openid profile", "prompt": "select_account"}
        elif reauthenticate:
            asked["prompt"] = "login"
    if not (endpoint := discovery.endpoint("authorization")):
        raise Errors.provider_failed("no_endpoint")
    return add_params_to_uri(endpoint, list(asked.items())), nonce


def seal_answer(provider: Provider, sent: Mapping[str, str]) -> str:
    """`sent` came to the redirect URI, from the provider or from anyone else."""
    state, code = sent.get("state", ""), sent.get("code", "")
    answer: _Answer = {"state": digest_of(state)}
    if "error" in sent or not code:
        answer["error"] = sent.get("error") or "no_code"
    elif provider.is_apple:
        answer |= {"id_token": sent.get("id_token", ""), "code": code}
    else:
        try:
            answer["id_token"] = code_exchange.id_token_for(
                provider, code, redirect_uri(provider), _verifier(state)
            )
        except code_exchange.Failed as failure:
            answer["error"] = str(failure)
    if "error" in answer:
        answer["error"] = answer["error"][:_MAX_ERROR_LENGTH]
    return _cipher().encrypt(json.dumps(answer).encode()).decode()


def open_answer(provider: Provider, sealed: str, nonce: str) -> Proof:
    """The token is verified, but not spent."""
    try:
        answer: _Answer = json.loads(_cipher().decrypt(sealed.encode(), ANSWER_SECONDS))
    except InvalidToken:
        raise Errors.invalid_credentials("answer_expired") from None
    if not constant_time_compare(answer["state"], digest_of(_state(provider, nonce))):
        raise Errors.invalid_credentials("answer_state")
    if error := answer.get("error"):
        if error in _CANCELLED:
            raise Errors.sign_in_cancelled()
        raise Errors.provider_failed("refused", error=error)
    code = answer.get("code", "")
    uri = redirect_uri(provider) if code else ""
    return verify(IdToken(provider, answer["id_token"], nonce, code, uri))


def _state(provider: Provider, nonce: str) -> str:
    return digest_of(f"state {provider.name} {nonce}")


def _verifier(state: str) -> str:
    return salted_hmac("provider's PKCE", state, algorithm="sha256").hexdigest()


def _cipher() -> Fernet:
    return cipher_for("provider's answers")
