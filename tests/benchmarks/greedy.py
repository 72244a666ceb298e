"""What a bystander feels while one player does the worst that the rate limits allow."""

import asyncio
import time
from collections import Counter

import psutil

from games.engine.presets import resolve_rules
from games.matches.models import Hand, Match, Seat
from tests.benchmarks.client import Connection
from tests.benchmarks.fixtures import copy_match, four_people, new_guests

AT_ONCE, EXPORTED_MATCHES, LEAST_SECONDS = 60, 1000, 5


async def at_once(service, requests):
    connections = [await Connection.to(service.url) for _ in requests]
    for connection, request in zip(connections, requests, strict=True):
        connection.send(*request)
    answers = await asyncio.gather(*(connection.receive_any() for connection in connections))
    return Counter(status for status, _ in answers)


async def hints(service):
    (me,) = new_guests(1)
    match = await (await Connection.to(service.url)).request("POST", "/matches", me, {})
    return at_once(service, [("GET", f"/matches/{match['id']}/hint", me)] * AT_ONCE)


async def sign_ins(service):
    guesses = [{"username": f"name{number}", "password": "wrong"} for number in range(AT_ONCE)]
    return at_once(service, [("POST", "/tokens", "", guess) for guess in guesses])


async def expert_tables(service):
    (me,) = new_guests(1)
    seats = [{"kind": "me"}, *[{"kind": "bot", "level": "expert"}] * 10]
    wanted = {"preset": "cancellation", "rules": {"players": 11}, "seats": seats}

    async def open_and_play():
        connection = await Connection.to(service.url)
        for _ in range(AT_ONCE):
            match = await connection.request("POST", "/matches", me, wanted)
            if match["you"]["prompt"]:
                await connection.answer_prompt(f"/matches/{match['id']}", me, match)
        await asyncio.sleep(LEAST_SECONDS)
        return Counter({201: AT_ONCE})

    return open_and_play()


async def export(service):
    people = four_people(resolve_rules()).skip_to_hand(1000)
    copy_match(people.id, EXPORTED_MATCHES - 1, Match, Seat, Hand)
    return at_once(service, [("GET", "/me/export", people.authorizations[0])])


async def most_memory_added(service, until):
    """The web process's, in bytes."""
    web = psutil.Process(service.web.child.pid)
    most = before = web.memory_info().rss
    while not until.done():
        most = max(most, web.memory_info().rss)
        await asyncio.sleep(0.05)
    return most - before


async def watch(service, load):
    """A person plays against three `hard` bots, from just before the load until it is over."""
    (me,), connection = new_guests(1), await Connection.to(service.url)
    match = await connection.request("POST", "/matches", me, {"rules": {"target": 1000}})
    path, requests, bots = f"/matches/{match['id']}", [], []
    running, ends_at = asyncio.create_task(load), time.perf_counter() + LEAST_SECONDS
    while not running.done() or time.perf_counter() < ends_at:
        started = time.perf_counter()
        seq = (await connection.answer_prompt(path, me, match))["seq"]
        requests.append(time.perf_counter() - started)
        page = await connection.request("GET", f"{path}/events?after={seq}&wait=50&until=turn", me)
        if sum(event.get("by") == "bot" for event in page["events"]) == 3:
            bots.append(time.perf_counter() - started)
        match = page["match"]
        requests.append(await connection.timed("GET", path, me))
        await asyncio.sleep(0.05)
    return requests, bots, running.result()


LOADS = {
    f"{AT_ONCE} hints": hints,
    f"{AT_ONCE} wrong sign-ins": sign_ins,
    f"an export of {EXPORTED_MATCHES} matches": export,
    f"{AT_ONCE} tables of ten experts": expert_tables,  # Last, as they play on.
}


async def measure(rig):
    with rig.service() as service:
        await watch(service, asyncio.sleep(0))
        for name, prepare in LOADS.items():
            watching = asyncio.create_task(watch(service, await prepare(service)))
            memory = await most_memory_added(service, until=watching)
            requests, bots, statuses = watching.result()
            print(f"  beside {name}, answered {dict(statuses)}")
            rig.report(f"  slowest of {len(requests)} requests", 1000 * max(requests), " ms", 250)
            rig.report(f"  three bots, slowest of {len(bots)}", 1000 * max(bots), " ms", 1000)
            rig.report("  most memory added to the web process", memory / 1e6, " MB")
