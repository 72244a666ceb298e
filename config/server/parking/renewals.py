"""A run of long polls is treated as one stream: the view admits the first, and not each.

An admission outlives its poll by a few seconds, and meanwhile listens for the end of its reader's
access as a parked request does. The next poll, alike but for `after` and `wait`, takes it up.

A poll that runs out idle also leaves its place among the player's open waits to the next, which
then needs nothing of Redis. The limit on open waits is what bounds such polls.
"""

import asyncio
import re
import time
from dataclasses import replace
from typing import Any

from django.conf import settings
from django.utils import timezone

from config.core.feeds import open_waits
from config.core.feeds.audiences import Audience
from config.core.feeds.switchboard import switchboard
from config.core.feeds.visits import Hold, Visit
from config.server.asgi import Headers, Scope
from config.server.callers import token_of

GAP_SECONDS = 10  # how long a client has to send its next poll
LIFETIME_SECONDS = 900  # after which the view is run again, whatever has been announced

# Whatever a feed's view or the middleware reads, besides the path and the query.
_DECISIVE_HEADERS = (b"host", b"origin", b"accept", b"x-forwarded-proto")
_AFTER = re.compile(rb"(?:^|&)after=(\d{1,9})(?=&|$)")
_WAIT = re.compile(rb"(?:^|&)wait=(\d{1,2}(?:\.\d{1,20})?)(?=&|$)")

_admissions: dict[tuple[str | None, str], "Admission"] = {}


class Poll:
    """A request, split into what names an admission, what must match it, and what may differ."""

    __slots__ = ("after", "name", "rest", "wait")

    def __init__(self, scope: Scope) -> None:
        query: bytes = scope["query_string"]
        after, wait = _AFTER.search(query), _WAIT.search(query)
        self.after = int(after[1]) if after else 0
        self.wait = float(wait[1]) if wait else 0.0
        headers = scope["headers"]
        self.name = (token_of(scope), scope["path"])
        others = _WAIT.sub(b"", _AFTER.sub(b"", query, 1), 1).lstrip(b"&")
        # A second `after` or `wait`, or one that is spelt oddly, is for the view to read.
        self.rest = (
            (others, scope["scheme"], [pair for pair in headers if pair[0] in _DECISIVE_HEADERS])
            if not others or re.fullmatch(rb"until=\w+", others)
            else None
        )


class Admission:
    """What the view said to a poll that it parked."""

    def __init__(
        self, poll: Poll, hold: Hold, audience: Audience, headers: Headers, trace: Any
    ) -> None:
        self.audience, self.headers, self.trace = audience, headers, trace
        self._name, self._rest, self._hold = poll.name, poll.rest, hold
        self._cursor = hold.after
        self._place: tuple[str, str] | None = None  # a lease's owner and id
        self._admitted_at = time.monotonic()
        self.ends_at = self._admitted_at + hold.seconds + GAP_SECONDS
        audience.join()
        if earlier := _admissions.get(self._name):
            earlier.withdraw()
        _admissions[self._name] = self
        self._access_moved = False
        for channel, position in hold.seen.items():
            switchboard.listen(channel, position, self._note_access_moved)

    @staticmethod
    def before(poll: Poll) -> "Admission | None":
        """That of the last poll with this token and path."""
        return _admissions.get(poll.name)

    def covers(self, poll: Poll) -> bool:
        expires_at = self._hold.reader.expires_at if self._hold.reader else None
        return (
            self._stands()
            and not self._access_moved
            and switchboard.connected
            and (poll.rest is not None and poll.rest == self._rest)
            and 0 < poll.wait <= settings.MAX_WAIT_SECONDS
            and poll.after >= self._cursor  # Reading back is work for a request's own thread.
            and time.monotonic() < min(self.ends_at, self._admitted_at + LIFETIME_SECONDS)
            and (expires_at is None or timezone.now() < expires_at)
        )

    def hold_for(self, poll: Poll) -> Hold:
        self.ends_at = max(self.ends_at, time.monotonic() + poll.wait + GAP_SECONDS)
        return replace(self._hold, seconds=poll.wait, after=poll.after)

    def note_answer(self, cursor: int) -> None:
        self._cursor, self.ends_at = cursor, time.monotonic() + GAP_SECONDS

    def keep_place_of(self, visit: Visit) -> None:
        if self._place is None and visit.lease_owner and self._stands():
            self._place, visit.lease_owner = (visit.lease_owner, visit.id), None

    def pass_place_to(self, visit: Visit) -> bool:
        place, self._place = self._place, None
        if place:
            visit.lease_owner, visit.id = place
        return place is not None

    def withdraw(self) -> None:
        del _admissions[self._name]
        if self._place:
            asyncio.get_running_loop().run_in_executor(None, open_waits.release, *self._place)
        for channel in self._hold.seen:
            switchboard.stop_listening(channel, self._note_access_moved)
        self.audience.leave()

    def _stands(self) -> bool:
        return _admissions.get(self._name) is self and not switchboard.closing

    def _note_access_moved(self, position: int, change: Any) -> None:
        self._access_moved = True


async def withdraw_unused() -> None:
    while True:
        await asyncio.sleep(GAP_SECONDS / 2)
        now = time.monotonic()
        for admission in [each for each in _admissions.values() if each.ends_at < now]:
            admission.withdraw()
