"""Celery workers and beat, as threads: the same code embedded and in processes of their own."""

import logging
import os
import socket
import threading
from collections.abc import Iterable
from typing import Any

from celery import signals
from celery.beat import ScheduleEntry, Scheduler, Service
from celery.utils.dispatch import Signal
from celery.worker.consumer import Consumer
from django.conf import settings
from django.db import close_old_connections
from django.utils.module_loading import autodiscover_modules
from kombu import Connection

from config.core import redis, tasks
from config.core.postgresql import limits
from config.server.pool import BoundedPool

# A task's statement may take this many times as long as a request's, since pruning can be slow.
STATEMENT_PATIENCE = 6

logger = logging.getLogger(__name__)
beat_reached_broker = Signal(name="beat_reached_broker")


def start_workers(queues: Iterable[str]) -> list[threading.Thread]:
    """A worker for each queue, so that no kind of work waits behind another.

    Their pools are threads: bots think with the GIL released, and the rest is I/O.
    """
    prepare_for_tasks()
    return [_start_thread(f"celery-{queue}", _worker(queue)) for queue in queues]


def prepare_for_tasks() -> None:
    autodiscover_modules("tasks")
    limits.impose(settings.DATABASE_TIMEOUT * STATEMENT_PATIENCE)
    signals.task_prerun.connect(_refresh_database_connection)
    signals.task_failure.connect(_log_outage)


def start_beat() -> threading.Thread:
    autodiscover_modules("tasks")
    return _start_thread("celery-beat", Service(tasks.publisher(), scheduler_cls=PeriodicTasks))


def _worker(queue: str) -> Any:
    # Only the in-memory broker is polled, and only bots keep a person waiting.
    # An expert thinks for longer than this anyway.
    polling = {"polling_interval": 0.005 if queue == "bots" else 0.05} if settings.EMBEDDED else {}
    app: Any = tasks.celery_app(**polling)
    app.select_queues([queue])
    tasks.serve_with_bots(app, tasks.URGENT_BOTS_QUEUE)
    return app.WorkController(
        hostname=f"{queue}.{os.getpid()}@{socket.gethostname()}",
        pool_cls=BoundedPool,
        prefetch_multiplier=0,  # No limit, since `BoundedPool` decides when to fetch.
        concurrency=settings.QUEUE_THREADS[queue],
        consumer_cls=PatientConsumer,
        use_eventloop=False,  # Celery has one event loop a process.
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )


def _start_thread(name: str, service: Any) -> threading.Thread:
    thread = threading.Thread(target=service.start, name=name, daemon=True)
    thread.start()
    return thread


def _refresh_database_connection(**_: Any) -> None:
    close_old_connections()


def _log_outage(sender: Any, exception: Exception, **_: Any) -> None:
    if isinstance(exception, tasks.DATABASE_OUTAGE):
        logger.error("The database failed in %s: %s", sender.name, exception)


class PatientConsumer(Consumer):
    def ensure_connected(self, conn: Connection) -> Any:
        """Celery backs off to half a minute; bots should go on as soon as Redis is back."""
        rest = redis.REST_SECONDS
        return conn.ensure_connection(
            lambda error, _: logger.warning("The broker is unavailable: %s", error),
            interval_start=rest,
            interval_step=0,
            interval_max=rest,
        )


class PeriodicTasks(Scheduler):
    """Beat's schedule, from `@task(every=...)`. It keeps no file."""

    producer: Any = None  # `tasks.send` has its own, which never blocks on a broker that is down.

    def setup_schedule(self) -> None:
        self.update_from_dict(
            {name: {"task": name, "schedule": every} for name, every in tasks.SCHEDULE.items()}
        )

    def adjust(self, n: float, drift: float = 0) -> float:
        """Celery would wake 10 ms early for each task, and spin until it was due."""
        return n

    def apply_entry(self, entry: ScheduleEntry, producer: Any = None) -> None:
        name = str(entry.task)
        if (waiting := tasks.queue_length(name)) is None:
            return
        if waiting < tasks.LONGEST_QUEUE:
            # What piles up while workers are away is dropped: one look finds all that is due.
            tasks.send(name, expires=max(tasks.SCHEDULE[name].total_seconds(), 10))
        beat_reached_broker.send(self)
