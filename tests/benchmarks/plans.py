"""Slow play: how many days a match takes, how often it pushes, and what a set adds to a move.

Four `medium` players each look four times a day, at random between 07:00 and 23:00, and answer
whatever waits. They use the API in this process, under a simulated clock.
"""

import random
import statistics
from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import time_machine
from django.db.models import Min
from django.test import override_settings
from django.utils import timezone

from bots.strategies import choose
from games.matches.models import Match
from games.matches.selectors import load_table
from players.notifications.credentials import new_vapid_key
from players.notifications.models import Delivery, DeliveryStatus
from tests.benchmarks import set_cost
from tests.kit.api import Api
from tests.kit.clock import Clock
from tests.kit.deliveries import deliver
from tests.kit.luck import seeded_luck
from tests.kit.receivers import Browser, receiving
from tests.kit.tables import one_set, seat
from tests.kit.worker import run_tasks

LOOKS_A_DAY, FIRST_HOUR, LAST_HOUR = 4, 7, 23
THINKING = timedelta(seconds=10)  # between one player's moves
START = datetime(2030, 1, 7, FIRST_HOUR, tzinfo=UTC)
ORDERS = {"play_equal": True, "duck_when_safe": True}

# What is played, its rules, whether with standing orders, how many matches, and the most days.
CASES = [
    ("12 hands at once, no plans", one_set(12), False, 10, 14),
    ("12 at once, standing orders and finish_early", one_set(12), True, 10, 9),
    ("4 at once, no plans", one_set(4), False, 5, None),
    ("4 at once, standing orders and finish_early", one_set(4), True, 5, None),
    ("12 hands one at a time, no plans", {"max_hands": 12, "target": 1000}, False, 1, None),
]


def look_times(rng):
    day = START.replace(hour=0)
    while True:
        hours = sorted(rng.uniform(FIRST_HOUR, LAST_HOUR) for _ in range(LOOKS_A_DAY))
        yield from (day + timedelta(hours=hour) for hour in hours)
        day += timedelta(days=1)


class Friend:
    def __init__(self, table, number, receiver, rng):
        self._table, self._number, self._receiver = table, number, receiver
        self._path, self._look_times = f"/{table.id}/{number}", look_times(rng)
        self._browser = Browser(receiver.url + self._path)
        table[number].post("/me/devices", self._browser.subscription).ok(201)
        self.acts_at, self._match = next(self._look_times), None
        self._pushes_at_looks = [0]

    def pushes_by_look(self):
        """For each look, the types of the pushes that came since the one before."""
        types = [self._browser.read(push)["type"] for push in self._receiver.at(self._path)]
        return [types[before:after] for before, after in pairwise(self._pushes_at_looks)]

    def act(self):
        """Open the match, or else make the move that they were thinking about."""
        table, number = self._table, self._number
        if self._match is None:
            self._pushes_at_looks.append(len(self._receiver.at(self._path)))
            self._match = table.view(number)
        if self._match["seats"][number]["away"]:
            self._match = table.post(number, "return").ok()
        if prompt := self._match["you"]["prompt"]:
            seen = load_table(table.id).view(number)  # as the answer shows it, but in bots' types
            if seen.you.prompt:  # unless the clock moved first
                move = choose("medium", seen, prompt["turn"]).to_json()
                self._match = table.move(number, **move, turn=seen.you.prompt.turn).ok()
        if prompt and self._match["you"]["prompt"]:
            self.acts_at += THINKING
        else:
            self._match = None
            self.acts_at = next(at for at in self._look_times if at > self.acts_at)


def play_a_match(rules, with_orders, seed, receiver):
    """The days that it took, and each player's pushes by look."""
    with time_machine.travel(START, tick=False) as traveller, seeded_luck(seed):
        clock, rng = Clock(traveller), random.Random(seed)
        table = seat(Api(), people=4, rules=rules, finish_early=with_orders)
        friends = [Friend(table, number, receiver, rng) for number in range(4)]
        for number in range(4 * with_orders):
            table[number].put(f"{table.path}/plan", ORDERS).ok()
        while (match := Match.objects.get(pk=table.id)).is_live:
            friend = min(friends, key=lambda each: each.acts_at)
            pending = Delivery.objects.filter(status=DeliveryStatus.PENDING)
            push_at = pending.aggregate(at=Min("due_at"))["at"]
            next_at = min(filter(None, (friend.acts_at, match.due_at, push_at)))
            traveller.move_to(max(next_at, timezone.now()))
            if next_at == friend.acts_at:
                friend.act()
            elif next_at == match.due_at:
                clock.advance(seconds=1)
            else:
                deliver()
            run_tasks("deliveries")
        assert len(table.view()["scores"]) == rules["max_hands"]
        Delivery.objects.all().delete()
        return (match.ended_at - START) / timedelta(days=1), [f.pushes_by_look() for f in friends]


def measure_days(rig, receiver):
    for what, rules, with_orders, matches, most_days in CASES:
        played = [play_a_match(rules, with_orders, f"{what} {n}", receiver) for n in range(matches)]
        days = [taken for taken, _ in played]
        spread = f"{matches} matches, {min(days):.1f} to {max(days):.1f}"
        rig.report(f"{what} ({spread})", statistics.mean(days), " days", most_days)
        report_pushes(rig, [player for _, four in played for player in four])


def report_pushes(rig, players):
    totals = [sum(map(len, looks)) for looks in players]
    rig.report("  pushes to one player", statistics.mean(totals))
    most = max(total / len(looks) for total, looks in zip(totals, players, strict=True))
    rig.report("  pushes for each look, for the player with most", most, at_most=1)
    looks = [look for player in players for look in player]
    # A timeout empties a queue, which can then fill and be pushed again before the player looks.
    turns = max(look.count("your_turn") for look in looks)
    rig.report("  the most pushes of a turn before one look", turns)
    crowded = [look for look in looks if len(look) > 1]
    others = Counter(kind for look in crowded for kind in look if kind != "your_turn")
    rig.report(f"  looks after several, with {dict(others)}", 100 * len(crowded) / len(looks), "%")


async def measure(rig):
    rig.use_new_database()
    pushing = override_settings(
        ALLOWED_HOSTS=["testserver"],
        WEBHOOK_ALLOW_HOSTS=["127.0.0.1"],
        VAPID_PRIVATE_KEY=new_vapid_key(),
        VAPID_SUBJECT="mailto:operator@example.com",
    )
    with pushing, receiving() as receiver:
        measure_days(rig, receiver)
    await set_cost.measure(rig)
