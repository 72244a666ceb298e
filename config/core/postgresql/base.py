"""A deadline for each statement, kept by the client.

A stopped server still acknowledges packets, and its own timeouts stop with it. Once the server has
been found silent, one thread at a time probes it, and the others fail at once.
"""

import logging
import threading
import time
from collections.abc import Generator
from types import SimpleNamespace
from typing import Any, TypeVar

import psycopg
from django.db.backends.postgresql import base

from config.core.postgresql import limits

logger = logging.getLogger(__name__)
_Result = TypeVar("_Result")
_Steps = Generator[Any, Any, _Result]

_SILENT = "PostgreSQL is not answering."
_PING_SECONDS = 5
_server_is_silent = threading.Event()
_probing = threading.Lock()
_next_probe_at = 0.0

# Local to the transaction, as a pooler gives the next one to another client.
_BEGIN = (
    f"BEGIN; SET LOCAL lock_timeout = '{limits.LOCK_SECONDS}s';"
    f" SET LOCAL idle_in_transaction_session_timeout = '{limits.IDLE_IN_TRANSACTION_SECONDS}s'"
)


class _Connection(psycopg.Connection[Any]):
    def wait(self, gen: _Steps[_Result], *args: Any, **kwargs: Any) -> _Result:
        if limits.statement_seconds is not None:
            gen = self._within(limits.statement_seconds, gen)
        try:
            return super().wait(gen, *args, **kwargs)
        except psycopg.errors.IdleInTransactionSessionTimeout as error:
            # Psycopg calls it an internal error, which would be answered 500 and not sent again.
            raise psycopg.OperationalError(str(error)) from error

    def _within(self, seconds: float, steps: _Steps[_Result]) -> _Steps[_Result]:
        """Run `steps` with a deadline. Psycopg sends a false value when a short wait times out."""
        waited, last, cancelled = 0.0, time.monotonic(), False
        try:
            wanted = next(steps)
            while True:
                if not (ready := (yield wanted)):
                    # A long gap means that this process was paused, not the server.
                    waited, last = waited + min(time.monotonic() - last, 0.5), time.monotonic()
                    if waited > limits.GRACE_SECONDS and (cancelled or _server_is_silent.is_set()):
                        self._abandon()
                    if waited > seconds:
                        self._cancel()
                        waited, cancelled = 0.0, True
                wanted = steps.send(ready)
        except StopIteration as end:
            result: _Result = end.value
            return result

    def _cancel(self) -> None:
        """A server that is only slow answers this by failing the statement."""
        try:
            self.cancel_safe(timeout=limits.GRACE_SECONDS)
        except psycopg.OperationalError:
            self._abandon()

    def _abandon(self) -> None:
        _note_silence()
        self.close()
        raise psycopg.OperationalError(_SILENT)


def _connect(**options: Any) -> _Connection:
    if _server_is_silent.is_set():
        return _probe(options)
    try:
        return _Connection.connect(**options)
    except psycopg.errors.ConnectionTimeout:
        if limits.statement_seconds is not None:
            _note_silence()
        raise


def _probe(options: dict[str, Any]) -> _Connection:
    if time.monotonic() < _next_probe_at or not _probing.acquire(blocking=False):
        raise psycopg.OperationalError(_SILENT)
    try:
        connection = _Connection.connect(**options | {"autocommit": True})
        connection.execute("SELECT 1")  # A pooler accepts connections with no server behind it.
        _server_is_silent.clear()
    except psycopg.OperationalError:
        _note_silence()
        raise
    finally:
        _probing.release()
    logger.warning("PostgreSQL answers again.")
    return connection


def _note_silence() -> None:
    """A rest before the next probe lets the requests that have queued up fail without one."""
    global _next_probe_at
    _next_probe_at = time.monotonic() + limits.GRACE_SECONDS
    if not _server_is_silent.is_set():
        _server_is_silent.set()
        logger.error(_SILENT)


class DatabaseWrapper(base.DatabaseWrapper):
    Database: Any = SimpleNamespace(**vars(psycopg) | {"connect": _connect})
    _pinged_at = 0.0

    def is_usable(self) -> bool:
        """Asked before each request. A busy connection is only read, to see if it has closed."""
        if self.errors_occurred or time.monotonic() - self._pinged_at > _PING_SECONDS:
            self._pinged_at = time.monotonic()
            return super().is_usable()
        try:
            # Read twice: a closing server sends its reason first, and then the stream ends.
            self.connection.pgconn.consume_input()
            self.connection.pgconn.consume_input()
        except psycopg.Error:
            return False
        return True

    def _start_transaction_under_autocommit(self) -> None:
        """Django's hook for an explicit BEGIN, which takes the limits in the same round trip."""
        with self.wrap_database_errors:
            self.connection.execute("BEGIN" if limits.statement_seconds is None else _BEGIN)
