"""How many long polls and streams a player has open, across every web process.

Redis holds each player's waits with the time at which each was last refreshed. They expire, since
a process that is killed removes nothing.
"""

import asyncio
import threading
import time
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from celery.utils.functional import chunks
from django.conf import settings
from redis.client import Pipeline

from config.core import redis
from config.core.errors import Errors
from config.core.models import new_id

EXPIRY_SECONDS = 180
_PLAYERS_AT_ONCE = 100

_in_process: dict[str, set[str]] = defaultdict(set)
_lock = threading.Lock()


class OpenWait(NamedTuple):
    player_id: str
    id: str


def add(player_id: str) -> OpenWait:
    wait = OpenWait(player_id, new_id())
    with _lock:
        _in_process[player_id].add(wait.id)
        count = len(_in_process[player_id])
    if not settings.EMBEDDED:
        steps = redis.client().pipeline()
        steps.zremrangebyscore(_key(player_id), 0, time.time() - EXPIRY_SECONDS)
        _store(steps, player_id, [wait.id])
        steps.zcard(_key(player_id))
        count = (redis.attempt(steps.execute) or [0])[-1]
    if count > settings.OPEN_WAITS_PER_PLAYER and settings.RATE_LIMITS_ON:
        remove(wait)
        limit = settings.OPEN_WAITS_PER_PLAYER
        raise Errors.rate_limited("waits", limit=limit, wait=5)
    return wait


def remove(wait: OpenWait) -> None:
    with _lock:
        _in_process[wait.player_id].discard(wait.id)
        if not _in_process[wait.player_id]:
            del _in_process[wait.player_id]
    if not settings.EMBEDDED:
        redis.attempt(lambda: redis.client().zrem(_key(wait.player_id), wait.id))


def who_is_waiting(player_ids: Collection[str]) -> set[str]:
    if settings.EMBEDDED:
        return {player_id for player_id in player_ids if player_id in _in_process}
    steps = redis.client().pipeline(transaction=False)
    for player_id in player_ids:
        steps.exists(_key(player_id))
    found = redis.attempt(steps.execute) or ()
    return {player_id for player_id, exists in zip(player_ids, found, strict=False) if exists}


async def keep_fresh() -> None:
    while True:
        await asyncio.sleep(EXPIRY_SECONDS / 3)
        await asyncio.to_thread(refresh)


def refresh() -> None:
    """Put off the expiry of every wait that is open in this process."""
    for player_ids in chunks(iter(list(_in_process)), _PLAYERS_AT_ONCE):
        steps = redis.client().pipeline(transaction=False)
        with _lock:  # Held until Redis has answered, so that a removed wait is not stored again.
            for player_id in filter(_in_process.__contains__, player_ids):
                _store(steps, player_id, _in_process[player_id])
            redis.attempt(steps.execute)


def _store(steps: Pipeline, player_id: str, wait_ids: Collection[str]) -> None:
    steps.zadd(_key(player_id), dict.fromkeys(wait_ids, time.time()))
    steps.expire(_key(player_id), EXPIRY_SECONDS)


def _key(player_id: str) -> str:
    return redis.key(f"waits:{player_id}")
