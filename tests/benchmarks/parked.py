"""What idle long polls cost, renewals included."""

import asyncio
import time

import psutil
from django.conf import settings
from django.db import connection

from config.server.parking import renewals
from tests.benchmarks.client import Connection
from tests.benchmarks.fixtures import four_people
from tests.benchmarks.listeners import Polls
from tests.benchmarks.rig import cpu_seconds

IDLE_SECONDS, TABLES_AT_A_TIME = 60, 25  # Long enough for every poll and chore to come round.
GOLDEN_RATIO = 0.6180339887  # Its multiples spread any number of polls evenly.


def connections_in_use():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT count(*), count(*) FILTER (WHERE state = 'idle in transaction'"
            " AND now() - xact_start > '1 s')"
            " FROM pg_stat_activity WHERE datname = current_database()"
        )
        return cursor.fetchone()


async def park(service, tables):
    """A poll for each seat. Their first waits differ, so that they run out at a steady rate."""
    polls, pacer = [], await Connection.to(service.url)
    for number, people in enumerate(tables, 1):
        for authorization in people.authorizations:
            poll = Polls(await Connection.to(service.url), people.path, authorization, people.seq)
            share = len(polls) * GOLDEN_RATIO % 1
            polls.append(await poll.open(round(0.01 + share * (settings.MAX_WAIT_SECONDS - 1), 2)))
        if number % TABLES_AT_A_TIME == 0:
            await pacer.request("GET", people.path, people.authorizations[0])
    await asyncio.sleep(1)
    return polls


async def idle_share(service, polls, first_poll_seconds):
    """Per cent of a core, with the views that a short run misses added at their measured cost."""
    await asyncio.sleep(settings.IDLE_POLL_SECONDS)  # until the short first waits are over
    answers, cpu = sum(poll.answers for poll in polls), cpu_seconds(*service.processes)
    await asyncio.sleep(IDLE_SECONDS)
    share = (cpu_seconds(*service.processes) - cpu) / IDLE_SECONDS
    share += len(polls) * first_poll_seconds / renewals.LIFETIME_SECONDS
    return 100 * share, sum(poll.answers for poll in polls) - answers


async def measure(rig, count=2000):
    with rig.service() as service:
        web, mover = psutil.Process(service.web.child.pid), await Connection.to(service.url)
        tables = [four_people() for _ in range(count // 4)]
        moves = [people.next_move() for people in tables]
        for poll in await park(service, [four_people() for _ in range(TABLES_AT_A_TIME)]):
            poll.close()
        threads, memory, cpu = web.num_threads(), web.memory_info().rss, cpu_seconds(service.web)
        polls = await park(service, tables)
        first_poll_seconds = (cpu_seconds(service.web) - cpu) / count
        share, renewed = await idle_share(service, polls, first_poll_seconds)
        what = f"{count} idle polls, CPU of web, worker and beat ({renewed} renewals)"
        rig.report(what, share, "% of a core", at_most=10 * count // 2000)
        rig.report("CPU for a first poll", 1000 * first_poll_seconds, " ms")
        rig.report("more threads", web.num_threads() - threads, at_most=50)
        each = (web.memory_info().rss - memory) / count / 1000
        rig.report("memory each", each, " KB", at_most=30)
        opened, held = connections_in_use()
        rig.report(f"database connections held, of {opened} open in all processes", held, at_most=0)
        started = time.perf_counter()
        for number, move in enumerate(moves):
            seq = (await mover.request(*move))["seq"]
            for poll in polls[number * 4 : number * 4 + 4]:
                await asyncio.wait_for(poll.hear_of(seq), 2)
                poll.close()
        rig.report("every poll was woken by its move, in", time.perf_counter() - started, " s")
