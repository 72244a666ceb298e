"""Looking into a running web process, and making it misbehave, through files in its folder.

A request may carry `X-Test: unannounced` to lose its announcements, `gated` to stop at the gate,
`unavailable` to get a 503 once through the gate, `expiring` for access that ends in a second, or
`padded` for a stream that begins with a megabyte.
"""

import threading
import time
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

from django.contrib.auth.hashers import MD5PasswordHasher
from django.db.backends.signals import connection_created
from django.utils import timezone

JOURNAL, GATE = "journal", "gate"
_request = threading.local()


class Instrumented:
    """The test's side."""

    def __init__(self, service):
        self.service, self.api, self.url = service, service.api, service.url

    @contextmanager
    def recording(self):
        """Gives a list, filled at the end with "view PATH", "query THREAD" and "hash THREAD"."""
        journal, entries = self.service.folder / JOURNAL, []
        journal.write_text("")
        yield entries
        entries += journal.read_text().splitlines()

    @contextmanager
    def gate_closed(self):
        """Meanwhile password hashes, and requests that ask for it, block their threads."""
        gate = self.service.folder / GATE
        gate.touch()
        try:
            yield
        finally:
            gate.unlink()


class GatedHasher(MD5PasswordHasher):
    def encode(self, password, salt):
        _note("hash", _pool())
        _pass_gate()
        return super().encode(password, salt)


def middleware(get_response):
    from config.core.api.errors import problem_response
    from config.core.errors import Errors
    from config.core.feeds import wakeups
    from players.api.endpoints import PlayerView

    publish, reader = wakeups._publish, PlayerView.reader.fget

    def expiring_reader(view):
        if _wish() != "expiring":
            return reader(view)
        return replace(reader(view), expires_at=timezone.now() + timedelta(seconds=1))

    wakeups._publish = lambda *news: _wish() == "unannounced" or publish(*news)
    PlayerView.reader = property(expiring_reader)
    connection_created.connect(_count_queries)

    def handle(request):
        _request.wish = request.headers.get("X-Test")
        _note("view", request.path)
        if _wish() in ("gated", "unavailable"):
            _pass_gate()
        if _wish() == "unavailable":
            return problem_response(Errors.unavailable("database"))
        response = get_response(request)
        if _wish() == "padded":
            response.content += b":" * 1_000_000 + b"\n\n"
        return response

    return handle


def _wish():
    return getattr(_request, "wish", None)


def _count_queries(connection, **_):
    if _note_query not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _note_query)  # A block that is open pops the last.


def _note_query(execute, *query):
    if _pool() in ("web", "feeds"):
        _note("query", _pool())
    return execute(*query)


def _pool():
    return threading.current_thread().name.rpartition("_")[0]


def _note(*words):
    with Path(JOURNAL).open("a") as journal:
        journal.write(" ".join(words) + "\n")


def _pass_gate():
    while Path(GATE).exists():
        time.sleep(0.02)
