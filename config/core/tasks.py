"""Declaring and waking Celery tasks.

Work that is due lives in the database, and a message only says "look now". So every task is
safe to run twice, and a periodic one finds whatever a lost message left behind.

A task's name is `QUEUE.WHAT`, such as `bots.move`, and is written once: in `@task` if only beat
sends it, and otherwise in a `Task`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import cache, partial
from typing import Any, Generic, ParamSpec, cast

from celery import Celery, shared_task
from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction
from kombu import Queue

from config.core import broker, redis

_Params = ParamSpec("_Params")
_Work = Callable[_Params, None]

SCHEDULE: dict[str, timedelta] = {}
URGENT_BOTS_QUEUE = "bots.urgent"
EXPERT_BOTS_QUEUE = "bots.expert"
LONGEST_QUEUE = 200  # A queue this long needs no more "look now", and would only grow.
# These fail every sweep for as long as they last, so they are logged with no traceback.
DATABASE_OUTAGE = (InterfaceError, OperationalError)
TIME_LIMIT_SECONDS = 300
_BROKER_SILENCE_SECONDS = 3


@dataclass(frozen=True)
class Task(Generic[_Params]):
    """A task's name and the types of its arguments, for code that cannot import its body."""

    name: str
    queue: str | None = None  # In place of the one that its name begins with.

    def enqueue(self, *args: _Params.args, **kwargs: _Params.kwargs) -> None:
        """Send its message once the current transaction commits. A failure to send is ignored."""
        if kwargs:
            raise TypeError(f"{self.name} takes no keyword arguments: {', '.join(kwargs)}.")
        arguments = cast("tuple[str | int, ...]", args)
        transaction.on_commit(partial(send, self.name, *arguments, queue=self.queue))

    def enqueue_unless_backed_up(self, *args: _Params.args, **kwargs: _Params.kwargs) -> None:
        """For a task that asks for its own next run, and that any message in its queue does."""
        if (queue_length(self.name, self.queue) or 0) < LONGEST_QUEUE:
            self.enqueue(*args, **kwargs)

    def body(self, every: timedelta | None = None) -> Callable[[_Work[_Params]], _Work[_Params]]:
        """Like `task`, and mypy holds the function to these arguments."""
        return task(self.name, every=every)


def task(
    name: str, *, every: timedelta | None = None
) -> Callable[[_Work[_Params]], _Work[_Params]]:
    """Register a function in an app's `tasks.py`; with `every`, beat runs it periodically."""

    def register(work: _Work[_Params]) -> _Work[_Params]:
        shared_task(name=name, throws=DATABASE_OUTAGE)(work)
        if every is not None:
            SCHEDULE[name] = every
        return work

    return register


def send(
    name: str, *args: str | int, expires: float | None = None, queue: str | None = None
) -> None:
    queue = queue or _queue_of(name)
    redis.attempt(partial(publisher().send_task, name, args, queue=queue, expires=expires))


def queue_length(name: str, queue: str | None = None) -> int | None:
    """How many messages wait in this task's queue. None while the broker is away."""

    def count() -> int:
        connections: Any = publisher().pool
        with connections.acquire(block=True) as connection:
            declared = connection.default_channel.queue_declare(queue or _queue_of(name))
            return int(declared.message_count)

    return redis.attempt(count)


def _queue_of(name: str) -> str:
    return name.partition(".")[0]


def celery_app(**transport_options: Any) -> Celery:
    # Without Celery's Django fix-up, which would reconnect to the database for every task.
    app = Celery("blacklady", set_as_current=False, fixups=[])
    app.conf.update(
        broker.celery_settings(),
        broker_transport_options={
            "global_keyprefix": settings.REDIS_KEY_PREFIX,
            # A Redis that has vanished closes nothing, so its silence must count as a failure.
            "socket_timeout": _BROKER_SILENCE_SECONDS,
            "socket_connect_timeout": _BROKER_SILENCE_SECONDS,
            "health_check_interval": _BROKER_SILENCE_SECONDS,
        }
        | transport_options,
        task_queues=[Queue(name, routing_key=name) for name in settings.QUEUE_THREADS],
        task_default_queue="upkeep",
        task_routes=[lambda name, *_, **__: {"queue": _queue_of(name)}],
        task_ignore_result=True,
        task_publish_retry=False,
        task_time_limit=TIME_LIMIT_SECONDS,
        worker_enable_remote_control=not settings.EMBEDDED,
        worker_prefetch_multiplier=1,
    )
    return app


def serve_with_bots(app: Celery, *others: str) -> None:
    """Have a worker that serves `bots` serve these queues too, on the same threads.

    Kombu takes from a worker's queues in turn. So an urgent message does not wait for a long
    `bots` queue, and a player who lets many clocks run out cannot starve that queue.
    """
    queues: Any = app.amqp.queues
    if "bots" in queues.consume_from:
        for name in others:
            queues.select_add(name)


@cache
def publisher() -> Celery:
    """The app that sends. It gives up at once, as a request may be waiting."""
    timeout = redis.TIMEOUT_SECONDS
    return celery_app(max_retries=0, socket_timeout=timeout, socket_connect_timeout=timeout)
