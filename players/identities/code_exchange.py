"""Exchanging a provider's code for an ID token (OpenID Connect Core, 3.1.3)."""

import logging
from urllib.parse import quote_plus

import requests

from config.core.problems import Unavailable
from players.identities import keys
from players.identities.providers import Provider

TIMEOUT_SECONDS = 5

logger = logging.getLogger(__name__)


class Failed(Exception):
    """The provider's `error`, or a word for what else went wrong."""


def id_token_for(provider: Provider, code: str, redirect_uri: str, verifier: str) -> str:
    keys.FETCHING.enter()  # Before anything is sent, as a code works once.
    fields = {
        "grant_type": "authorization_code",
        "code": code,
        "redirect_uri": redirect_uri,
        "code_verifier": verifier,
    }
    try:
        answer = _post(provider, fields)
    except (requests.RequestException, Unavailable):
        error = "unreachable"
    else:
        if id_token := text_in(answer, "id_token"):
            return id_token
        error = text_in(answer, "error") or f"HTTP {answer.status_code}"
    logger.warning("%s gave no ID token for a code: %.60r", provider.issuer, error)
    raise Failed(error)


def text_in(answer: requests.Response, name: str) -> str:
    """A string in a JSON answer, or an empty one."""
    try:
        value = answer.json()[name]
    except (KeyError, TypeError, ValueError):
        return ""
    return value if isinstance(value, str) else ""


def _post(provider: Provider, fields: dict[str, str]) -> requests.Response:
    discovery = keys.discovery_of(provider.issuer)
    if not (endpoint := discovery.endpoint("token")):
        raise Failed("no_token_endpoint")
    client_id, secret, basic = provider.site_client_id, provider.site_client_secret, None
    methods = "token_endpoint_auth_methods"
    if not secret:
        fields = fields | {"client_id": client_id}
    elif discovery.supports(methods, "client_secret_post") and not discovery.supports(
        methods, "client_secret_basic"
    ):
        fields = fields | {"client_id": client_id, "client_secret": secret}
    else:
        basic = quote_plus(client_id), quote_plus(secret)  # RFC 6749 section 2.3.1
    return requests.post(
        endpoint, fields, auth=basic, timeout=TIMEOUT_SECONDS, allow_redirects=False
    )
