"""Keeping other workers off something: `with lease as is_ours:`. Nobody waits for a lease.

One that a dead worker held ends by itself. The kinds differ in where they are kept.
"""

from abc import ABC, abstractmethod
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from redis.exceptions import LockError

from config.core import redis

SECONDS_IN_REDIS = 3

_in_process: dict[str, "InProcess"] = {}


class Lease(ABC):
    @abstractmethod
    def take(self) -> bool:
        """False if another worker has it."""

    @abstractmethod
    def release(self) -> None:
        """If it has run out, whoever has taken it since keeps it."""

    def __enter__(self) -> bool:
        self._is_taken = self.take()
        return self._is_taken

    def __exit__(self, *_: object) -> None:
        if self._is_taken:
            self.release()


class OnRow(Lease):
    """Kept in `column`, as the time when it runs out. It holds whatever becomes of Redis.

    That can be the row's `due_at`: then take it, and end it by storing the result.
    `changes` are made to the row by the query that takes it.
    """

    def __init__(self, row: QuerySet[Any], column: str, lasts: timedelta, **changes: Any) -> None:
        self._row, self._column, self._lasts, self._changes = row, column, lasts, changes

    def take(self) -> bool:
        now = timezone.now()
        self._ours = {self._column: now + self._lasts}
        unheld = self._row.exclude(**{f"{self._column}__gt": now})
        return bool(unheld.update(**self._ours, **self._changes))

    def release(self) -> None:
        self._row.filter(**self._ours).update(**{self._column: None})


class InRedis(Lease):
    """Costs no query. Everyone is granted it while Redis is away, so it only saves work."""

    def __init__(self, name: str) -> None:
        key = redis.key(f"lease:{name}")
        self._lock = redis.client().lock(key, timeout=SECONDS_IN_REDIS, blocking=False)

    def take(self) -> bool:
        return redis.attempt(self._lock.acquire) is not False

    def release(self) -> None:
        redis.attempt(self._release_if_ours)

    def _release_if_ours(self) -> None:
        with suppress(LockError):  # `attempt` would take it for a failure of Redis.
            self._lock.release()


class InProcess(Lease):
    """Keeps off only this process's other threads."""

    def __init__(self, name: str) -> None:
        self._name = name

    def take(self) -> bool:
        return _in_process.setdefault(self._name, self) is self

    def release(self) -> None:
        del _in_process[self._name]


def named(name: str) -> Lease:
    """In Redis, or embedded, in the only process."""
    return InProcess(name) if settings.EMBEDDED else InRedis(name)
