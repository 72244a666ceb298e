"""Moves a second."""

import asyncio
import statistics
import time

from tests.benchmarks.fixtures import four_people
from tests.benchmarks.rig import WebProcesses

CLIENTS = (2, 4, 8, 16)
MOVES_A_STEP, P99_LIMIT = 2000, 0.1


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


async def measure(rig):
    for workers in (1, 2):
        with rig.service(workers) as service:
            rate, clients, p99 = await best_rate(service)
        rig.report(
            f"{workers} web: moves a second ({clients} clients, p99 {1000 * p99:.0f} ms)",
            round(rate),
        )
