"""A person on another network, who plays against three `hard` bots."""

import asyncio
import time
from dataclasses import dataclass

from tests.benchmarks.client import Connection

ADDRESS, LEAST_SECONDS = "198.51.100.7", 5


@dataclass
class Bystander:
    connection: Connection
    authorization: str
    match: dict

    @classmethod
    async def arriving_at(cls, service):
        connection = await Connection.to(service.url, forwarded_for=ADDRESS)
        me = await connection.new_guest()
        match = await connection.request("POST", "/matches", me, {"rules": {"target": 1000}})
        return cls(connection, me, match)

    async def play_during(self, load, least_seconds=LEAST_SECONDS):
        """The seconds of each request, and of each move with three bots', and the load's result."""
        connection, me, path = self.connection, self.authorization, f"/matches/{self.match['id']}"
        requests, bots = [], []
        running, ends_at = asyncio.create_task(load), time.perf_counter() + least_seconds
        while not running.done() or time.perf_counter() < ends_at:
            started, seq = time.perf_counter(), self.match["seq"]
            if self.match["you"]["prompt"]:
                seq = (await connection.answer_prompt(path, me, self.match))["seq"]
                requests.append(time.perf_counter() - started)
            wait = f"{path}/events?after={seq}&wait=50&until=turn"
            page = await connection.request("GET", wait, me)
            if sum(event.get("by") == "bot" for event in page["events"]) == 3:
                bots.append(time.perf_counter() - started)
            self.match = page["match"]
            requests.append(await connection.timed("GET", path, me))
            await asyncio.sleep(0.05)
        return requests, bots, running.result()
