"""The server's own keys for FCM and Web Push, read from the settings."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import URLValidator, validate_domain_name, validate_email
from django.utils.http import urlsafe_base64_encode
from google.oauth2.service_account import Credentials
from py_vapid import Vapid

FCM_SCOPE = "https://www.googleapis.com/auth/firebase.messaging"
_PRIVATE_DOMAINS = (".internal", ".invalid", ".local", ".localdomain", ".localhost")


class Misconfigured(Exception):
    """Its message names the variable at fault."""


def usable(load: Callable[[], object]) -> bool:
    try:
        load()
    except Misconfigured:
        return False
    return True


def fcm_account() -> Credentials:
    return _fcm_account(settings.FCM_CREDENTIALS_FILE)


def vapid_signer() -> Vapid:
    return _vapid_signer(settings.VAPID_PRIVATE_KEY, settings.VAPID_SUBJECT)


def new_vapid_key() -> str:
    number = ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value
    return urlsafe_base64_encode(number.to_bytes(32))


def public_key(signer: Vapid) -> str:
    """What a browser passes as `applicationServerKey`."""
    point = signer.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


@cache
def _fcm_account(path: str) -> Credentials:
    name = "BLACKLADY_FCM_CREDENTIALS_FILE"
    if not path:
        raise Misconfigured(f"{name} is not set.")
    try:
        described = json.loads(Path(path).read_bytes())
        account: Credentials = Credentials.from_service_account_info(described, scopes=[FCM_SCOPE])
    except OSError as error:
        raise Misconfigured(f"{name} cannot be read: {error.strerror}: {path}") from error
    except (AttributeError, TypeError, ValueError) as error:
        raise Misconfigured(f"{name} is not a service account's JSON key: {path}") from error
    if not account.project_id:
        raise Misconfigured(f"{name} has no project_id: {path}")
    return account


@cache
def _vapid_signer(private_key: str, subject: str) -> Vapid:
    try:
        signer = Vapid.from_string(private_key.strip())
        is_p256 = isinstance(signer.private_key.curve, ec.SECP256R1)
    except (AttributeError, TypeError, ValueError):
        is_p256 = False
    if not is_p256:
        raise Misconfigured(
            "BLACKLADY_VAPID_PRIVATE_KEY must be a P-256 key in base64url. "
            "`blacklady vapid_key` makes one."
        )
    if not _is_public_contact(subject):
        raise Misconfigured(
            "BLACKLADY_VAPID_SUBJECT must be a way to reach you at a public domain, such as "
            "mailto:you@example.com or https://example.com/contact. Apple refuses any other."
        )
    signer.conf["no-strict"] = True  # The library's own check refuses a URL with a path.
    return signer


def _is_public_contact(subject: str) -> bool:
    scheme, _, address = subject.partition(":")
    try:
        if scheme == "mailto":
            validate_email(address)
            host = address.rpartition("@")[2]
        else:
            URLValidator(["https"])(subject)
            host = urlsplit(subject).hostname or ""
        validate_domain_name(host)
    except ValidationError:
        return False
    return not host.lower().endswith(_PRIVATE_DOMAINS)
