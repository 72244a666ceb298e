"""The issuers that the operator trusts, from `BLACKLADY_SIGN_IN_PROVIDERS`."""

import json
import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

from players.identities.apple_key import AppleKey

MAX_PROVIDER_LENGTH = 30

_KEY_PARTS = ("team_id", "key_id", "key_file")
_SITE_PARTS = ("site_client_id", "site_client_secret")
_APPLE, _GOOGLE = "https://appleid.apple.com", "https://accounts.google.com"
_KNOWN_ISSUERS = {"apple": _APPLE, "google": _GOOGLE}
# Google writes its name with or without the scheme. Apple's discovery address has redirected to a
# second host, whose document named that host as the issuer.
_OTHER_SPELLINGS = {_APPLE: ["https://account.apple.com"], _GOOGLE: ["accounts.google.com"]}


@dataclass(frozen=True)
class Provider:
    name: str
    issuer: str
    audiences: tuple[str, ...]
    key: AppleKey | None
    site_client_id: str  # Empty if it is set up only for apps.
    site_client_secret: str = field(repr=False)

    @property
    def is_apple(self) -> bool:
        return self.name == "apple" or self.issuer == _APPLE

    @property
    def is_google(self) -> bool:
        return self.name == "google" or self.issuer == _GOOGLE


def providers() -> dict[str, Provider]:
    return {
        name: _provider(name, entry)
        for name, entry in settings.SIGN_IN_PROVIDERS.items()
        if not fault_in_setting(name, entry)
    }


def site_providers() -> dict[str, Provider]:
    return {name: each for name, each in providers().items() if each.site_client_id}


def _provider(name: str, entry: dict[str, Any]) -> Provider:
    key = AppleKey(*(entry[part] for part in _KEY_PARTS)) if "key_file" in entry else None
    issuer = entry.get("issuer") or _KNOWN_ISSUERS[name]
    client_id, secret = (entry.get(part, "") for part in _SITE_PARTS)
    audiences = tuple(filter(None, [*entry.get("audiences", []), client_id]))
    return Provider(name, issuer, audiences, key, client_id, secret)


def spellings_of(issuer: str) -> list[str]:
    return [issuer, *_OTHER_SPELLINGS.get(issuer, [])]


def is_safe_to_fetch(url: object, named_by: str = "") -> bool:
    """Require HTTPS or loopback, as whoever altered the keys in transit could sign in as anyone.

    `named_by` is the address that led here. One on https may not lead to plain HTTP at all.
    """
    try:
        parts = urlsplit(url if isinstance(url, str) else "")
    except ValueError:
        return False
    if parts.scheme == "http" and urlsplit(named_by).scheme != "https":
        return parts.hostname in ("localhost", "127.0.0.1", "::1")
    return parts.scheme == "https" and bool(parts.hostname)


def fault_in_setting(name: str, entry: object) -> str | None:
    if not re.fullmatch(rf"[a-z0-9_-]{{1,{MAX_PROVIDER_LENGTH}}}", name):
        return f"must be up to {MAX_PROVIDER_LENGTH} small letters, digits, hyphens or underscores"
    parts = ("issuer", "audiences", *_SITE_PARTS, *_KEY_PARTS)
    if not isinstance(entry, dict) or entry.keys() - parts:
        return f"must be an object with only these parts: {', '.join(map(json.dumps, parts))}"
    audiences, site = entry.get("audiences", []), entry.keys() & _SITE_PARTS
    if not (isinstance(audiences, list) and all(map(_is_text, audiences)) and (audiences or site)):
        return 'needs "audiences": a list of your apps\' client ids, or else a "site_client_id"'
    if not is_safe_to_fetch(entry.get("issuer") or _KNOWN_ISSUERS.get(name)):
        return 'needs an "issuer" that starts with https://, or http:// on loopback'
    key = [entry[part] for part in _KEY_PARTS if part in entry]
    if key and sum(map(_is_text, key)) < len(_KEY_PARTS):
        return 'needs all of "team_id", "key_id" and "key_file", or none'
    if key and not _provider(name, entry).is_apple:
        return 'is not Apple, so it takes no "team_id", "key_id" or "key_file"'
    return _fault_in_site_parts(name, entry) if site else None


def _fault_in_site_parts(name: str, entry: dict[str, Any]) -> str | None:
    if not _is_text(entry.get("site_client_id")):
        return 'needs a "site_client_id": the client id that the provider gave the site'
    provider = _provider(name, entry)
    if "site_client_secret" not in entry:
        return 'is Google, so it needs a "site_client_secret"' if provider.is_google else None
    if provider.is_apple:
        return 'is Apple, so it takes no "site_client_secret"'
    return None if _is_text(provider.site_client_secret) else 'needs text as "site_client_secret"'


def _is_text(value: object) -> bool:
    return bool(value) and isinstance(value, str)
