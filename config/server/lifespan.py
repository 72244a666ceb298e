"""What a web process does besides answering requests."""

import asyncio
import gc
import logging
import signal
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from types import FrameType

from django.conf import settings
from django.urls import get_resolver

from bots.fast import warm_up
from config.core.fair_threads import FairThreads
from config.core.feeds import open_waits, wakeups
from config.core.feeds.switchboard import switchboard
from config.server import children
from config.server.asgi import App, Receive, Scope, Send
from config.server.heartbeat import Heartbeat, sign_off
from config.server.monitoring import metrics
from config.server.parking import renewals

logger = logging.getLogger(__name__)


class Lifespan:
    def __init__(self, app: App, threads: FairThreads) -> None:
        """Clocks wait while some caller is kept waiting for one of `threads`."""
        self.app = Heartbeat(app, threads)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            return await self.app(scope, receive, send)
        await receive()
        children.stop_with_parent()
        # Load the views and the bots that give hints now, not in somebody's first request.
        get_resolver().check()
        warm_up()
        tempfile.gettempdir()  # Find it now: Python does so by writing, and the disk may fill.
        gc.freeze()  # Full collections stop every request, so have them skip the loaded code.
        # A request gives up the GIL at each query, and by default a busy thread keeps it for 5 ms.
        sys.setswitchinterval(0.001)
        switchboard.loop = asyncio.get_running_loop()
        _end_waits_on_exit(switchboard.loop)
        thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="upkeep")
        chores = [
            wakeups.recheck(thread),
            renewals.end_unused(),
            self.app.beat(thread),
            metrics.report_waiters(),
        ]
        switchboard.connected = settings.EMBEDDED
        if not settings.EMBEDDED:
            chores += [wakeups.relay_from_redis(), open_waits.keep_fresh()]
        running = [asyncio.create_task(chore) for chore in chores]
        await send({"type": "lifespan.startup.complete"})
        await receive()
        switchboard.loop = None
        for task in running:
            task.cancel()
        await sign_off(thread)
        return await send({"type": "lifespan.shutdown.complete"})


def _end_waits_on_exit(loop: asyncio.AbstractEventLoop) -> None:
    """Uvicorn lets open requests finish before it shuts down, so parked ones must hear sooner."""
    if threading.current_thread() is not threading.main_thread():
        return
    uvicorn_handlers = {
        number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)
    }

    def handle(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(switchboard.close)
        if callable(handler := uvicorn_handlers[signal.Signals(number)]):
            handler(number, frame)

    for number in uvicorn_handlers:
        signal.signal(number, handle)
