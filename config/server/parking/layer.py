"""Holds long polls and streams open with no thread and no database connection.

It knows nothing of games or tokens. It calls the ordinary view, and if that asks to be held, the
request follows the feed's audience. Whatever is out of the ordinary, such as a revoked token or a
failed query, goes back to the view, which alone refuses.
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
from config.server.bridge import Answer, Bridge
from config.server.parking.followers import Follower
from config.server.parking.renewals import Admission, Poll

KEEP_ALIVE_SECONDS = 15
# Waking the process costs more than answering a poll, so long ones run out in batches.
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
    __slots__ = ("bridge", "chores", "follower", "gone", "receive", "scope", "send", "visit")

    def __init__(self, bridge: Bridge, scope: Scope, receive: Receive, send: Send) -> None:
        self.bridge, self.scope, self.receive, self.send = bridge, scope, receive, send
        self.visit = scope[SCOPE_KEY] = Visit()
        self.gone = False
        self.follower: Follower | None = None
        self.chores: list[asyncio.Task[None]] = []

    async def serve(self) -> None:
        try:
            if b"wait=" in self.scope["query_string"] and await self._renew(Poll(self.scope)):
                return None
            answer = await self._call_view()
            if (hold := self.visit.hold) is None:
                return await answer.send_to(self.send)
            self.chores.append(asyncio.create_task(self._notice_disconnect()))
            if hold.stream_cursor is not None:
                return await self._stream(answer)
            return await self._long_poll(hold, self._admit(hold, answer))
        finally:
            while self.chores:  # Kept, a cancelled one would tie this request into a cycle.
                self.chores.pop().cancel()
            if self.visit.lease_owner is not None:
                await asyncio.to_thread(open_waits.release, self.visit.lease_owner, self.visit.id)

    async def _renew(self, poll: Poll) -> bool:
        """Serve a poll on the admission of the one before. False if it needs the view."""
        if (admission := Admission.before(poll)) is None:
            return False
        has_place = admission.pass_place_to(self.visit)
        if not admission.covers(poll):
            return False
        hold = admission.hold_for(poll)
        assert hold.reader is not None
        if not has_place:
            allowed = await asyncio.to_thread(self._within_limits, hold.reader)
            if not (allowed and admission.covers(poll)):  # Access may have ended meanwhile.
                return False
        self.visit.repeat = True
        self.visit.trace = admission.trace
        self.chores.append(asyncio.create_task(self._notice_disconnect()))
        await self._long_poll(hold, admission)
        return True

    def _within_limits(self, reader: Reader) -> bool:
        try:
            reader.count_request()
            self.visit.repeat = True
            open_waits.acquire(reader.id, self.visit.id)
        except Problem:
            return False
        self.visit.lease_owner = reader.id
        return True

    def _admit(self, hold: Hold, answer: Answer) -> Admission | None:
        if (audience := self._take_audience()) is None:
            return None
        return Admission(Poll(self.scope), hold, audience, _headers_of(answer), self.visit.trace)

    def _take_audience(self) -> Audience | None:
        source, self.visit.source = self.visit.source, None
        return Audience.of(source) if source else None

    async def _long_poll(self, hold: Hold, admission: Admission | None) -> None:
        ends_at = time.monotonic() + hold.seconds
        is_long = hold.seconds >= settings.IDLE_POLL_SECONDS
        if is_long:
            ends_at -= ends_at % _RUN_OUT_TOGETHER_SECONDS
        while not self.gone:
            with Follower(hold, admission.audience if admission else None) as self.follower:
                self.follower.run_out_after(ends_at - time.monotonic())
                page = await self.follower.next_page()
            if self.gone:
                break
            if admission and page and page.body:
                admission.note_answer(page.cursor)
                if self.follower.wish.last_call and is_long:
                    admission.keep_place_of(self.visit)
                answer = Answer.of(200, admission.headers, page.body, "application/json")
                return await answer.send_to(self.send)
            ran_out = self.follower.wish.last_call or time.monotonic() >= ends_at
            self.visit.last_call = ran_out or switchboard.closing
            answer = await self._call_view()
            if self.visit.hold is None:
                return await answer.send_to(self.send)
            hold = self.visit.hold
            admission = self._admit(hold, answer)
        return None

    async def _stream(self, answer: Answer) -> None:
        await Answer(200, _headers_of(answer), b"").send_head_to(self.send)
        self.chores.append(asyncio.create_task(self._keep_alive()))
        while (hold := self.visit.hold) is not None:
            self.visit.resume_after = hold.stream_cursor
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
        """It asks for a page only when the last has left, so a slow reader has one at most."""
        page = None
        while (page := await follower.next_page(page)) and page.body:
            await self._send_chunk(page.body)
            self.visit.resume_after = page.cursor
            if page.cursor < page.head:  # A backlog is work for a request's own thread.
                break

    async def _call_view(self) -> Answer:
        self.visit.hold = None
        answer = await self.bridge.answer(self.scope)
        self.visit.repeat = True
        if answer.status != 200:
            self.visit.hold = None
        return answer

    async def _notice_disconnect(self) -> None:
        while (await self.receive())["type"] != "http.disconnect":
            pass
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
