"""Two web processes and a worker tell each other of moves, through a Redis that learns no card."""

import json
import re
from contextlib import ExitStack

import pytest
import redis

from tests.kit.instruments import Instrumented
from tests.kit.service import Service
from tests.kit.streams import open_stream
from tests.kit.tables import seat

pytestmark = pytest.mark.production

HANDS = "2C | 3C | AC | 4C"
UNANNOUNCED = {"X-Test": "unannounced"}
CARD = re.compile(rb"\b[2-9TJQKA][CDHS]\b")


@pytest.fixture(scope="module")
def elsewhere(instrumented, tmp_path_factory):
    """A second web process, in which nobody moves."""
    folder = tmp_path_factory.mktemp("elsewhere")
    with Service(folder, **instrumented.service.environment).running() as service:
        yield Instrumented(service)
        assert "Traceback" not in service.logs()


@pytest.fixture
def follow():
    """Opens a stream, and gives a function that reads it up to the match at some `seq`."""
    with ExitStack() as stack:

        def follow(process, client, table):
            seq = table.view()["seq"]
            stream = open_stream(process, client, f"{table.path}/events?after={seq}")
            chunks = stack.enter_context(stream).iter_content(None)

            def read_to(seq):
                read = b""
                while b"id: %d\n" % seq not in read or not read.endswith(b"\n\n"):
                    read += next(chunks)
                return read

            next(chunks)
            return read_to

        yield follow


@pytest.fixture
def broker(instrumented):
    with redis.Redis.from_url(instrumented.service.redis.url) as client:
        yield client


def loaded(process, client, table, after):
    """What a stream that opens now begins with."""
    with open_stream(process, client, f"{table.path}/events?after={after}") as stream:
        return next(stream.iter_content(None))


def play(table, number, card, headers=None):
    return table.post(number, "moves", {"type": "play", "card": card}, headers).ok()["seq"]


def test_a_move_elsewhere_is_told_byte_for_byte_with_no_query(instrumented, elsewhere, follow):
    table = seat(instrumented.api, people=4, visibility="public", turn_seconds=600)
    readers = [*table.people, instrumented.api.guest()]
    streams, view = [follow(elsewhere, reader, table) for reader in readers], table.view()
    for _ in range(9):  # The passes, and a trick.
        after = view["seq"]
        with elsewhere.recording() as journal:
            view = table.answer(view["hand"]["waiting_for"][0])
            told = [read_to(view["seq"]) for read_to in streams]
        assert journal == []
        assert told == [loaded(instrumented, reader, table, after) for reader in readers]


def test_bots_moves_are_told_with_no_query(instrumented, elsewhere, follow):
    table = seat(instrumented.api, preset="no_pass", hands=HANDS)
    read_to = follow(elsewhere, table[0], table)
    with elsewhere.recording() as journal:
        told = read_to(play(table, 0, "2C") + 3)
    assert journal == []
    assert told.count(b'"by":"bot"') >= 3


def test_a_gap_is_loaded_and_then_nothing_is(instrumented, elsewhere, follow):
    table = seat(instrumented.api, people=4, preset="no_pass", hands=HANDS)
    read_to = follow(elsewhere, table[3], table)
    play(table, 0, "2C", UNANNOUNCED)
    told = read_to(play(table, 1, "3C"))
    assert re.findall(rb"^id: (\d+)", told, re.MULTILINE) == [b"6", b"7"]
    with elsewhere.recording() as journal:
        told = read_to(play(table, 2, "AC"))
    assert journal == []
    assert told == loaded(instrumented, table[3], table, 7)


def test_a_new_name_shows_elsewhere_with_the_next_move(instrumented, elsewhere, follow):
    table = seat(instrumented.api, people=4, preset="no_pass", hands=HANDS)
    read_to = follow(elsewhere, table[3], table)
    table[1].request("PATCH", "/me", {"display_name": "Renamed"}, headers=UNANNOUNCED).ok()
    assert b"Renamed" in read_to(play(table, 0, "2C"))


def test_a_subscriber_sees_no_card_and_what_release_1_1_0_expects(instrumented, broker):
    table = seat(instrumented.api, people=4, preset="no_pass", hands=HANDS)
    heard = {}
    with broker.pubsub() as subscriber:
        subscriber.psubscribe("blacklady:changes", "blacklady:wakeups")
        assert subscriber.get_message(timeout=30)
        assert subscriber.get_message(timeout=30)
        play(table, 0, "2C")
        while len(heard) < 2:
            message = subscriber.get_message(timeout=30)
            if table.id.encode() in message["data"]:
                heard[message["channel"]] = message["data"]
    assert {type(at) for at in json.loads(heard[b"blacklady:wakeups"]).values()} == {int}
    assert not CARD.search(heard[b"blacklady:wakeups"])
    label, sealed = heard[b"blacklady:changes"].split(b"\n", 1)
    assert label.decode() == f"match:{table.id} 6"
    assert not re.search(rb"[ -~]{32}", sealed)  # Chance makes a card, but no run of text.


def test_what_others_publish_is_not_believed_and_stops_nothing(
    instrumented, elsewhere, follow, broker
):
    table = seat(instrumented.api, people=4, preset="no_pass", hands=HANDS)
    read_to = follow(elsewhere, table[3], table)
    for message in (b"", b"\xff\n", b"[]", b'{"match:x": "7"}'):
        broker.publish("blacklady:changes", message)
        broker.publish("blacklady:wakeups", message)
    play(table, 0, "2C", UNANNOUNCED)
    broker.publish("blacklady:changes", f'match:{table.id} 6\n{{"v": 1, "moves": []}}')
    assert read_to(6) == loaded(instrumented, table[3], table, 5)
    with elsewhere.recording() as journal:
        read_to(play(table, 1, "3C"))
    assert journal == []
