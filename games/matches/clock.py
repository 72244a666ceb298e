"""One seat's running clock. Times are seconds since the epoch, as they are stored in JSON.

Each hand in the seat's queue has a wait of its own, and the clock shows the oldest.
"""

import math
import time
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from games.engine.events import THE_OPEN_HAND
from games.matches.rest import Rest

REMINDER_SHARE = 1 / 4  # of a turn's time is left when its reminder is sent
NO_REST = Rest()


@dataclass(slots=True)
class Wait:
    hand: int
    since: float
    deadline: int
    remind_at: float | None


@dataclass
class Clock:
    turn: int
    credited_until: float  # an outage before this time has been made up for, or cost nothing
    # The oldest first, and none is due before an older one. Once `expired`, it has only the hands
    # that a bot is still to answer.
    waits: list[Wait] = field(default_factory=list)
    rest: Rest = NO_REST  # its player's quiet hours, as they were when it started
    stopped_until: float = 0  # the end of the stop that the deadlines allow for
    expired: bool = False  # a bot is now due to move
    timed_out: bool = False  # that bot has begun, and the timeout has been counted
    time_given: bool = False  # by an opponent, for this prompt
    vacation_events: int = 0  # how often the log has said that a vacation moved it

    @property
    def waiting_since(self) -> float:
        return self.waits[0].since

    @property
    def deadline(self) -> int:
        return self.waits[0].deadline

    @property
    def deadline_text(self) -> str:
        return time_text(self.deadline)

    @property
    def next_alarm(self) -> float | None:
        return None if self.expired else self.waits[0].remind_at or self.deadline

    def begin_waits(self, hands: list[int], seconds: int, now: float) -> None:
        """Each gets a full turn, and longer if it is behind a hand that was given more time."""
        start = math.ceil(max(now, self.stopped_until))
        deadline = math.ceil(self.rest.after(start, seconds))
        remind_at = self.rest.after(start, seconds * (1 - REMINDER_SHARE))
        behind = max(0, self.waits[-1].deadline - deadline) if self.waits else 0
        self.waits += [Wait(hand, now, deadline + behind, remind_at + behind) for hand in hands]

    def allow_at_least(self, seconds: int, now: float) -> None:
        """For a player who is at the table, and so needs no bot and no reminder in that time."""
        soonest = math.ceil(self.rest.after(max(now, self.stopped_until), seconds))
        for wait in self.waits:
            wait.deadline = max(wait.deadline, soonest)
        self.drop_reminders(soonest)
        self.expired = self.timed_out = False

    def drop_reminders(self, until: float) -> None:
        for wait in self.waits:
            if wait.remind_at is not None and wait.remind_at <= until:
                wait.remind_at = None

    def shift(self, seconds: float) -> None:
        for wait in self.waits:
            self._shift(wait, seconds)

    def extend(self, seconds: int, now: float) -> None:
        """Add time. If it has just run out, the time counts from now."""
        self.shift(seconds + self.rest.counted(self.deadline, now))
        self.expired = self.timed_out = False

    def give_a_turn(self, seconds: int, now: float) -> None:
        """Add a turn, up to two from now: gifts for a queue's many prompts must not pile up."""
        start, overdue = max(now, self.stopped_until), self.rest.counted(self.deadline, now)
        for wait in self.waits:
            room = 2 * seconds - self.rest.counted(start, wait.deadline)
            self._shift(wait, max(0, min(seconds, room)) + overdue)
        self.expired, self.timed_out, self.time_given = False, False, True

    def give_back(self, start: float, end: float) -> bool:
        """Add to each wait what it lost in an outage, once. False if that was nothing."""
        start = max(start, self.credited_until)
        if self.expired or not self.rest.counted(max(start, self.waiting_since), end):
            return False
        soonest = 0
        for wait in self.waits:
            self._shift(wait, self.rest.counted(max(start, wait.since), end))
            wait.deadline = soonest = max(wait.deadline, soonest)
        self.credited_until = end
        return True

    def stop_until(self, ends_at: datetime | None, now: float) -> None:
        """Stop the clock until this time, in place of any earlier stop. None lets it run."""
        stopped_until = ends_at.timestamp() if ends_at else 0
        if not self.expired and stopped_until != self.stopped_until:
            self.shift(max(stopped_until, now) - max(self.stopped_until, now))
            self.stopped_until = stopped_until

    def _shift(self, wait: Wait, seconds: float) -> None:
        wait.deadline = math.ceil(self.rest.after(wait.deadline, seconds))
        if wait.remind_at is not None:
            wait.remind_at = self.rest.after(wait.remind_at, seconds)


def time_text(seconds: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def load_clocks(stored: dict[str, Any]) -> dict[int, Clock]:
    return {int(seat): _load(dict(fields)) for seat, fields in stored.items()}


def dump_clocks(clocks: dict[int, Clock]) -> dict[str, Any]:
    return {str(seat): _dump(clock) for seat, clock in clocks.items()}


def _load(fields: dict[str, Any]) -> Clock:
    deadline = fields.pop("deadline")
    if "waits" not in fields:  # As 1.1.0 stored it. Barring an outage, it began at this time.
        since = fields["credited_until"]
        fields["waits"] = [(THE_OPEN_HAND, since, deadline, fields.pop("remind_at"))]
    fields["waits"] = [Wait(*wait) for wait in fields["waits"]]
    if "rest" in fields:
        fields["rest"] = Rest(*fields["rest"])
    return Clock(**fields)


def _dump(clock: Clock) -> dict[str, Any]:
    waits = [[wait.hand, wait.since, wait.deadline, wait.remind_at] for wait in clock.waits]
    # Lists of matches are sorted by `deadline`, in SQL.
    return vars(clock) | {"waits": waits, "rest": list(clock.rest), "deadline": clock.deadline}
