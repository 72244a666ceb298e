"""The CPU of one move between people, and of telling it, against the bare view's."""

import asyncio
import sys
from contextlib import contextmanager

import requests

from tests.benchmarks.client import Connection
from tests.benchmarks.fixtures import four_people, new_guests
from tests.benchmarks.listeners import Polls, Stream
from tests.benchmarks.rig import Meter, cpu_seconds
from tests.kit.processes import Process, free_port
from tests.kit.service import CHECKOUT

ROUNDS, SPECTATORS = 5, 200
PARKING_SECONDS = 0.004  # For renewed polls to be parked before the next move.
BARE_MOVE = ("POST", "/games/1", "Token bare", {"type": "play", "card": "QS", "turn": 18})


@contextmanager
def bare_server(rig, service):
    url = f"http://127.0.0.1:{free_port()}"

    def answers():
        try:
            return requests.get(url, timeout=5).status_code == 404
        except requests.ConnectionError:
            return False

    command = [sys.executable, "-m", "tests.benchmarks.bare", url.rpartition(":")[2]]
    variables = service.environment | {"DATABASE_URL": rig.new_database("template0")}
    server = Process(command, service.folder / "bare.log", answers, env=variables, cwd=CHECKOUT)
    try:
        yield url, server.start()
    finally:
        server.stop()


class Audience:
    """A table and those who follow it. A move counts until the last of them has heard of it."""

    def __init__(self, what, at_most, kind=None, spectators=0):
        self.what, self.at_most, self._kind = what, at_most, kind
        self.people, self._spectators = four_people(visibility="public"), new_guests(spectators)
        self.cpu, self.moves, self._listeners = 0.0, 0, []

    async def gather(self, mover, connect):
        self._mover, path = mover, self.people.path
        for authorization in self.people.authorizations + self._spectators if self._kind else ():
            listener = self._kind(await connect(), path, authorization, self.people.seq)
            self._listeners.append(await listener.open())

    async def play_a_hand(self, service):
        script = self.people.script()
        before = cpu_seconds(*service.processes)
        for request in script:
            seq = (await self._mover.request(*request))["seq"]
            for listener in self._listeners:
                await listener.hear_of(seq)
            if self._kind is Polls:
                await asyncio.sleep(PARKING_SECONDS)
        return cpu_seconds(*service.processes) - before, len(script)

    @property
    def cpu_ms(self):
        return 1000 * self.cpu / self.moves

    def leave(self):
        for listener in self._listeners:
            listener.close()


async def compare(rig, service, audiences):
    """Each audience and the bare view take turns, so that the machine's moods touch them all."""
    with bare_server(rig, service) as (url, server):
        bare = Meter(await Connection.to(url), server)
        await bare.warm([BARE_MOVE] * 56)
        for audience in audiences:
            await audience.play_a_hand(service)
        for _ in range(ROUNDS):
            for number, audience in enumerate(audiences):
                cpu, moves = await audience.play_a_hand(service)
                audience.cpu, audience.moves = audience.cpu + cpu, audience.moves + moves
                if number % 2 == 0:
                    await bare.run([BARE_MOVE] * moves)
    rig.report(f"CPU for the bare view ({len(bare.times)} requests)", bare.cpu_ms, " ms")
    for audience in audiences:
        audience.leave()
        what = f"{audience.what} ({audience.cpu_ms:.2f} ms, {audience.moves} moves)"
        rig.report(what, audience.cpu_ms / bare.cpu_ms, "x", audience.at_most)


async def measure(rig):
    with rig.service() as service:
        audiences = [
            Audience("a move that nobody waits for", 1.5),
            Audience("told to four streams", 1.35, Stream),
            Audience("told to four long polls", 3.3, Polls),
            Audience(f"told to four streams and {SPECTATORS} spectators", 6, Stream, SPECTATORS),
        ]
        for audience in audiences:
            await audience.gather(
                await Connection.to(service.url), lambda: Connection.to(service.url)
            )
        await compare(rig, service, audiences)
