"""The part of each day in which a clock stands still. Times are seconds since the epoch."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

LONGEST_REST_SECONDS = 10 * 3600
_DAY = timedelta(days=1)


class Rest(NamedTuple):
    """From `start` to `end`, as HH:MM by the wall clock in `zone`. `Rest()` never stops a clock."""

    start: str = ""
    end: str = ""
    zone: str = ""

    def after(self, at: float, seconds: float) -> float:
        """When a clock that runs from `at` has counted this many seconds."""
        for begins, ends in self._spans(at):
            if at + seconds <= begins:
                break
            at, seconds = ends, seconds - (begins - at)
        return at + seconds

    def counted(self, since: float, until: float) -> float:
        """The seconds that a clock counts between two times."""
        seconds = until - since
        for begins, ends in self._spans(since):
            if begins >= until:
                break
            seconds -= min(ends, until) - begins
        return max(0, seconds)

    def _spans(self, since: float) -> Iterator[tuple[float, float]]:
        """Each rest from this time on, without end.

        Of longer hours it is the last ten, so that the push that they held back comes in time.
        """
        if not self.zone:
            return
        zone = ZoneInfo(self.zone)
        start, end = time.fromisoformat(self.start), time.fromisoformat(self.end)
        day = datetime.fromtimestamp(since, zone).date()
        while True:
            begins = datetime.combine(day if start < end else day - _DAY, start, zone).timestamp()
            ends = datetime.combine(day, end, zone).timestamp()
            begins = max(begins, ends - LONGEST_REST_SECONDS, since)
            if begins < ends:
                yield begins, ends
                since = ends
            day += _DAY
