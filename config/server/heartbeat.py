"""What a web process tells the clocks: that it is up, and what it has yet to answer."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from datetime import datetime, timedelta
from functools import partial

from django.db import Error as DatabaseError
from django.db import close_old_connections
from django.utils import timezone

from config.core import write_failures
from config.core.fair_threads import FairThreads
from config.server.asgi import App, Message, Receive, Scope, Send
from games.matches.clocks import outages

logger = logging.getLogger(__name__)
_MOVE = re.compile(r"/api/v1/matches/([\w-]{1,20})/(?:moves|plan|claim)/?", re.ASCII)
_RETRY_AFTER = timedelta(seconds=1)
# A heartbeat is stored this long after its time, so that the loop has read every earlier request.
_READING_SECONDS = 0.05


class Heartbeat:
    """It wraps the application, to follow each move from its arrival to its answer."""

    def __init__(self, app: App, threads: FairThreads) -> None:
        self.app, self._threads = app, threads
        self._unanswered: dict[object, tuple[str, datetime]] = {}
        self._failed: list[tuple[str, datetime, datetime]] = []

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if move := scope["method"] in ("POST", "PUT") and _MOVE.fullmatch(scope["path"]):
            return self._follow(move[1], scope, receive, send)
        return self.app(scope, receive, send)

    async def _follow(self, match_id: str, scope: Scope, receive: Receive, send: Send) -> None:
        request = object()

        async def note_arrival() -> Message:
            message = await receive()
            # A move counts once its whole body is here, so that sending half cannot stop a clock.
            if not message.get("more_body"):
                self._unanswered[request] = match_id, timezone.now()
            return message

        async def note_answer(message: Message) -> None:
            arrival = self._unanswered.pop(request, None)
            if arrival and message["status"] == 503:
                self._failed.append((*arrival, timezone.now() + _RETRY_AFTER))
            await send(message)

        try:
            return await self.app(scope, note_arrival, note_answer)
        finally:
            self._unanswered.pop(request, None)

    async def beat(self, thread: Executor) -> None:
        loop = asyncio.get_running_loop()
        while True:
            at = timezone.now()
            await asyncio.sleep(_READING_SECONDS)
            failed, self._failed = self._failed, []
            waited = timedelta(seconds=self._threads.longest_wait)
            note = partial(
                outages.note_web_is_up,
                at,
                stalled_since=at - waited if waited else None,
                unanswered=list(self._unanswered.values()),
                failed=failed,
            )
            stored = await loop.run_in_executor(thread, _store, note)
            write_failures.note_heartbeat(stored=stored)
            if not stored:
                # Keep recent failures for the next heartbeat. Older ones are part of an outage.
                self._failed += [each for each in failed if at - each[2] < outages.LONGEST_SILENCE]
            await asyncio.sleep(outages.HEARTBEAT.total_seconds() - _READING_SECONDS)


async def sign_off(thread: Executor) -> None:
    await asyncio.get_running_loop().run_in_executor(thread, _store, outages.note_web_has_left)


def _store(note: Callable[[], None]) -> bool:
    try:
        close_old_connections()
        note()
    except DatabaseError as error:
        logger.warning("The heartbeat could not be stored: %s", error)
        return False
    return True
