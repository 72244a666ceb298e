"""Moves a second, and the bytes that a match takes."""

import asyncio
import statistics
import time

from django.db import connection

from games.engine.presets import resolve_rules
from games.matches.models import Move
from tests.benchmarks.client import Connection
from tests.benchmarks.fixtures import four_people
from tests.benchmarks.rig import WebProcesses

CLIENTS = (2, 4, 8, 16)
MOVES_A_STEP, MATCHES_STORED, P99_LIMIT = 2000, 20, 0.1
TABLES = ("games_match", "games_seat", "games_hand", "games_move")


async def play(client, script):
    times = [await client.timed(*request) for request in script]
    client.close()
    return times


async def best_rate(service):
    """Clients that each move again as soon as they are answered, more of them at each step."""
    steps, webs = [], WebProcesses(service)
    for clients in CLIENTS:
        scripts = [four_people().script(MOVES_A_STEP // clients // 55 + 1) for _ in range(clients)]
        connections = [await webs.connect() for _ in range(clients)]
        started = time.perf_counter()
        played = await asyncio.gather(*map(play, connections, scripts))
        times = [seconds for client in played for seconds in client]
        p99 = statistics.quantiles(times, n=100)[98]
        if p99 < P99_LIMIT:
            steps.append((len(times) / (time.perf_counter() - started), clients, p99))
    return max(steps)


def bytes_in(*tables):
    with connection.cursor() as cursor:
        cursor.execute("VACUUM FULL")
        cursor.execute(
            "SELECT sum(pg_total_relation_size(name)) FROM unnest(%s::text[]) name", [list(tables)]
        )
        return float(cursor.fetchone()[0])


async def measure(rig):
    for workers in (1, 2):
        with rig.service(workers) as service:
            rate, clients, p99 = await best_rate(service)
        rig.report(
            f"{workers} web: moves a second ({clients} clients, p99 {1000 * p99:.0f} ms)",
            round(rate),
        )
    with rig.service() as service:
        log, inbox = bytes_in(*TABLES), bytes_in("notifications_notification")
        for _ in range(MATCHES_STORED):
            script = four_people(resolve_rules()).script(hands=100)
            await play(await Connection.to(service.url), script)
        moves = Move.objects.count() / MATCHES_STORED
        log, inbox = bytes_in(*TABLES) - log, bytes_in("notifications_notification") - inbox
    rig.report(
        f"a match to 100 ({moves:.0f} moves), with indexes", log / MATCHES_STORED / 1000, " KB"
    )
    rig.report("its notifications, until they are pruned", inbox / MATCHES_STORED / 1000, " KB")
