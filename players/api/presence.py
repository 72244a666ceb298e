"""Who is online: whoever has read something lately, or has a wait or a stream open.

Only reads are noted, and never in the database, so a move writes nothing for it.
"""

import time
from collections.abc import Collection

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache

from config.core import redis
from config.core.feeds import open_waits

ONLINE_SECONDS = 90
NOTE_EVERY_SECONDS = 30

_noted = LocMemCache("presence", {"TIMEOUT": ONLINE_SECONDS, "OPTIONS": {"MAX_ENTRIES": 100_000}})


def note(player_id: str) -> None:
    now = time.time()
    if now - _noted.get(player_id, 0) < NOTE_EVERY_SECONDS:
        return
    _noted.set(player_id, now)
    if not settings.EMBEDDED:
        redis.attempt(lambda: redis.client().set(_key(player_id), 1, ex=ONLINE_SECONDS))


def online(player_ids: Collection[str]) -> set[str]:
    return _seen_lately(player_ids) | open_waits.who_is_waiting(player_ids)


def _seen_lately(player_ids: Collection[str]) -> set[str]:
    if settings.EMBEDDED or not player_ids:
        return set(_noted.get_many(player_ids))
    marks = redis.attempt(lambda: redis.client().mget(map(_key, player_ids))) or ()
    return {player_id for player_id, mark in zip(player_ids, marks, strict=False) if mark}


def _key(player_id: str) -> str:
    return redis.key(f"online:{player_id}")
