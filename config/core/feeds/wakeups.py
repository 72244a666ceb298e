"""Telling parked requests, in every web process, that a channel has moved.

Announcements travel by Redis, or in memory when embedded. One can be lost, so every
`RECHECK_SECONDS` each web process also compares all its channels with the database.

Redis has two channels for this. `wakeups` has each announcement's positions, as JSON. If it has a
change, that goes just before it on `changes`, in an `Envelope`.
"""

import asyncio
import logging
from collections.abc import Mapping
from concurrent.futures import Executor
from functools import partial

import orjson
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import close_old_connections, transaction
from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.client import PubSub

from config.core import redis
from config.core.feeds import audiences
from config.core.feeds.envelopes import Envelope
from config.core.feeds.sources import Change
from config.core.feeds.switchboard import switchboard
from config.core.feeds.topics import stored_positions

RECHECK_SECONDS = 3.0

logger = logging.getLogger(__name__)


def announce(positions: Mapping[str, int], change: Change | None = None) -> None:
    """Once the current transaction commits, wake whoever watches these channels."""
    transaction.on_commit(partial(_publish, positions, change))


def _publish(positions: Mapping[str, int], change: Change | None) -> None:
    if switchboard.loop is not None:
        switchboard.loop.call_soon_threadsafe(switchboard.hear, positions, change)
    if not settings.EMBEDDED:
        steps = redis.client().pipeline(transaction=False)
        if change:
            position, dumped = positions[change.channel], change.dump(change.value)
            envelope = Envelope.seal(change.channel, position, dumped)
            steps.publish(redis.key("changes"), envelope.to_message())
        steps.publish(redis.key("wakeups"), orjson.dumps(positions))
        redis.attempt(steps.execute)


async def relay_from_redis() -> None:
    """Pass every process's announcements to this one's switchboard, for as long as it runs."""
    client = Redis.from_url(settings.REDIS_URL, socket_timeout=None)
    while True:
        try:
            async with client.pubsub() as subscription:
                await _relay(subscription)
        except* (RedisError, OSError) as errors:
            switchboard.connected = False
            logger.warning("Wake-ups from Redis are interrupted: %r", errors.exceptions[0])
            await asyncio.sleep(redis.REST_SECONDS)


async def _relay(subscription: PubSub) -> None:
    """Fails if pings go unanswered, since a Redis that has vanished closes no connection."""
    loop = asyncio.get_running_loop()
    async with asyncio.timeout(RECHECK_SECONDS) as silence, asyncio.TaskGroup() as tasks:
        await subscription.subscribe(redis.key("changes"), redis.key("wakeups"))
        tasks.create_task(_ping(subscription))
        async for message in subscription.listen():
            if message["type"] == "message":
                _hear(message["channel"].decode(), message["data"])
            else:
                switchboard.connected = True
                silence.reschedule(loop.time() + RECHECK_SECONDS)


def _hear(redis_channel: str, message: bytes) -> None:
    try:
        if redis_channel == redis.key("wakeups"):
            switchboard.hear(orjson.loads(message))
        else:
            envelope = Envelope.from_message(message)
            switchboard.wake({envelope.channel: envelope.position}, envelope)
    except (AttributeError, TypeError, ValueError) as error:
        logger.warning("A message on %s is not an announcement: %r", redis_channel, error)


async def _ping(subscription: PubSub) -> None:
    while True:
        await asyncio.sleep(RECHECK_SECONDS / 3)
        await subscription.ping()


async def recheck(executor: Executor) -> None:
    """Catch lost announcements, and a restore, by asking the database. It runs no view."""
    loop = asyncio.get_running_loop()
    while True:
        await asyncio.sleep(RECHECK_SECONDS)
        switchboard.forget_old_news()
        if channels := switchboard.channels:
            # Taken before the query, so that a move made meanwhile does not look like a restore.
            heard = audiences.heard_positions()
            stored = await loop.run_in_executor(executor, _read_positions, channels)
            if any(stored.get(channel, head) < head for channel, head in heard.items()):
                audiences.start_over()
            switchboard.wake(stored)


def _read_positions(channels: list[str]) -> dict[str, int]:
    try:
        close_old_connections()
        return stored_positions(channels)
    except DatabaseError as error:
        logger.warning("Parked requests could not be rechecked: %s", error)
        return {}
