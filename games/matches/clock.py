"""One seat's running clock. Times are seconds since the epoch, as they are stored in JSON."""

import math
import time
from dataclasses import dataclass
from datetime import datetime
from typing import Any


@dataclass
class Clock:
    turn: int
    deadline: int
    remind_at: float | None
    credited_until: float  # an outage before this time has been made up for, or cost nothing
    waiting_since: float  # when the seat's oldest open wait began
    stopped_until: float = 0  # the end of the stop that `deadline` allows for
    expired: bool = False  # a bot is now due to make this move
    time_given: bool = False  # by an opponent, for this prompt

    @property
    def deadline_text(self) -> str:
        return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(self.deadline))

    @property
    def next_alarm(self) -> float | None:
        return None if self.expired else self.remind_at or self.deadline

    def shift(self, seconds: float) -> None:
        self.deadline += math.ceil(seconds)
        if self.remind_at is not None:
            self.remind_at += seconds

    def extend(self, seconds: int, now: float) -> None:
        """Add time. If it has just run out, the time counts from now."""
        self.shift(seconds + max(0, now - self.deadline))
        self.expired = False

    def stop_until(self, ends_at: datetime | None, now: float) -> None:
        """Stop the clock until this time, in place of any earlier stop. None lets it run."""
        stopped_until = ends_at.timestamp() if ends_at else 0
        if not self.expired:
            self.shift(max(stopped_until, now) - max(self.stopped_until, now))
            self.stopped_until = stopped_until


def load_clocks(stored: dict[str, Any]) -> dict[int, Clock]:
    # A clock of 1.1.0 has no `waiting_since`. Barring an outage, it started at `credited_until`.
    return {
        int(seat): Clock(**{"waiting_since": fields["credited_until"], **fields})
        for seat, fields in stored.items()
    }


def dump_clocks(clocks: dict[int, Clock]) -> dict[str, Any]:
    return {str(seat): dict(vars(clock)) for seat, clock in clocks.items()}
