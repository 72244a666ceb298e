"""A change is worked out once for all who wait, and every guarantee of a feed still holds."""

import socket
import time
from contextlib import ExitStack
from email.utils import parsedate_to_datetime
from urllib.parse import urlsplit

import psutil
import pytest

from config.core.feeds.wakeups import RECHECK_SECONDS
from games.matches.clocks.availability import MOST_VACATION_EVENTS
from tests.kit.chat import say
from tests.kit.processes import wait_until
from tests.kit.streams import frames, open_stream, still_parked
from tests.kit.tables import first_legal, seat

HANDS = "2C | 3C | AC | 4C"
UNANNOUNCED = {"X-Test": "unannounced"}


@pytest.fixture
def table(instrumented):
    return seat(instrumented.api, people=4, preset="no_pass", hands=HANDS)


@pytest.fixture
def follow(instrumented):
    """Opens a stream, and gives its frames from the first change on."""
    with ExitStack() as stack:

        def follow(client, table, **headers):
            path = f"{table.path}/events?after={table.view()['seq']}"
            received = frames(
                stack.enter_context(open_stream(instrumented, client, path, **headers))
            )
            assert next(received)["event"] == "match"
            return received

        yield follow


def batch(received):
    """The events of one change, and the match that follows them."""
    events = []
    while "id" in (frame := next(received)):
        events.append(frame["data"])
    return events, frame["data"]


def poll(client, table, after=5, headers=None, **query):
    return client.get(f"{table.path}/events", headers, after=after, **query)


def play(table, number, card, headers=None):
    table.post(number, "moves", {"type": "play", "card": card}, headers).ok()


def test_each_stream_gets_just_what_its_own_request_would(instrumented, follow):
    rules = {"max_hands": 2, "players": 4}
    table = seat(instrumented.api, people=4, visibility="public", turn_seconds=600, rules=rules)
    readers = [*table.people, instrumented.api.guest(), instrumented.api.guest()]
    streams, view = [follow(reader, table) for reader in readers], table.view()
    views = [table.view(number) for number in range(4)]
    while view["hand"]["number"] == 1:
        number, after = view["hand"]["waiting_for"][0], view["seq"]
        view = table.move(number, **first_legal(views[number]["you"]["prompt"])).ok()
        batches = [batch(stream) for stream in streams]
        views = [match for _, match in batches]
        if after < 12 or view["hand"]["number"] == 2:  # Where there are cards to hide.
            pages = [poll(reader, table, after).ok() for reader in readers]
            assert batches == [(page["events"], page["match"]) for page in pages]
        assert [event["seq"] for event in batches[5][0]] == list(range(after + 1, view["seq"] + 1))


def test_a_move_made_here_is_told_with_no_view_and_no_query(instrumented, table, follow):
    streams = [follow(client, table) for client in table.people * 3]
    with instrumented.recording() as journal:
        play(table, 0, "2C")
        assert {batch(stream)[0][0]["card"] for stream in streams} == {"2C"}
    assert set(journal) == {f"view /api/v1{table.path}/moves", "query web"}


def test_a_lost_announcement_is_caught_and_loaded_once(instrumented, table, follow, background):
    streams = [follow(client, table) for client in table.people * 3]
    waiting = background(poll, table[1], table, wait=50, until="turn")
    still_parked(waiting)
    with instrumented.recording() as journal:
        play(table, 0, "2C", UNANNOUNCED)
        assert {batch(stream)[0][0]["card"] for stream in streams} == {"2C"}
        assert waiting.result(timeout=30).ok()["match"]["you"]["prompt"]["type"] == "play"
    assert journal.count("query feeds") == 3  # the match, its seats, and the move
    assert [entry for entry in journal if "events" in entry] == []


def test_polls_run_out_and_are_renewed_with_no_view_and_no_query(instrumented, table):
    first = poll(table[1], table, headers={"Origin": "https://app.example"}, wait=0.05)
    with instrumented.recording() as journal:
        poll(table[1], table, headers={"Origin": "https://app.example"}, wait=RECHECK_SECONDS + 1)
        again = poll(table[1], table, headers={"Origin": "https://app.example"}, wait=0.1)
    assert journal == []
    assert again.ok() == first.ok() == poll(table[1], table).ok()
    for header in ("Access-Control-Allow-Origin", "Cache-Control", "Content-Type"):
        assert again.headers[header] == first.headers[header]
    line = wait_until(
        lambda: [
            line
            for line in instrumented.service.logs().splitlines()
            if again.headers["X-Request-ID"] in line
        ],
        "its line in the log",
    )[0]
    assert table.id in line
    assert table[1].id in line


def test_an_idle_poll_leaves_its_place_to_the_next_and_to_no_other(instrumented, table, settings):
    with ExitStack() as stack:
        for _ in range(settings.OPEN_WAITS_PER_PLAYER - 1):
            stack.enter_context(open_stream(instrumented, table[1], f"{table.path}/messages"))
        poll(table[1], table, wait=1).ok()
        table[1].get(f"{table.path}/messages", wait=0.01).refused(429, "rate_limited")
        poll(table[1], table, wait=1).ok()
        poll(table[1], table, headers={"Origin": "https://app.example"}, wait=0.01).ok()
        wait_until(
            lambda: table[1].get(f"{table.path}/messages", wait=0.01).status == 200, "the place"
        )


def test_renewed_polls_leave_no_gap(table, background):
    poll(table[3], table, wait=0.01).ok()
    play(table, 0, "2C")  # Between two polls.
    assert [event["seq"] for event in poll(table[3], table, 5, wait=50).ok()["events"]] == [6]
    waiting = background(poll, table[3], table, 6, wait=50)
    still_parked(waiting)
    play(table, 1, "3C")
    assert [event["seq"] for event in waiting.result(timeout=30).ok()["events"]] == [7]
    assert len(poll(table[3], table, 0, wait=50).ok()["events"]) == 7


def test_a_renewed_poll_is_not_given_a_prompt_that_it_has_answered(table, background):
    waiting = background(poll, table[1], table, wait=50, until="turn")
    still_parked(waiting)
    play(table, 0, "2C")
    assert waiting.result(timeout=30).ok()["match"]["you"]["prompt"]
    play(table, 1, "3C", UNANNOUNCED)
    assert poll(table[1], table, 6, wait=0.1, until="turn").ok()["match"]["you"]["prompt"] is None


@pytest.mark.parametrize("query", ["after=5&wait=56", "after=-1&wait=1", "after=5&wait=1&until=x"])
def test_a_renewal_is_checked_like_any_request(table, query):
    poll(table[1], table, wait=0.01).ok()
    table[1].get(f"{table.path}/events?{query}").refused(400, "invalid_request")


def test_one_reader_cannot_renew_the_polls_of_another(instrumented):
    table = seat(instrumented.api, people=4, preset="no_pass", hands=HANDS)
    assert poll(table[1], table, wait=0.01).ok()["match"]["you"]["seat"] == 1
    assert poll(table[2], table, wait=0.01).ok()["match"]["you"]["seat"] == 2
    poll(instrumented.api.guest(), table, wait=0.01).refused(404, "not_found")
    poll(instrumented.api, table, wait=0.01).refused(401, "not_authenticated")


def test_a_revoked_token_cannot_renew(table):
    poll(table[1], table, wait=0.01).ok()
    table[1].delete("/me/tokens/current").ok(204)
    play(table, 0, "2C")
    poll(table[1], table, wait=0.01).refused(401, "not_authenticated")


@pytest.mark.parametrize("headers", [None, UNANNOUNCED])
def test_revoking_a_token_ends_its_renewed_poll_and_its_stream(table, follow, background, headers):
    revoked, other = follow(table[1], table), follow(table[2], table)
    poll(table[1], table, wait=0.01).ok()
    waiting = background(poll, table[1], table, wait=50)
    still_parked(waiting)
    table[1].request("DELETE", "/me/tokens/current", headers=headers).ok(204)
    waiting.result(timeout=30).refused(401, "not_authenticated")
    assert list(revoked) == []
    play(table, 0, "2C")
    assert batch(other)[0][0]["card"] == "2C"


def test_access_that_expires_goes_back_to_the_view(instrumented, table, follow):
    stream = follow(table[1], table, **{"X-Test": "expiring"})
    with instrumented.recording() as journal:
        assert next(stream)["event"] == "match"
    assert f"view /api/v1{table.path}/events" in journal


def test_leaving_a_private_table_ends_the_stream(instrumented, follow):
    host, guest = instrumented.api.guest(), instrumented.api.guest()
    match = host.post("/matches", {"seats": [{"kind": "me"}, *[{"kind": "open"}] * 3]}).ok(201)
    seq = guest.post(f"/invites/{match['invite_code']}/accept").ok()["seq"]
    with open_stream(instrumented, guest, f"/matches/{match['id']}/events?after={seq}") as stream:
        host.delete(f"/matches/{match['id']}/seats/1").ok()
        assert [frame["event"] for frame in frames(stream)] == ["match"]


def test_a_poll_that_runs_out_shows_a_new_name(table):
    poll(table[1], table, wait=0.01).ok()
    table[0].patch("/me", {"display_name": "Renamed"}).ok()
    seats = poll(table[1], table, wait=0.01).ok()["match"]["seats"]
    assert seats[0]["player"]["display_name"] == "Renamed"


def test_a_poll_shows_a_deadline_that_a_vacation_moved_with_no_event(instrumented):
    table = seat(instrumented.api, people=4, turn_seconds=86_400)
    for days in range(1, MOST_VACATION_EVENTS + 3):
        table[0].put("/me/vacation", {"days": days}).ok()
        view = table.view(1)
        page = table[1].get(f"{table.path}/events", after=view["seq"], wait=0.01).ok()
        assert page["match"]["seats"] == view["seats"]


def test_a_block_hides_a_shared_message_from_one_reader(instrumented, table):
    with ExitStack() as stack:
        path = f"{table.path}/messages"
        streams = [
            stack.enter_context(open_stream(instrumented, table[n], path)) for n in (1, 2, 3)
        ]
        table[2].put(f"/me/blocks/{table[0].id}").ok(204)
        say(table, 0, "Hello")
        assert [next(frames(stream))["data"]["text"] for stream in streams] == [
            "Hello",
            None,
            "Hello",
        ]


def test_a_long_polls_date_is_when_it_was_answered(table):
    before = time.time()
    answer = poll(table[1], table, wait=2.1)
    assert parsedate_to_datetime(answer.headers["Date"]).timestamp() > before + 1


def test_a_reader_that_stalls_is_dropped_and_holds_nobody_up(instrumented, table, follow):
    web = psutil.Process(instrumented.service.web.child.pid)
    reading = follow(table[2], table)
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", urlsplit(instrumented.url).port))
        request = (
            f"GET /api/v1{table.path}/events HTTP/1.1\r\nHost: 127.0.0.1\r\nX-Test: padded\r\n"
            f"Accept: text/event-stream\r\nAuthorization: Bearer {table[1].token}\r\n\r\n"
        )
        stalled.sendall(request.encode())
        assert stalled.recv(12) == b"HTTP/1.1 200"
        play(table, 0, "2C")
        assert batch(reading)[0][0]["card"] == "2C"
        address = stalled.getsockname()
        wait_until(lambda: all(each.raddr != address for each in web.net_connections()), "a drop")
