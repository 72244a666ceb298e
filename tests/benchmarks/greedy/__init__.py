"""What a bystander feels while one caller does the worst that the rate limits allow.

Each load has a service of its own. It prepares, and returns the coroutine to be watched, which
gives a count of the statuses that it was answered with.
"""

import asyncio
import statistics

import psutil

from tests.benchmarks.greedy import queues, requests, storage
from tests.benchmarks.greedy.bystander import Bystander

SLOWEST_MS = 250
LOADS = {
    "hints": requests.hints,
    "sign_ins": requests.sign_ins,
    "export": requests.export,
    "merge": requests.merge,
    "round": requests.swiss_round,
    "lists": requests.lists,
    "unread": requests.unread,
    "vacations": storage.vacations,
    "keys": storage.keys,
    "analyses": queues.analyses,
    "par": queues.par,
    "tables": queues.expert_tables,
    "guests": queues.expert_guests,
}


async def most_memory_added(service, until):
    """The web process's, in bytes."""
    web = psutil.Process(service.web.child.pid)
    most = before = web.memory_info().rss
    while not until.done():
        most = max(most, web.memory_info().rss)
        await asyncio.sleep(0.05)
    return most - before


async def measure_beside(rig, service, prepare):
    load = await prepare(rig, service)
    bystander = await Bystander.arriving_at(service)
    await bystander.play_during(asyncio.sleep(0), least_seconds=1)
    watching = asyncio.create_task(bystander.play_during(load))
    memory = await most_memory_added(service, until=watching)
    asked, bots, statuses = watching.result()
    print(f"  it was answered {dict(statuses)}")
    for title, times in (("a bystander's request", asked), ("their three bots", bots)):
        what = f"{title}, slowest of {len(times)} (median {1000 * statistics.median(times):.0f} ms)"
        rig.report(what, 1000 * max(times), " ms", SLOWEST_MS)
    rig.report("most memory added to the web process", memory / 1e6, " MB")


async def measure(rig, *names):
    for name in names or LOADS:
        print(f" {name}: {LOADS[name].__doc__}", flush=True)
        with rig.service(BLACKLADY_TRUSTED_PROXIES="127.0.0.1") as service:
            await measure_beside(rig, service, LOADS[name])
