"""An issuer's discovery document, and the signing keys that it names, kept in this process."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urljoin

import requests
from jwt import PyJWK, PyJWKSet, PyJWTError

from config.core.errors import Errors
from config.core.slow_work import SlowWork
from players.identities.providers import is_safe_to_fetch, spellings_of

TIMEOUT_SECONDS = 3
FRESH_SECONDS = 600  # Keys older than this are fetched again, so a withdrawn one stops working.
STALE_SECONDS = 86_400  # While the issuer cannot be reached, keys are trusted for this long.
FETCHES_A_MINUTE = 6  # Anyone can cause a fetch, by naming an unknown key.
MAX_REDIRECTS = 3

# HMAC is left out: an issuer's keys are public, so anyone could sign with it.
ALGORITHMS = [f"{kind}{bits}" for kind in ("RS", "PS", "ES") for bits in (256, 384, 512)] + [
    "EdDSA"
]

FETCHING = SlowWork("sign-ins with a provider", each=8)

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Discovery:
    issuer: str
    document: dict[str, Any]

    def endpoint(self, name: str) -> str | None:
        url = self.document.get(f"{name}_endpoint")
        return url if is_safe_to_fetch(url, named_by=self.issuer) else None

    def supports(self, kind: str, value: str) -> bool:
        listed = self.document.get(f"{kind}_supported")
        return isinstance(listed, list) and value in listed


@dataclass
class _KeyRing:
    discovery: Discovery | None = None
    keys: list[PyJWK] = field(default_factory=list)
    fetched_at: float = 0
    attempts: list[float] = field(default_factory=list)
    lock: threading.Lock = field(default_factory=threading.Lock)

    def find(self, key_id: str | None, algorithm: str, max_age: float) -> PyJWK | None:
        """A token need not name its key if there is only one."""
        keys = self.keys if self.age < max_age else []
        keys = [key for key in keys if key.algorithm_name == algorithm]
        if key_id is None and len(keys) == 1:
            return keys[0]
        return next((key for key in keys if key.key_id == key_id), None)

    @property
    def age(self) -> float:
        return time.time() - self.fetched_at

    def refresh_unless(self, issuer: str, will_do: Callable[[], object]) -> None:
        if not will_do() and self.may_fetch():
            FETCHING.enter()
            with self.lock:
                if not will_do() and self.may_fetch():
                    self.refresh(issuer)

    def may_fetch(self) -> bool:
        return sum(time.time() - at < 60 for at in self.attempts) < FETCHES_A_MINUTE

    def refresh(self, issuer: str) -> None:
        self.attempts = [*self.attempts, time.time()][-FETCHES_A_MINUTE:]
        try:
            self.discovery, self.keys = _fetch_keys(issuer)
            self.fetched_at = time.time()
        except (requests.RequestException, PyJWTError, ValueError) as error:
            logger.warning("The keys of %s could not be fetched: %s", issuer, error)

    @property
    def is_current(self) -> bool:
        return self.fetched_at >= max(self.attempts, default=0)


_rings: dict[str, _KeyRing] = {}


def signing_key(issuer: str, key_id: str | None, algorithm: str) -> PyJWK | None:
    """An unknown id is looked up at once, since issuers rotate their keys without notice."""
    ring = _rings.setdefault(issuer, _KeyRing())
    ring.refresh_unless(issuer, lambda: ring.find(key_id, algorithm, FRESH_SECONDS))
    key = ring.find(key_id, algorithm, STALE_SECONDS)
    if key is None and not ring.is_current:
        raise Errors.unavailable("provider")
    return key


def discovery_of(issuer: str) -> Discovery:
    ring = _rings.setdefault(issuer, _KeyRing())
    ring.refresh_unless(issuer, lambda: ring.age < FRESH_SECONDS)
    if ring.discovery is None or ring.age >= STALE_SECONDS:
        raise Errors.unavailable("discovery")
    return ring.discovery


def _fetch_keys(issuer: str) -> tuple[Discovery, list[PyJWK]]:
    discovery = _get(f"{issuer.rstrip('/')}/.well-known/openid-configuration")
    if discovery.get("issuer") not in spellings_of(issuer):
        raise ValueError(f"Its discovery document is that of {discovery.get('issuer')!r}.")
    if not is_safe_to_fetch(discovery.get("jwks_uri"), named_by=issuer):
        raise ValueError("Its `jwks_uri` is missing, or is not https.")
    return Discovery(issuer, discovery), _signing_keys(_get(discovery["jwks_uri"]).get("keys"))


def _signing_keys(published: object) -> list[PyJWK]:
    """One for each algorithm that a key may serve: `alg` is optional (RFC 7517 section 4.4).

    PyJWT would guess one algorithm for such a key. It drops those that do not fit the key's type.
    """
    readings = [
        key | {"alg": algorithm}
        for key in (published if isinstance(published, list) else [])
        if isinstance(key, dict) and key.get("use") in ("sig", None)
        for algorithm in ALGORITHMS
        if key.get("alg") in (algorithm, None)
    ]
    return PyJWKSet(readings).keys


def _get(url: str) -> dict[str, Any]:
    answer = _follow(url)
    document = answer.json() if answer.status_code == requests.codes.ok else None
    if not isinstance(document, dict):
        raise ValueError(f"{url} answered HTTP {answer.status_code}, with no JSON object.")
    return document


def _follow(url: str) -> requests.Response:
    """The operator chose the issuer, so the guard on players' addresses does not apply."""
    for _ in range(1 + MAX_REDIRECTS):
        answer = requests.get(url, timeout=TIMEOUT_SECONDS, allow_redirects=False)
        if not answer.is_redirect:
            return answer
        target = urljoin(url, answer.headers["Location"])
        if not is_safe_to_fetch(target, named_by=url):
            raise ValueError(f"{url} redirects to {target!r}, which is not https.")
        url = target
    raise ValueError(f"It redirects more than {MAX_REDIRECTS} times.")
