"""The server's clock, as the `Date` of its answers shows it."""

import time
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

_DATE_LAG_SECONDS = 2  # `Date` is cut to the second, and a server may reuse it for one more.


class ServerClock:
    def __init__(self) -> None:
        self._ahead = 0.0

    def now(self) -> datetime:
        return datetime.fromtimestamp(time.time() + self._ahead, UTC)

    def seconds_until(self, deadline: str) -> float:
        return max(0, (datetime.fromisoformat(deadline) - self.now()).total_seconds())

    def note(self, date: str, sent_at: float) -> None:
        """`date` may be as old as `sent_at`, so a long poll cannot set the clock back."""
        with suppress(ValueError):
            written = parsedate_to_datetime(date).timestamp()
            least, most = written - time.time(), written + _DATE_LAG_SECONDS - sent_at
            self._ahead = min(max(self._ahead, least), most)
