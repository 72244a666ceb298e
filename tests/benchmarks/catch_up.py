"""What a phone fetches to learn what happened overnight in its slow matches."""

import gzip
import random
import statistics
import time
from datetime import timedelta

import orjson
from django.utils import timezone

from games.chat.models import Message
from games.chat.services import send_message
from games.engine.commands import Act
from games.engine.presets import resolve_rules
from games.lobby.creation import open_table
from games.matches.changes import changing
from games.matches.log.packing import pack_all
from games.matches.models import Hand, Match, Pack, Seat, SeatKind
from games.matches.opening import Opening
from games.matches.settling import settle
from players.profile.services import create_guest
from tests.benchmarks.client import Connection
from tests.benchmarks.fixtures import copy_match
from tests.kit.positions import random_choice
from tests.kit.tables import one_set

MATCHES, FULL_PAGE = 20, 100
RULES = [{}, one_set(4), {}, one_set(12)]
WORDS = """\
sorry about that queen I was sure you had the ace of spades nice moon well played who passed me all
these hearts back from holiday tomorrow will move tonight after dinner rematch when this one ends
again lucky never saw it coming thanks for waiting your lead""".split()  # noqa: SIM905
rng = random.Random(1)


def open_match(me, rules):
    """With three opponents of its own, so that no two matches compress alike."""
    others = [create_guest(" ".join(rng.sample(WORDS, 2)).title())[0] for _ in range(3)]
    seats = [Seat(kind=SeatKind.PLAYER, player=player) for player in (me, *others)]
    rules = resolve_rules(overrides=rules)
    opening = Opening(rules=rules, seats=seats, preset="black_lady", turn_seconds=3 * 86_400)
    return open_table(me, opening).match.pk, others


def play(table, seats):
    """Every move that these seats can make, each at a time of its own."""
    while due := [seat for seat in table.waiting_for if seat in seats]:
        table.now += timedelta(seconds=rng.randrange(5, 600))
        table.run(Act(due[0], random_choice(table.view(due[0]).you.prompt, rng)))
        settle(table)


def leave_overnight(me, rules):
    match_id, others = open_match(me, rules)
    with changing(match_id) as table:
        for _ in range(rng.randrange(2, 7)):
            table.now = timezone.now() - timedelta(days=1)
            play(table, {0})
            table.mark_read(0, table.match.seq)
            play(table, {1, 2, 3})
    for _ in range(rng.randrange(5)):
        text = " ".join(rng.sample(WORDS, rng.randrange(2, 12))).capitalize()
        _, message = send_message(match_id, rng.choice(others), text)
        at = message.at - timedelta(seconds=rng.randrange(86_400))
        Message.objects.filter(pk=message.pk).update(at=at)


class Phone:
    """Counts its requests, and the bytes that it receives, headers included."""

    def __init__(self, connection, token, encoding):
        self.connection, self.requests, self.bytes = connection, 0, 0
        self.headers = f"Authorization: Bearer {token}\r\nAccept-Encoding: {encoding}"

    async def get(self, path):
        reader, writer = self.connection.reader, self.connection.writer
        writer.write(
            f"GET /api/v1{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{self.headers}\r\n\r\n".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        body = await reader.readexactly(int(head.split(b"content-length: ")[1].split()[0]))
        assert head.split()[1] == b"200", body
        self.requests, self.bytes = self.requests + 1, self.bytes + len(head) + len(body)
        return orjson.loads(gzip.decompress(body) if b"content-encoding: gzip" in head else body)


async def in_one_request(phone):
    page, missed = await phone.get("/matches?include=unread"), {}
    assert page["next"] is None
    for match in page["results"]:
        for feed in ("events", "messages"):
            unread = match["unread"]
            missed[match["id"], feed] = unread[feed]
            if unread[f"has_more_{feed}"]:
                path = f"/matches/{match['id']}/{feed}?after={unread[f'{feed}_cursor']}"
                missed[match["id"], feed] += (await phone.get(path))[feed]
    return missed


async def match_by_match(phone):
    """The phone is taken to remember its markers, which saves it 40 more requests."""
    missed = {}
    for match in (await phone.get("/matches"))["results"]:
        markers = {"events": Match.objects.get(pk=match["id"]).read_seqs["0"], "messages": 0}
        for feed, marker in markers.items():
            page = await phone.get(f"/matches/{match['id']}/{feed}?after={marker}")
            missed[match["id"], feed] = page[feed]
    return missed


async def median_ms(phone, path):
    times = []
    for _ in range(7):
        started = time.perf_counter()
        await phone.get(path)
        times.append(time.perf_counter() - started)
    return 1000 * statistics.median(times)


def fill_a_page():
    """The token of a player with a full page of packed matches, all of them unread."""
    me, token = create_guest()
    match_id, others = open_match(me, one_set(12))
    with changing(match_id) as table:
        play(table, range(4))
    Message.objects.bulk_create(
        Message(match_id=match_id, seq=seq, author=others[0], seat=1, text="x", at=table.now)
        for seq in range(1, 11)
    )
    long_ago = timezone.now() - timedelta(days=30)
    Match.objects.filter(pk=match_id).update(read_seqs={}, moved_at=long_ago)
    list(pack_all(timedelta(days=1)))
    copy_match(match_id, FULL_PAGE - 1, Match, Seat, Hand, Pack, Message)
    return token


async def largest_page(rig, url):
    phone = Phone(await Connection.to(url), fill_a_page(), "gzip")
    path = f"/matches?limit={FULL_PAGE}"
    rig.report(f"a page of {FULL_PAGE} packed matches", await median_ms(phone, path), " ms")
    rig.report("with unread", await median_ms(phone, f"{path}&include=unread"), " ms")


async def measure(rig):
    with rig.service() as service:
        me, token = create_guest()
        for number in range(MATCHES):
            leave_overnight(me, RULES[number % len(RULES)])
        connection = await Connection.to(service.url)
        new, old = Phone(connection, token, "gzip"), Phone(connection, token, "identity")
        missed = await in_one_request(new)
        assert missed == await match_by_match(old)
        for feed in ("events", "messages"):
            count = sum(len(items) for (_, kind), items in missed.items() if kind == feed)
            rig.report(f"unread {feed} in {MATCHES} matches", count)
        rig.report("match by match, with no gzip: requests", old.requests)
        rig.report("received", old.bytes / 1000, " KB")
        rig.report("with include=unread: requests", new.requests, at_most=1)
        rig.report("received", new.bytes / 1000, " KB", at_most=15)
        rig.report("time", await median_ms(new, "/matches?include=unread"), " ms")
        await largest_page(rig, service.url)
