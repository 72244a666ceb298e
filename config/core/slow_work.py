"""Work that takes a good part of a second gets threads of its own, and a bounded queue.

A request starts in a web thread like any other. When it reaches `enter`, it stops there, waits its
turn on the event loop, and is run again from the top in a thread of that kind of work.
"""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TypeVar

from django.conf import settings

from config.core.errors import Errors
from config.core.fair_threads import FairThreads

QUEUE_PLACES = 64  # and as many again for callers who have none of them
PATIENCE_SECONDS = 15

_Result = TypeVar("_Result")


class Postponed(Exception):
    """Ends a request's first run. Only `config.server.middleware.Postponing` may catch it."""


@dataclass(slots=True)
class Ticket:
    """What a request's first run leaves for the bridge, and for its second."""

    work: "SlowWork | None" = None
    player_id: str | None = None
    admitted: bool = False
    counted: list[tuple[str, str]] = field(default_factory=list)


ticket: ContextVar[Ticket | None] = ContextVar("ticket", default=None)


class SlowWork:
    """Declare one beside the work: `HINTING = SlowWork("hints", each=4)`."""

    def __init__(self, name: str, *, each: int, threads: int = 1) -> None:
        """`each` is how many one caller may have under way. Both are for one web process."""
        self.name, self.each = name, each
        self._threads = FairThreads(name, threads * settings.SLOW_THREADS)

    def enter(self, player_id: str | None = None) -> None:
        """Call it before the request's first commit. With no player, the caller is the address."""
        if (current := ticket.get()) and not current.admitted:
            current.work, current.player_id = self, player_id
            raise Postponed

    async def run(self, caller: str, work: Callable[[], _Result]) -> _Result:
        own = self._threads.load_of(caller)
        if own >= self.each and settings.RATE_LIMITS_ON:
            raise Errors.rate_limited("at_once", what=self.name, limit=self.each, wait=1)
        has_room = self._threads.load < QUEUE_PLACES * (1 if own else 2)
        result = await self._threads.run(caller, work, PATIENCE_SECONDS) if has_room else None
        if result is None:
            raise Errors.unavailable("busy", what=self.name)
        return result


def was_counted(limit: str, who: str) -> bool:
    """For rate limits: whether this use was already counted in the request's first run."""
    if (current := ticket.get()) is None:
        return False
    if not current.admitted:
        current.counted.append((limit, who))
    elif (limit, who) in current.counted:
        current.counted.remove((limit, who))
        return True
    return False
