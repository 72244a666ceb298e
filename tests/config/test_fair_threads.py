"""The order in which callers get threads, and the bounds on slow work's queue."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import pytest
from django.http import HttpResponse

from config.core import slow_work
from config.core.fair_threads import FairThreads
from config.core.problems import RateLimited, Unavailable
from config.server.bridge import Bridge
from config.server.callers import Callers


def run(scenario):
    """In a thread, since a browser test may have left this one's event loop running."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, scenario()).result()


def test_callers_take_turns_however_much_each_has_queued():
    async def scenario():
        threads, done = FairThreads("test", 1), []
        await asyncio.gather(*(threads.run(who, partial(done.append, who)) for who in "aaaabbc"))
        return "".join(done), threads.load

    assert run(scenario) == ("abcabaa", 0)


def test_networks_take_turns_however_many_callers_each_has():
    async def scenario():
        threads, done = FairThreads("test", 1), []
        await asyncio.gather(
            *(
                threads.run(who, partial(done.append, who), network=str(who.isupper()))
                for who in "aabcdXXY"
            )
        )
        return "".join(done)

    assert run(scenario) == "abXcYdXa"


def test_a_caller_who_gives_up_or_is_cancelled_leaves_nothing_behind():
    async def scenario():
        threads, gate = FairThreads("test", 1), threading.Event()
        first = asyncio.create_task(threads.run("a", gate.wait))
        cancelled = asyncio.create_task(threads.run("b", lambda: "b"))
        await asyncio.sleep(0)
        assert await threads.run("c", lambda: "c", patience=0.01) is None
        assert threads.longest_wait > 0
        cancelled.cancel()
        gate.set()
        await first
        return await threads.run("c", lambda: "c"), threads.load, threads.longest_wait

    assert run(scenario) == ("c", 0, 0)


def test_a_full_queue_keeps_room_for_those_who_have_nothing_in_it(monkeypatch, settings):
    monkeypatch.setattr(slow_work, "QUEUE_PLACES", 3)
    settings.RATE_LIMITS_ON = True

    async def scenario():
        work, gate = slow_work.SlowWork("tests", each=2), threading.Event()
        tasks = [asyncio.create_task(work.run(who, gate.wait, "here")) for who in "aaabbcdef"]
        tasks.append(asyncio.create_task(work.run("g", gate.wait, "elsewhere")))
        await asyncio.sleep(0)
        gate.set()
        return [type(result) for result in await asyncio.gather(*tasks, return_exceptions=True)]

    here = [bool, bool, RateLimited, bool, Unavailable, *[bool] * 3, Unavailable]
    assert run(scenario) == [*here, bool]


def test_work_that_waits_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(slow_work, "PATIENCE_SECONDS", 0.01)

    async def scenario():
        work, gate = slow_work.SlowWork("tests", each=2), threading.Event()
        first = asyncio.create_task(work.run("a", gate.wait, "here"))
        await asyncio.sleep(0)
        with pytest.raises(Unavailable):
            await work.run("b", gate.wait, "here")
        gate.set()
        await first

    run(scenario)


def test_slow_work_is_not_done_for_a_client_that_has_hung_up():
    work, gate, done = slow_work.SlowWork("tests", each=8), threading.Event(), []

    def view(environ, start):
        start("200 OK", [])
        with suppress(slow_work.Postponed):
            work.enter()
            done.append(environ["PATH_INFO"])
        return HttpResponse()

    async def scenario():
        bridge, hung_up = Bridge(view, Callers(lambda token: None)), asyncio.Event()

        async def hang_up():
            hung_up.set()
            return {"type": "http.disconnect"}

        def request(path, receive):
            scope = {"method": "GET", "path": path, "query_string": b"", "headers": []}
            scope |= {"http_version": "1.1"}
            return asyncio.create_task(bridge.answer(scope, receive))

        ahead = asyncio.create_task(work.run("another", gate.wait, "elsewhere"))
        requests = request("/gone", hang_up), request("/waiting", asyncio.Event().wait)
        await asyncio.wait_for(hung_up.wait(), 30)
        gate.set()
        await asyncio.gather(ahead, *requests)

    run(scenario)
    assert done == ["/waiting"]
