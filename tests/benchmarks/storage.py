"""The bytes that a finished match takes, and what it costs to read once it is packed."""

import random
import time
from datetime import timedelta

import time_machine
from django.db import connection
from django.db.models import Avg
from django.db.models.functions import Length
from django.utils import timezone

from games.engine.presets import resolve_rules
from games.matches.log.packing import pack_all
from games.matches.models import Hand, Match, Move, Pack, Seat
from games.matches.moves.services import submit
from games.matches.selectors import load_table
from players.notifications.models import Notification
from players.notifications.pruning import READ_TURN_LIFETIME, prune_read_turns
from tests.benchmarks.client import Connection
from tests.benchmarks.fixtures import copy_match, four_people
from tests.benchmarks.rig import Meter
from tests.kit.positions import random_choice

ELEVEN_HANDS = resolve_rules(overrides={"target": 1000, "max_hands": 11})
MATCHES, COPIES, ROUNDS, READS = 5, 100, 100, 2
MATCH_MODELS = (Match, Seat, Hand, Move, Pack)


def play(traveller, dice):
    """A move at a time, some seconds apart, since real times are much of what a pack holds."""
    people = four_people(ELEVEN_HANDS)
    table = load_table(people.id)
    while table.is_active:
        traveller.shift(timedelta(seconds=dice.uniform(0.5, 10)))
        seat = table.seats[table.waiting_for[0]]
        table = submit(
            people.id, seat.player, random_choice(table.view(seat.number).you.prompt, dice)
        )
    return people


def kilobytes(*models):
    """With indexes, and without the room that deleted rows leave for new ones."""
    tables = [model._meta.db_table for model in models]
    with connection.cursor() as cursor:
        cursor.execute(f"VACUUM FULL {', '.join(tables)}")
        cursor.execute(
            "SELECT sum(pg_total_relation_size(name)) FROM unnest(%s::text[]) name", [tables]
        )
        return float(cursor.fetchone()[0]) / 1000


def pack():
    assert all(done.is_finished for done in pack_all(timedelta(0)))


def prune(traveller):
    traveller.shift(2 * READ_TURN_LIFETIME)
    after = 0
    while after is not None:
        after = prune_read_turns(after)


def measure_bytes(rig):
    rig.use_new_database()
    dice = random.Random(1)
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        play(traveller, dice)  # So that the first page of each table and index is not counted.
        pack()
        prune(traveller)
        log, inbox = kilobytes(*MATCH_MODELS), kilobytes(Notification)
        kept = Notification.objects.count()
        played = [play(traveller, dice) for _ in range(MATCHES)]
        what = f"a match of 11 hands ({Move.objects.count() / MATCHES:.0f} moves), as rows"
        rig.report(what, (kilobytes(*MATCH_MODELS) - log) / MATCHES, " KB")
        what = (
            f"its {(Notification.objects.count() - kept) / MATCHES:.0f} notifications, as it ends"
        )
        rig.report(what, (kilobytes(Notification) - inbox) / MATCHES, " KB")
        prune(traveller)
        rig.report(
            "how many of them are kept once read turns are pruned",
            (Notification.objects.count() - kept) / MATCHES,
        )
    started = time.process_time()
    pack()
    rig.report("packing it, CPU", 1000 * (time.process_time() - started) / MATCHES, " ms")
    # Tables grow by pages of 8 KB, so it takes many matches to measure one that is this small.
    log = kilobytes(*MATCH_MODELS)
    for people in played:
        copy_match(people.id, COPIES, *MATCH_MODELS)
    packed = (kilobytes(*MATCH_MODELS) - log) / (MATCHES * COPIES)
    rig.report("packed, with its tables and indexes", packed, " KB", at_most=25)
    size = Pack.objects.aggregate(mean=Avg(Length("data")))["mean"]
    rig.report("the pack alone", size / 1000, " KB")


async def measure_reads(rig, service):
    """A packed match against a copy of it that has rows."""
    people = four_people(ELEVEN_HANDS).skip_to_hand(12)
    copy_match(people.id, 1, Match, Seat, Hand, Move)
    twin = Match.objects.exclude(pk=people.id)
    twin.update(pack_at=None)
    pack()
    client, last = await Connection.to(service.url), twin.get().seq
    for what, path, at_most, reader in zip(
        ("its record", "500 of its events", "its last event"),
        ("record", "events", f"events?after={last - 1}"),
        (1.0, None, None),
        people.authorizations,
        strict=False,
    ):
        packed, rows = Meter(client, service.web), Meter(client, service.web)
        turns = [(packed, people.id), (rows, twin.get().pk)]
        for number in range(ROUNDS + 1):
            turns.reverse()
            for meter, match_id in turns:
                requests = [("GET", f"/matches/{match_id}/{path}", reader)] * READS
                await (meter.run if number else meter.warm)(requests)
        what = f"{what}, packed against rows ({rows.median_ms:.1f} ms)"
        rig.report(what, packed.median_ms / rows.median_ms, "x", at_most)


async def measure(rig):
    measure_bytes(rig)
    with rig.service() as service:
        await measure_reads(rig, service)
