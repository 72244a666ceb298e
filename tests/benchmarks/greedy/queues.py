"""Work left for the workers."""

import asyncio
import time
from collections import Counter

from games.tournaments.models import Par
from tests.benchmarks.client import Connection
from tests.benchmarks.fixtures import account, four_people, new_guests
from tests.benchmarks.greedy.sending import in_turn

EXPERT = {"kind": "bot", "level": "expert"}


async def seconds_to_analyse(service, path, authorization):
    connection, started = await Connection.to(service.url), time.perf_counter()
    while (await connection.request("GET", path, authorization))["status"] == "pending":
        await asyncio.sleep(0.1)
    return time.perf_counter() - started


async def analyses(rig, service):
    """the analysis of 85 hands"""
    greedy, others = four_people().skip_to_hand(86), four_people().skip_to_hand(5)
    me, other = greedy.authorizations[0], others.authorizations[0]

    async def analyse(*hands):
        paths = [f"{others.path}/hands/{number}/analysis" for number in hands]
        return sum([await seconds_to_analyse(service, path, other) for path in paths]) / len(hands)

    alone = await analyse(1, 2)

    async def ask():
        asks = [("GET", f"{greedy.path}/hands/{number}/analysis", me) for number in range(1, 86)]
        statuses = await in_turn(service, asks)
        beside = await analyse(3, 4)
        rig.report(f"another's analysis ({beside:.1f} s), against alone", beside / alone, "x", 4)
        return statuses

    return ask()


async def par(rig, service):
    """20 duplicates of 24 hands, each started and cancelled"""
    (_, me), connection = account(), await Connection.to(service.url)
    wanted = {"name": "Short-lived", "format": "duplicate", "hands": 24}
    played = Par.objects.filter(hand__isnull=False)

    async def start_and_cancel():
        statuses = Counter()
        for _ in range(20):
            made = await connection.request("POST", "/tournaments", me, wanted)
            path, code = f"/tournaments/{made['id']}", {"invite_code": made["invite_code"]}
            steps = [("POST", f"{path}/{step}", me) for step in ("start", "play", "cancel")]
            statuses += await in_turn(service, [("POST", f"{path}/join", me, code), *steps])
        before = played.count()
        await asyncio.sleep(15)
        rig.report("hands of par played in the next 15 s", played.count() - before, "", 1)
        return statuses

    return start_and_cancel()


async def expert_tables(rig, service):
    """60 tables of ten experts"""
    (me,) = new_guests(1)
    seats = [{"kind": "me"}, *[EXPERT] * 10]
    wanted = {"preset": "cancellation", "rules": {"players": 11}, "seats": seats}

    async def open_and_play():
        connection = await Connection.to(service.url)
        for _ in range(60):
            match = await connection.request("POST", "/matches", me, wanted)
            if match["you"]["prompt"]:
                await connection.answer_prompt(f"/matches/{match['id']}", me, match)
        await asyncio.sleep(5)
        return Counter({201: 60})

    return open_and_play()


async def expert_guests(rig, service):
    """40 guests of one address, each playing three experts for 15 s"""
    statuses = Counter()

    async def play():
        connection = await Connection.to(service.url)
        me, wanted = await connection.new_guest(), {"seats": [{"kind": "me"}, *[EXPERT] * 3]}
        match = await connection.request("POST", "/matches", me, wanted)
        path = f"/matches/{match['id']}"
        while True:
            if match["you"]["prompt"]:
                match = await connection.answer_prompt(path, me, match)
                statuses[200] += 1
            wait = f"{path}/events?after={match['seq']}&wait=50&until=turn"
            match = (await connection.request("GET", wait, me))["match"]

    async def all_play():
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(play()) for _ in range(40)]
            await asyncio.sleep(15)
            for guest in playing:
                guest.cancel()
        return statuses

    return all_play()
