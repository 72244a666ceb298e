"""How many requests one player has parked, across every web process."""

import asyncio
import threading
import time
from collections import defaultdict
from collections.abc import Collection, Iterable

from celery.utils.functional import chunks
from django.conf import settings
from redis.client import Pipeline

from config.core import redis
from config.core.errors import Errors

# A lease runs out by itself, since a killed process releases nothing.
LEASE_SECONDS = 180
_OWNERS_AT_ONCE = 100

_local: dict[str, set[str]] = defaultdict(set)
_local_lock = threading.Lock()


def acquire(owner: str, wait_id: str) -> None:
    if renew(owner, wait_id) > settings.OPEN_WAITS_PER_PLAYER and settings.RATE_LIMITS_ON:
        release(owner, wait_id)
        limit = settings.OPEN_WAITS_PER_PLAYER
        raise Errors.rate_limited("waits", limit=limit, wait=5)


def renew(owner: str, wait_id: str) -> int:
    """Take or extend a lease. Returns how many the owner now holds."""
    with _local_lock:
        _local[owner].add(wait_id)
        if settings.EMBEDDED:
            return len(_local[owner])
    steps = redis.client().pipeline()
    steps.zremrangebyscore(_key(owner), 0, time.time() - LEASE_SECONDS)
    _extend(steps, owner, [wait_id])
    steps.zcard(_key(owner))
    results = redis.attempt(steps.execute)
    return results[-1] if results else 0


def release(owner: str, wait_id: str) -> None:
    with _local_lock:
        _local[owner].discard(wait_id)
        if not _local[owner]:
            del _local[owner]
    if not settings.EMBEDDED:
        redis.attempt(lambda: redis.client().zrem(_key(owner), wait_id))


def holders(owners: Collection[str]) -> set[str]:
    """Which of these have a long poll or a stream open."""
    if settings.EMBEDDED:
        return {owner for owner in owners if owner in _local}
    steps = redis.client().pipeline(transaction=False)
    for owner in owners:
        steps.exists(_key(owner))
    found = redis.attempt(steps.execute) or [0] * len(owners)
    return {owner for owner, exists in zip(owners, found, strict=True) if exists}


async def keep_leases() -> None:
    while True:
        await asyncio.sleep(LEASE_SECONDS / 3)
        await asyncio.to_thread(renew_all)


def renew_all() -> None:
    """Extend every lease that this process holds."""
    with _local_lock:
        held = list(_local)
    for owners in chunks(iter(held), _OWNERS_AT_ONCE):
        steps = redis.client().pipeline(transaction=False)
        with _local_lock:  # Or a lease that has just been released would come back.
            for owner in filter(_local.__contains__, owners):
                _extend(steps, owner, _local[owner])
            redis.attempt(steps.execute)


def _extend(steps: Pipeline, owner: str, wait_ids: Iterable[str]) -> None:
    steps.zadd(_key(owner), dict.fromkeys(wait_ids, time.time()))
    steps.expire(_key(owner), LEASE_SECONDS)


def _key(owner: str) -> str:
    return redis.key(f"waits:{owner}")
