"""A parked request's side of an audience: it waits for a channel, asks, and gets a page."""

import asyncio
from collections.abc import Callable
from typing import Any, Self

from django.utils import timezone

from config.core.feeds import responses
from config.core.feeds.audiences import Audience, Page, Wish
from config.core.feeds.switchboard import finish, switchboard
from config.core.feeds.visits import Hold
from config.core.problems import Problem


class Follower:
    """With no audience, as for a plain `Feed`, it only waits to be interrupted."""

    __slots__ = (
        "_asked",
        "_audience",
        "_channel",
        "_hold",
        "_interrupted",
        "_page",
        "_timers",
        "_watch",
        "player",
        "wish",
    )

    def __init__(self, hold: Hold, audience: Audience | None) -> None:
        self._hold, self._audience = hold, audience
        self.player = hold.reader.player if hold.reader else None
        cursor = hold.stream_cursor
        self.wish = Wish(hold.after if cursor is None else cursor, hold.until, cursor is not None)
        self._channel: str | None = None
        self._asked = False
        self._page: asyncio.Future[Page | None] | None = None

    def __enter__(self) -> Self:
        # With no `ExitStack`, which would take 2 KB for each parked request.
        self._timers: list[asyncio.TimerHandle] = []
        self._watch = switchboard.watch(
            self._hold.seen, None if self.wish.stream else self._run_out
        )
        self._interrupted = self._watch.__enter__()
        self._interrupted.add_done_callback(self._end_wait)
        if self._hold.reader and (expires_at := self._hold.reader.expires_at):
            self._after((expires_at - timezone.now()).total_seconds(), self.interrupt)
        if self._audience:
            self._audience.join()
        return self

    def __exit__(self, *_: object) -> None:
        self._page = None
        self._stop_listening()
        self._interrupted.remove_done_callback(self._end_wait)
        for timer in self._timers:
            timer.cancel()
        if self._audience:
            self._audience.leave()
        self._watch.__exit__()

    def run_out_after(self, seconds: float) -> None:
        self._after(seconds, self._run_out)

    def interrupt(self) -> None:
        finish(self._interrupted)

    async def next_page(self, last: Page | None = None) -> Page | None:
        """None when the view must be called again, such as when access may have ended."""
        if self._interrupted.done():
            return None
        self._page = asyncio.get_running_loop().create_future()
        if last is not None:
            self.wish = Wish(last.cursor, self.wish.until, stream=True)
            self._listen(last.channel, last.head)
        elif self._audience:
            self._begin(self._audience)
        page = await self._page
        return None if self._interrupted.done() else page

    def receive(self, page: Page | None) -> None:
        self._asked = False
        if self._page is None or self._page.done():
            return
        if page is None or page.body is not None:
            self._page.set_result(page)
        elif self.wish.last_call:
            self._ask()
        else:
            self._listen(page.channel, page.head)

    def _begin(self, audience: Audience) -> None:
        if self.wish.stream:
            return self._listen(audience.channel, min(self.wish.after, audience.heard))
        if (source := audience.source) is None:
            return self._ask()
        try:
            feed = source.feed(source.viewpoint(self.player), self.wish.until)
        except Problem:
            return self.interrupt()
        if not responses.is_ready(feed, self.wish.after):
            return self._listen(feed.ready_channel or feed.channel, feed.head)
        if feed.ready:  # The client may have just answered this prompt, through another process.
            audience.outdate()
        return self._ask()

    def _listen(self, channel: str, seen: int) -> None:
        self._channel = channel
        switchboard.listen(channel, seen, self._ask)

    def _stop_listening(self) -> None:
        if self._channel is not None:
            switchboard.stop_listening(self._channel, self._ask)
            self._channel = None

    def _ask(self, position: int = 0, change: Any = None) -> None:
        self._stop_listening()
        if self._audience and not self._asked and not self._interrupted.done():
            self._asked = True
            self._audience.ask(self)

    def _run_out(self) -> None:
        self.wish = self.wish._replace(last_call=True)
        if self._audience:
            self._ask()
        else:
            self.interrupt()

    def _end_wait(self, _: object) -> None:
        if self._page is not None and not self._page.done():
            self._page.set_result(None)

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        self._timers.append(asyncio.get_running_loop().call_later(seconds, action))
