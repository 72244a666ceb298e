"""The queue for a database's write lock, among the threads of this process.

SQLite has no queue: a writer that finds the lock held sleeps, and tries again. A thread that makes
one transaction after another is nearly always back first, and can keep the rest out for seconds.
"""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError


class Writers:
    """A lock that goes to whoever has waited longest, which `threading.Lock` does not promise."""

    def __init__(self) -> None:
        self._guard = threading.Lock()
        self.queue: deque[threading.Event] = deque()  # It is the turn of the first.

    def join(self, patience: float) -> None:
        """Return when it is the caller's turn, or fail as SQLite would after this many seconds."""
        turn = threading.Event()
        with self._guard:
            self.queue.append(turn)
            self.queue[0].set()
        try:
            if not turn.wait(patience):
                raise OperationalError("database is locked")
        except BaseException:
            self._remove(turn)
            raise

    def leave(self) -> None:
        self._remove(self.queue[0])

    @contextmanager
    def turn(self, patience: float) -> Iterator[None]:
        self.join(patience)
        try:
            yield
        finally:
            self.leave()

    def _remove(self, turn: threading.Event) -> None:
        with self._guard:
            self.queue.remove(turn)
            if self.queue:
                self.queue[0].set()


_by_database: dict[str, Writers] = {}


def writers_of(database: object) -> Writers:
    """`database` is its `NAME`."""
    return _by_database.setdefault(str(database), Writers())
