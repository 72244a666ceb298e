"""Holds long polls and streams open on the event loop, with no thread and no database connection.

It knows nothing of games or tokens. It calls the ordinary view, and if that asks to be held, the
request follows the feed's audience. That also answers a long poll which runs out, or is cut short
by a shutdown. Whatever is out of the ordinary, such as a revoked token or a failed query, goes
back to the view, which alone refuses.

A stalled stream is not buffered: its next page is made only when the last has left, and
`config.server.connections` drops a client that reads nothing.
"""

import asyncio
import time
from collections.abc import Awaitable

from django.conf import settings

from config.core.feeds import open_waits
from config.core.feeds.audiences import Audience
from config.core.feeds.sources import Reader
from config.core.feeds.switchboard import switchboard
from config.core.feeds.visits import SCOPE_KEY, Hold, Visit
from config.core.problems import Problem
from config.server.asgi import Headers, Receive, Scope, Send
from config.server.bridge import Answer, Bridge, disconnection
from config.server.compression import page_answer
from config.server.parking.followers import Follower
from config.server.parking.renewals import Poll, PollSeries

KEEP_ALIVE_SECONDS = 15
# Waking the process costs more than answering a poll. So waits of `IDLE_POLL_SECONDS` or more run
# out in batches, up to this much early.
_RUN_OUT_TOGETHER_SECONDS = 0.25


class Parking:
    def __init__(self, bridge: Bridge) -> None:
        self.bridge = bridge

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        """Not a coroutine itself, since each parked request would keep its frame."""
        if scope["method"] != "GET" or not scope["path"].startswith("/api/"):
            return self.bridge(scope, receive, send)
        return _Request(self.bridge, scope, receive, send).serve()


class _Request:
    __slots__ = ("bridge", "follower", "gone", "receive", "scope", "send", "tasks", "visit")

    def __init__(self, bridge: Bridge, scope: Scope, receive: Receive, send: Send) -> None:
        self.bridge, self.scope, self.receive, self.send = bridge, scope, receive, send
        self.visit = scope[SCOPE_KEY] = Visit()
        self.gone = False
        self.follower: Follower | None = None
        self.tasks: list[asyncio.Task[None]] = []

    async def serve(self) -> None:
        try:
            if b"wait=" in self.scope["query_string"] and await self._renew(Poll(self.scope)):
                return None
            answer = await self._call_view()
            if (hold := self.visit.hold) is None:
                return await answer.send_to(self.send)
            self.tasks.append(asyncio.create_task(self._notice_disconnect()))
            if hold.request.stream:
                return await self._stream(answer)
            return await self._long_poll(hold, self._begin_series(hold, answer))
        finally:
            while self.tasks:  # Popped, since a cancelled task would tie this request into a cycle.
                self.tasks.pop().cancel()
            if self.visit.open_wait is not None:
                await asyncio.to_thread(open_waits.remove, self.visit.open_wait)

    async def _renew(self, poll: Poll) -> bool:
        """Serve a poll as the next of its series. False if it needs the view."""
        if (series := PollSeries.before(poll)) is None:
            return False
        series.pass_open_wait_to(self.visit)
        if not series.covers(poll):
            return False
        hold = series.hold_for(poll)
        if self.visit.open_wait is None:
            allowed = await asyncio.to_thread(self._within_limits, hold.reader)
            if not (allowed and series.covers(poll)):  # Access may have ended meanwhile.
                return False
        self.visit.repeat = True
        self.visit.trace = series.trace
        self.tasks.append(asyncio.create_task(self._notice_disconnect()))
        await self._long_poll(hold, series)
        return True

    def _within_limits(self, reader: Reader) -> bool:
        try:
            reader.count_request()
            self.visit.repeat = True
            self.visit.open_wait = open_waits.add(reader.id)
        except Problem:
            return False
        return True

    def _begin_series(self, hold: Hold, answer: Answer) -> PollSeries:
        audience = self._take_audience()
        return PollSeries(Poll(self.scope), hold, audience, _headers_of(answer), self.visit.trace)

    def _take_audience(self) -> Audience:
        source, self.visit.source = self.visit.source, None
        assert source is not None
        return Audience.of(source)

    async def _long_poll(self, hold: Hold, series: PollSeries) -> None:
        ends_at = time.monotonic() + hold.seconds
        is_long = hold.seconds >= settings.IDLE_POLL_SECONDS
        if is_long:
            ends_at -= ends_at % _RUN_OUT_TOGETHER_SECONDS
        while not self.gone:
            with Follower(hold, series.audience) as self.follower:
                self.follower.time_out_after(ends_at - time.monotonic())
                page = await self.follower.next_page()
            if self.gone:
                break
            timed_out = self.follower.request.timed_out
            if page and page.body:
                series.note_answer(page.cursor)
                if timed_out and is_long:
                    series.keep_open_wait_of(self.visit)
                return await page_answer(self.scope, series.headers, page.body).send_to(self.send)
            self.visit.timed_out = timed_out or time.monotonic() >= ends_at or switchboard.closing
            answer = await self._call_view()
            if self.visit.hold is None:
                return await answer.send_to(self.send)
            hold = self.visit.hold
            series = self._begin_series(hold, answer)
        return None

    async def _stream(self, answer: Answer) -> None:
        await Answer(200, _headers_of(answer), b"").send_head_to(self.send)
        self.tasks.append(asyncio.create_task(self._keep_alive()))
        while (hold := self.visit.hold) is not None:
            self.visit.resume_after = hold.request.after
            with Follower(hold, self._take_audience()) as self.follower:
                await self._send_chunk(answer.body)
                answer.body = b""  # Not kept while the stream is idle.
                if not hold.has_more and not self.gone:
                    await self._send_pages(self.follower)
            if self.gone or switchboard.closing:
                break
            answer = await self._call_view()
        await self.send({"type": "http.response.body", "body": b""})

    async def _send_pages(self, follower: Follower) -> None:
        page = None
        while (page := await follower.next_page(page)) and page.body:
            await self._send_chunk(page.body)
            self.visit.resume_after = page.cursor
            if page.cursor < page.head:  # A backlog is work for a request's own thread.
                break

    async def _call_view(self) -> Answer:
        self.visit.hold = None
        answer = await self.bridge.answer(self.scope, self.receive)
        self.visit.repeat = True
        if answer.status != 200:
            self.visit.hold = None
        return answer

    async def _notice_disconnect(self) -> None:
        await disconnection(self.receive)
        self.gone = True
        if self.follower is not None:
            self.follower.interrupt()

    async def _keep_alive(self) -> None:
        while True:
            await asyncio.sleep(KEEP_ALIVE_SECONDS)
            await self._send_chunk(b": keep-alive\n\n")

    async def _send_chunk(self, chunk: bytes) -> None:
        await self.send({"type": "http.response.body", "body": chunk, "more_body": True})


def _headers_of(answer: Answer) -> Headers:
    return [header for header in answer.headers if header[0] != b"content-length"]
