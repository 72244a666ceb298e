"""What a move costs PostgreSQL itself, which is the one part that cannot be multiplied."""

from dataclasses import dataclass

import psutil
from django.db import connection

from games.matches.models import Actor, Move
from tests.benchmarks.client import Connection
from tests.benchmarks.fixtures import four_people
from tests.benchmarks.rig import cpu_seconds

HANDS, SAMPLES = 10, 14


@dataclass
class Spent:
    cpu_ms: float
    wal_bytes: float

    def __sub__(self, other):
        return Spent(self.cpu_ms - other.cpu_ms, self.wal_bytes - other.wal_bytes)

    def __mul__(self, factor):
        return Spent(self.cpu_ms * factor, self.wal_bytes * factor)


def spent_so_far(postgres):
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_current_wal_insert_lsn() - '0/0'")
        [wal_bytes] = cursor.fetchone()
    times = psutil.Process(postgres.child.pid).cpu_times()  # With the children that have ended.
    seconds = cpu_seconds(postgres) + times.children_user + times.children_system
    return Spent(1000 * seconds, int(wal_bytes))


async def send_all(client, postgres, script):
    """What each request cost."""
    before = spent_so_far(postgres)
    for request in script:
        await client.request(*request)
    return (spent_so_far(postgres) - before) * (1 / len(script))


async def play_bots(client, me, path, hands):
    """Until so many hands are scored. It ends with the person to move, so no bot is at work."""
    match = await client.request("GET", path, me)
    while not (match["you"]["prompt"] and len(match["scores"]) >= hands):
        if match["you"]["prompt"]:
            match = await client.answer_prompt(path, me, match)
        wait = f"{path}/events?after={match['seq']}&wait=50&until=turn"
        match = (await client.request("GET", wait, me))["match"]
    return match


async def a_bots_move(client, postgres, a_persons):
    """What a table of a person and three bots cost, less the person's moves."""
    me = await client.new_guest()
    match_id = (await client.request("POST", "/matches", me, {"rules": {"target": 1000}}))["id"]
    start = (await play_bots(client, me, f"/matches/{match_id}", 1))["seq"]
    before = spent_so_far(postgres)
    await play_bots(client, me, f"/matches/{match_id}", 1 + HANDS)
    spent = spent_so_far(postgres) - before
    moves = Move.objects.filter(match=match_id, first_seq__gt=start)
    by_person, by_bots = (moves.filter(actor=actor).count() for actor in (Actor.PLAYER, Actor.BOT))
    return (spent - a_persons * by_person) * (1 / by_bots), by_bots


async def wal_after_a_checkpoint(client, postgres, people):
    """PostgreSQL logs the whole of each page that it changes for the first time since one."""
    total = 0
    for _ in range(SAMPLES):
        script = [people.next_move()]
        with connection.cursor() as cursor:
            cursor.execute("CHECKPOINT")
        total += (await send_all(client, postgres, script)).wal_bytes
    return total / SAMPLES


async def measure(rig):
    with rig.service() as service:
        client, people, postgres = await Connection.to(service.url), four_people(), service.postgres
        await send_all(client, postgres, people.script())
        script = people.script(HANDS)
        a_persons = await send_all(client, postgres, script)
        a_bots, bot_moves = await a_bots_move(client, postgres, a_persons)
        whole_pages = await wal_after_a_checkpoint(client, postgres, people)
    for whose, each, moves in (("person", a_persons, len(script)), ("bot", a_bots, bot_moves)):
        rig.report(f"PostgreSQL's CPU for a {whose}'s move ({moves} moves)", each.cpu_ms, " ms")
        rig.report(f"WAL for a {whose}'s move", round(each.wal_bytes), " bytes")
    rig.report("WAL for a person's first move after a checkpoint", round(whole_pages), " bytes")
