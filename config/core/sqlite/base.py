"""A connection waits its turn before a transaction, or before a write that is outside one."""

import time
from collections.abc import Callable
from typing import Any

from django.db.backends.sqlite3 import base

from config.core.sqlite.writers import Writers, writers_of

_TAKES_THE_LOCK = ("BEGIN", "INSERT", "UPDATE", "DELETE")
_LONG_WAIT_SECONDS = 1


class DatabaseWrapper(base.DatabaseWrapper):
    _first_of: Writers | None = None  # Set while it is this connection's turn.

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._in_turn)

    def _in_turn(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        if self._first_of or not sql.startswith(_TAKES_THE_LOCK):
            return execute(sql, *arguments)
        writers = writers_of(self.settings_dict["NAME"])
        patience, came_at = self.settings_dict["OPTIONS"]["timeout"], time.monotonic()
        writers.join(patience)
        self._first_of, waited = writers, time.monotonic() - came_at
        try:
            # Another process may hold the lock, and the two waits have one limit between them.
            if waited > _LONG_WAIT_SECONDS:
                self._wait_at_most(patience - waited)
            return execute(sql, *arguments)
        finally:
            if not self.connection.in_transaction:
                self._end_turn()
            if waited > _LONG_WAIT_SECONDS:
                self._wait_at_most(patience)

    def commit(self) -> None:
        super().commit()  # If it fails, Django rolls back.
        self._end_turn()

    def rollback(self) -> None:
        super().rollback()  # If it fails, Django closes the connection.
        self._end_turn()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._end_turn()

    def _wait_at_most(self, seconds: float) -> None:
        self.connection.execute(f"PRAGMA busy_timeout={round(seconds * 1000)}")

    def _end_turn(self) -> None:
        writers, self._first_of = self._first_of, None
        if writers:
            writers.leave()
