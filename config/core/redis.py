"""The Redis client. Redis only speeds things up, and nothing is lost while it is away."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from django.conf import settings
from kombu.exceptions import OperationalError as BrokerError
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

TIMEOUT_SECONDS = 0.25
REST_SECONDS = 1

logger = logging.getLogger(__name__)
_Result = TypeVar("_Result")
_resting_until = 0.0


@cache
def client() -> Redis:
    return Redis.from_url(
        settings.REDIS_URL,
        socket_timeout=TIMEOUT_SECONDS,
        socket_connect_timeout=TIMEOUT_SECONDS,
        retry=Retry(NoBackoff(), retries=0),
    )


def is_up() -> bool:
    return bool(attempt(client().ping))


def key(name: str) -> str:
    return f"{settings.REDIS_KEY_PREFIX}{name}"


def attempt(action: Callable[[], _Result]) -> _Result | None:
    """Run `action`, or return None if Redis fails or has just failed, so that nobody waits."""
    global _resting_until
    if time.monotonic() < _resting_until:
        return None
    try:
        return action()
    except (RedisError, BrokerError, OSError) as error:
        _resting_until = time.monotonic() + REST_SECONDS
        logger.warning("Redis is unavailable: %s", error)
        return None
