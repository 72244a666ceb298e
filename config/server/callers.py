"""Whose share of the web threads a request uses.

A caller is a player with all of their tokens, or that player's apps, or else an address, which in
IPv6 is a /64. A token is looked up before its request is queued, and remembered for
`REMEMBERED_SECONDS`. An unknown one counts as its address. Only a view grants access.
"""

import asyncio
import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from django.core.cache.backends.locmem import LocMemCache
from django.db import InterfaceError, OperationalError, close_old_connections

from config.core.api.bearer import bearer_token
from config.core.fair_threads import FairThreads
from config.core.rate_limits import subscriber
from config.server.asgi import Scope

REMEMBERED_SECONDS = 300
LOOK_UP_SECONDS = 1  # After this a request goes on as its address, and is not refused for it.


def token_of(scope: Scope) -> str | None:
    """The token that the view will read."""
    values = [value for name, value in scope["headers"] if name == b"authorization"]
    return bearer_token(b",".join(values).decode("latin-1"))


def address_of(scope: Scope) -> str:
    return subscriber(scope["client"][0]) if scope.get("client") else ""


class Callers:
    def __init__(self, find_holder: Callable[[str], str | None]) -> None:
        self._find_holder = find_holder
        # Its own thread, so that a new token does not wait behind its address's slow requests.
        self._thread = FairThreads("callers", 1)
        self._holders = LocMemCache(
            "callers", {"TIMEOUT": REMEMBERED_SECONDS, "OPTIONS": {"MAX_ENTRIES": 100_000}}
        )

    async def of(self, scope: Scope) -> str:
        if (token := token_of(scope)) is None:
            return address_of(scope)
        holder: str | None = self._holders.get(_key(token))
        if holder is None:
            with suppress(TimeoutError, InterfaceError, OperationalError):
                async with asyncio.timeout(LOOK_UP_SECONDS):
                    look_up = partial(self._look_up, token)
                    holder = await self._thread.run(address_of(scope), look_up)
        return holder or address_of(scope)

    def forget(self, scope: Scope) -> None:
        """For a token that has been refused, which must not use up its former holder's share."""
        if token := token_of(scope):
            self._holders.delete(_key(token))

    def _look_up(self, token: str) -> str | None:
        close_old_connections()
        if holder := self._find_holder(token):
            self._holders.set(_key(token), holder)
        return holder


def _key(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
