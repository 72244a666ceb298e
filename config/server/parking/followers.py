"""A parked request's side of an audience: it waits for a channel, asks, and gets a page.

It also listens to its token's channel, so revoking or suspending ends a wait at once: when that
moves, or the token expires, the view runs again and refuses.
"""

import asyncio
from collections.abc import Callable
from typing import Self

from django.utils import timezone

from config.core.feeds import responses
from config.core.feeds.audiences import Audience, Page
from config.core.feeds.switchboard import switchboard
from config.core.feeds.visits import Hold
from config.core.problems import Problem


class Follower:
    __slots__ = (
        "_asked",
        "_audience",
        "_channel",
        "_interrupted",
        "_page",
        "_timers",
        "reader",
        "request",
    )

    def __init__(self, hold: Hold, audience: Audience) -> None:
        self.reader, self.request, self._audience = hold.reader, hold.request, audience
        self._asked = self._interrupted = False
        self._channel: str | None = None
        self._page: asyncio.Future[Page | None] | None = None
        self._timers: list[asyncio.TimerHandle] = []

    def __enter__(self) -> Self:
        # With no `ExitStack`, which would take 2 KB for each parked request.
        self._audience.join()
        switchboard.parked_requests.add(self)
        for channel, position in self.reader.access_channels.items():
            switchboard.listen(channel, position, self.interrupt)
        if expires_at := self.reader.expires_at:
            self._after((expires_at - timezone.now()).total_seconds(), self.interrupt)
        if switchboard.closing:
            self.interrupt()
        return self

    def __exit__(self, *_: object) -> None:
        self._page = None
        self._stop_listening()
        while self._timers:
            self._timers.pop().cancel()
        for channel in self.reader.access_channels:
            switchboard.stop_listening(channel, self.interrupt)
        switchboard.parked_requests.remove(self)
        self._audience.leave()

    def time_out_after(self, seconds: float) -> None:
        self._after(seconds, self._time_out)

    def interrupt(self, *_: object) -> None:
        self._interrupted = True
        self.receive(None)

    def close(self) -> None:
        if self.request.stream:
            self.interrupt()
        else:
            self._time_out()

    async def next_page(self, last: Page | None = None) -> Page | None:
        """None when the view must be called again, such as when access may have ended."""
        if self._interrupted:
            return None
        self._page = asyncio.get_running_loop().create_future()
        if last is not None:
            self.request = self.request._replace(after=last.cursor)
            self._listen(last.channel, last.head)
        elif self.request.stream:
            self._listen(self._audience.channel, min(self.request.after, self._audience.heard))
        else:
            self._begin_poll()
        page = await self._page
        return None if self._interrupted else page

    def receive(self, page: Page | None) -> None:
        self._asked = False
        if self._page is None or self._page.done():
            return
        if page is None or page.body is not None:
            self._page.set_result(page)
        elif self.request.timed_out:  # It timed out after it had asked, so it asks again.
            self._ask()
        else:
            self._listen(page.channel, page.head)

    def _begin_poll(self) -> None:
        if (source := self._audience.source) is None:
            return self._ask()
        try:
            feed = source.feed(source.viewpoint(self.reader.player), self.request.until)
        except Problem:
            return self.interrupt()
        if not responses.is_ready(feed, self.request.after):
            return self._listen(feed.channel, feed.head)
        if feed.ready:  # Reload: the client may have just answered this prompt in another process.
            self._audience.outdate()
        return self._ask()

    def _listen(self, channel: str, seen: int) -> None:
        self._channel = channel
        switchboard.listen(channel, seen, self._ask)

    def _stop_listening(self) -> None:
        if self._channel is not None:
            switchboard.stop_listening(self._channel, self._ask)
            self._channel = None

    def _ask(self, *_: object) -> None:
        self._stop_listening()
        if not self._asked and not self._interrupted:
            self._asked = True
            self._audience.ask(self)

    def _time_out(self) -> None:
        self.request = self.request._replace(timed_out=True)
        self._ask()

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        self._timers.append(asyncio.get_running_loop().call_later(seconds, action))
