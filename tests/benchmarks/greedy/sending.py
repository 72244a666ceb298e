"""Ways for a greedy caller to send requests. Each counts the statuses of the answers."""

import asyncio
import time
from collections import Counter

from tests.benchmarks.client import Connection


async def at_once(service, requests):
    connections = [await Connection.to(service.url) for _ in requests]
    for connection, request in zip(connections, requests, strict=True):
        connection.send(*request)
    answers = await asyncio.gather(*(connection.receive_any() for connection in connections))
    return Counter(status for status, _ in answers)


async def in_turn(service, requests, seconds=600, connections=1):
    """Each connection sends the next request when its last is answered, until time is up."""
    statuses, requests, ends_at = Counter(), iter(requests), time.perf_counter() + seconds

    async def send_each():
        connection = await Connection.to(service.url)
        while time.perf_counter() < ends_at and (request := next(requests, None)):
            connection.send(*request)
            status, _ = await connection.receive_any()
            statuses[status] += 1

    await asyncio.gather(*(send_each() for _ in range(connections)))
    return statuses
