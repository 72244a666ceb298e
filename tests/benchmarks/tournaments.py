"""A daily deal of 10,000 entrants, and a Swiss round of 1,000."""

import asyncio
import random
import statistics
import time

from django.db import connection, transaction

from games.matches.models import Match
from games.tournaments import organising
from games.tournaments.duplicate.daily import daily_deal
from games.tournaments.models import Entrant, Pairing, PairingStatus, Par, Placing, Tournament
from games.tournaments.rules import rules_for_format
from games.tournaments.swiss.pairing import pair
from tests.benchmarks.client import Connection
from tests.benchmarks.fixtures import account, crowd, four_people
from tests.benchmarks.rig import cpu_seconds
from tests.kit.tables import first_legal

SMALL, LARGE, SWISS, EARLIER_ROUNDS = 100, 10_000, 1000, 5
ATTEMPTS = 10  # of four hands each, in each field
_rng = random.Random(1)


def analyze():
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def daily_with(count):
    """Their results are stored without their matches, which the standings never read."""
    daily = daily_deal()
    Entrant.objects.bulk_create(
        Entrant(
            tournament=daily,
            player=player,
            ranked=True,
            results=[4 * _rng.randrange(26) - 26 for _ in range(daily.hands)],
        )
        for player in crowd(count)
    )
    Par.objects.create(tournament=daily, number=1, due_at=None)  # So no search runs meanwhile.
    Tournament.objects.filter(pk=daily.pk).update(entrant_count=count, seq=daily.seq + 1)
    analyze()
    return f"/tournaments/{daily.pk}", [account()[1] for _ in range(ATTEMPTS + 1)]


class Day:
    """One service, with the cost of the last trick of each hand that is played on it."""

    def __init__(self, service, size):
        self.service, (self.path, self.players) = service, daily_with(size)
        self.cpu, self.fresh, self.again = [], [], []

    async def attempt(self, authorization):
        client = await Connection.to(self.service.url)
        match = await client.request("POST", f"{self.path}/play", authorization)
        events, last_card = f"/matches/{match['id']}/events?until=turn&wait=30", None
        while True:
            page = await client.request("GET", f"{events}&after={match['seq']}", authorization)
            match = page["match"]
            if last_card is not None:
                self.cpu.append(cpu_seconds(*self.service.processes) - last_card)
                for times in (self.fresh, self.again):
                    times.append(await client.timed("GET", f"{self.path}/standings", authorization))
            if match["status"] != "active":
                return client.close()
            is_last = len(match["you"]["cards"]) == 1
            last_card = cpu_seconds(*self.service.processes) if is_last else None
            move = first_legal(match["you"]["prompt"])
            await client.request("POST", f"/matches/{match['id']}/moves", authorization, move)


async def measure_daily(rig, small, large):
    for number in range(ATTEMPTS + 1):
        for day in (small, large) if number % 2 else (large, small):
            await day.attempt(day.players[number])
            if number == 0:  # It warms the service, and stores the bots' replies.
                day.cpu, day.fresh, day.again = [], [], []
    for title, times in (("just after a new result", large.fresh), ("unchanged", large.again)):
        median = 1000 * statistics.median(times)
        rig.report(f"standings of {LARGE:,}, {title}", median, " ms", at_most=100)
    rig.report("the slowest of those", 1000 * max(large.fresh + large.again), " ms")
    few, many = (1000 * statistics.median(day.cpu) for day in (small, large))
    for size, cpu in ((SMALL, few), (LARGE, many)):
        rig.report(f"a hand's last trick with {size:,}, CPU", cpu, " ms")
    rig.report(f"{LARGE:,} against {SMALL}", many / few, "x", at_most=1.1)


@transaction.atomic
def swiss_with_history():
    """Some rounds are stored as played, so that the next has repeats to avoid."""
    organiser, authorization = account()
    rules = rules_for_format("swiss", "black_lady", {}, 4)
    settings = {"format": "swiss", "preset": "black_lady", "hands": 4, "level": "hard"}
    settings |= {"rounds": EARLIER_ROUNDS + 1, "round": EARLIER_ROUNDS, "turn_seconds": 3600}
    swiss = organising.create(
        organiser, rules, name="Open", visibility="public", entrant_count=SWISS, **settings
    )
    entrants = Entrant.objects.bulk_create(
        Entrant(tournament=swiss, player=player) for player in crowd(SWISS)
    )
    points, earlier = dict.fromkeys((entrant.pk for entrant in entrants), 0), []
    for number in range(1, EARLIER_ROUNDS + 1):
        lineups = pair({who: -each for who, each in points.items()}, 4, earlier, (), str(number))
        pairings = Pairing.objects.bulk_create(
            Pairing(tournament=swiss, round=number, number=table, status=PairingStatus.COUNTED)
            for table in range(1, len(lineups) + 1)
        )
        placings = Placing.objects.bulk_create(
            Placing(pairing=pairing, entrant_id=who, seat=seat, half_points=2 * seat, hands=4)
            for pairing, lineup in zip(pairings, lineups, strict=True)
            for seat, who in enumerate(lineup)
        )
        for placing in placings:
            points[placing.entrant_id] += placing.half_points
        earlier.append(lineups)
    return swiss, authorization


async def moves_until(client, script, done):
    """A bystander's table, at 20 moves a second."""
    times = []
    while not done(len(times)):
        times.append(1000 * await client.timed(*next(script)))
        await asyncio.sleep(0.05)
    return times


async def measure_pairing(rig, service):
    swiss, authorization = swiss_with_history()
    script = iter(four_people().script(hands=10))
    analyze()
    bystander, organiser = await Connection.to(service.url), await Connection.to(service.url)
    idle = (await moves_until(bystander, script, lambda made: made == 50))[10:]
    began = time.time()
    starting = asyncio.create_task(
        organiser.request("POST", f"/tournaments/{swiss.pk}/start", authorization)
    )
    opened = Match.objects.filter(tournament_id=swiss.pk)
    busy = await moves_until(bystander, script, lambda made: opened.count() == SWISS // 4)
    await starting
    paired, last = (
        swiss.news.filter(type=kind).latest("seq").at.timestamp() - began
        for kind in ("round_started", "table_opened")
    )
    rig.report(f"from the start to the pairing of {SWISS:,}", paired, " s", at_most=2)
    rig.report(f"to the last of its {SWISS // 4} tables being dealt", last, " s")
    for title, times in (("before", idle), ("meanwhile", busy)):
        rig.report(f"another table's move {title}, median", statistics.median(times), " ms")
    rig.report("another table's slowest move meanwhile", max(busy), " ms", at_most=250)


async def measure(rig):
    with rig.service() as one:
        small = Day(one, SMALL)
        with rig.service() as two:
            await measure_daily(rig, small, Day(two, LARGE))
            await measure_pairing(rig, two)
