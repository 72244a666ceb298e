import subprocess
import sys
import time
import zipfile
from datetime import UTC, datetime, timedelta
from email.utils import formatdate
from functools import partial
from itertools import islice

import pytest
from blacklady_client import Client, Refused, Unreachable
from blacklady_client.clock import ServerClock
from hatchling.builders.wheel import WheelBuilder

from tests.kit.accounts import sign_up
from tests.kit.docs import code_blocks
from tests.kit.processes import free_port, wait_until
from tests.kit.racing import at_once
from tests.kit.relay import losing_first_answers, relay
from tests.kit.service import CHECKOUT
from tests.kit.tables import EASY_BOT, seat
from tests.kit.tournaments import SHORT, organise

pytestmark = pytest.mark.embedded

ONE_HAND = {"rules": {"max_hands": 1}, "seats": [{"kind": "me"}, *[EASY_BOT] * 3]}
NO_PASS = SHORT | {"pass_cycle": ["hold"]}


def choose(match):
    prompt = match["you"]["prompt"]
    return (
        {"cards": prompt["legal"][:3]} if prompt["type"] == "pass" else {"card": prompt["legal"][0]}
    )


def test_the_package_plays_with_nothing_else_installed(service, tmp_path):
    builder = WheelBuilder(str(CHECKOUT / "clients/python"))
    (wheel,) = builder.build(directory=str(tmp_path), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(tmp_path)
    (player,) = code_blocks("../clients/python/README.md", "python")
    (tmp_path / "player.py").write_text(player.replace("http://127.0.0.1:8000", service.url))
    printed = subprocess.check_output([sys.executable, "-ES", tmp_path / "player.py"], timeout=120)
    assert b"'winners'" in printed


def test_programs_play_a_league(service):
    olga = sign_up(service.api, "league-organiser")
    event = organise(service.api, "swiss", 0, olga, rounds=2, hands=1, rules=NO_PASS)
    programs = [Client(service.url) for _ in range(2)]
    for program in programs:
        program.sign_in_as_guest()

    def start_when_full():
        wait_until(lambda: event.view()["entrant_count"] == len(programs), "the entrants")
        event.post(olga, "start").ok()

    playing = (partial(each.play_tournament, event.id, choose, event.code) for each in programs)
    _, *standings = at_once(start_when_full, *playing)
    assert [(each["count"], each["you"]["played"]) for each in standings] == [(2, 2)] * 2


def test_lost_answers_repeat_nothing_and_skip_nothing(service):
    events = []
    with relay(service, losing_first_answers()) as url:
        client = Client(url)
        client.sign_in_as_guest()
        match = client.post("/matches", ONE_HAND)
        ended = client.play(match, choose, events.append)
        assert len(list(client.list_all("/matches"))) == 1
    assert ended["status"] == "finished"
    assert [event["seq"] for event in events] == list(range(match["seq"] + 1, ended["seq"] + 1))


def test_play_takes_back_its_seat_and_goes_on_when_the_table_has_moved(service):
    ann, paths = service.api.guest(), []
    match = ann.post("/matches", ONE_HAND).ok(201)
    match["you"]["prompt"], match["seats"][0]["away"] = None, "timeout"

    def too_late(match):
        prompt = match["you"]["prompt"]
        if prompt["type"] == "pass":
            other = {"type": "pass", "cards": prompt["legal"][-3:]}
            ann.post(f"/matches/{match['id']}/moves", other).ok()
        return choose(match)

    with relay(service, lambda exchange: paths.append((exchange.path, exchange.status))) as url:
        assert Client(url, ann.token).play(match, too_late)["status"] == "finished"
    assert paths[0][0].endswith("/return")
    assert (f"/api/v1/matches/{match['id']}/moves", 409) in paths


def test_a_stream_resumes_where_it_broke(service):
    ann = service.api.guest()
    path = f"/matches/{ann.post('/matches', ONE_HAND).ok(201)['id']}/events"
    with relay(service) as url:
        items = islice(Client(url, ann.token).stream(path, after=1), 3)
        assert [(name, item["seq"]) for name, item in items] == [("item", seq) for seq in (2, 3, 4)]
    assert "match" in (name for name, _ in Client(service.url, ann.token).stream(path))


def test_a_list_is_paged_and_a_repeated_deletion_is_no_error(service):
    ann = service.api.guest()
    made = [ann.post("/me/tokens").ok(201)["id"] for _ in range(3)]

    def fail_first_deletion(exchange):
        if exchange.status == 204:
            exchange.refuse(503, "unavailable")

    with relay(service, fail_first_deletion) as url:
        client = Client(url, ann.token)
        assert client.delete(f"/me/tokens/{made[0]}") == {}
        assert len(list(client.list_all("/me/tokens", limit=1))) == 3
        with pytest.raises(Refused) as refused:
            client.delete(f"/me/tokens/{made[0]}")
    assert refused.value.code == "not_found"


def test_a_limit_is_waited_out_only_within_patience(service):
    waits, told = ["1", "3600"], []

    def limit(exchange):
        exchange.refuse(429, "rate_limited", **{"Retry-After": waits.pop(0)})

    with relay(service, limit) as url, pytest.raises(Refused) as refused:
        Client(url, on_retry=told.append).get("/config")
    assert ([error.retry_after for error in told], refused.value.retry_after) == ([1], 3600)


def test_a_refused_token_is_renewed_once(service):
    ann = service.api.guest()
    assert Client(service.url, "old", renew_token=lambda: ann.token).get("/me")["id"] == ann.id
    with pytest.raises(Refused, match="token"):
        Client(service.url, "old", renew_token=lambda: "no better").get("/me")


def test_a_wrong_address_is_named_and_a_redirect_is_not_followed(service):
    def redirect(exchange):
        exchange.status, exchange.headers = 302, {"Location": f"{service.url}/api/v1/config"}

    with relay(service, redirect) as url, pytest.raises(Unreachable, match="It points to"):
        Client(url, on_retry=pytest.fail).get("/config")
    with pytest.raises(Unreachable, match="Cannot reach"):
        Client(f"http://127.0.0.1:{free_port()}", patience=0).get("/config")
    with pytest.raises(ValueError, match="starts with https"):
        Client("hearts.example")


@pytest.mark.parametrize("ahead", [3600, -3600])
def test_the_clock_is_the_server_s_even_after_a_long_poll(ahead):
    clock, now = ServerClock(), time.time()
    clock.note(formatdate(now + ahead, usegmt=True), sent_at=now)
    clock.note(formatdate(now + ahead - 25, usegmt=True), sent_at=now - 25)
    clock.note("", sent_at=now)
    deadline = datetime.now(UTC) + timedelta(seconds=ahead + 60)
    assert clock.seconds_until(deadline.isoformat()) == pytest.approx(60, abs=5)


def test_a_stream_that_is_reset_resumes_from_the_true_cursor(service):
    with relay(service) as url:  # It breaks the stream straight after the reset.
        client = Client(url)
        client.sign_in_as_guest()
        path = f"/matches/{client.post('/matches', ONE_HAND)['id']}/messages"
        stream = client.stream(path, after=50)
        assert next(stream) == ("reset", {"reset": True, "cursor": 0})
        client.post(path, {"text": "Hello"})
        assert next(stream)[1]["text"] == "Hello"


def test_play_goes_on_from_a_match_that_has_gone_back(service):
    client, events, resets = Client(service.url), [], []
    client.sign_in_as_guest()
    lost = client.post("/matches", ONE_HAND | {"rules": SHORT | {"max_hands": 1, "pass_count": 3}})
    lost["seq"], lost["you"]["prompt"]["turn"] = 500, 9
    ended = client.play(lost, choose, events.append, resets.append)
    [restored] = resets
    assert [event["seq"] for event in events] == list(range(restored["seq"] + 1, ended["seq"] + 1))
    assert ended["status"] == "finished"


def test_a_tournament_goes_on_when_its_match_is_not_in_the_backup(service):
    olga = sign_up(service.api, "restored-organiser")
    event = organise(service.api, "duplicate", 0, olga, hands=1, rules=NO_PASS)
    event.post(olga, "start").ok()
    refused = []

    def lose_the_match(exchange):
        if exchange.path.endswith("/moves") and not refused:
            refused.append(exchange.refuse(404, "not_found"))

    with relay(service, lose_the_match) as url:
        client = Client(url)
        client.sign_in_as_guest()
        assert client.play_tournament(event.id, choose, event.code)["you"]["played"] == 1
    assert refused


def test_a_set_is_played_through_lost_answers_from_a_copy_that_shows_another_hand(service):
    events, asked = [], []

    def note_the_hand(match):
        asked.append((match["you"]["prompt"]["turn"], match["hand"]["number"]))
        assert match["you"]["prompt"]["hand"] == match["hand"]["number"]
        return choose(match)

    with relay(service, losing_first_answers()) as url:
        client = Client(url)
        client.sign_in_as_guest()
        rules = SHORT | {"hands_at_once": 3, "max_hands": 3, "pass_count": 3}
        path = f"/matches/{client.post('/matches', ONE_HAND | {'rules': rules})['id']}"
        other = client.get(path, hand=2)
        assert (other["hand"]["number"], other["you"]["prompt"]) == (2, None)
        client.put(f"{path}/events/read", {"seq": other["seq"]})
        assert client.get(path)["you"]["read_seq"] == other["seq"]
        ended = client.play(other, note_the_hand, events.append)
    assert [turn for turn, _ in asked] == list(range(1, 19))
    assert sorted(hand for _, hand in asked) == [1] * 6 + [2] * 6 + [3] * 6
    assert [event["seq"] for event in events] == list(range(other["seq"] + 1, ended["seq"] + 1))


def test_the_manual_s_inbox_answers_all_that_waits(service):
    ann = service.api.guest()
    rules = {"hands_at_once": 3, "max_hands": 3}
    tables = [seat(service.api, [ann, *(service.api.guest() for _ in range(3))], rules=rules)]
    tables.append(seat(service.api, tables[0].people, rules=rules))
    (inbox,) = code_blocks("libraries.md", "python")
    exec(inbox, {"client": Client(service.url, ann.token), "choose": choose})
    for table in tables:
        assert [hand["waiting_for"] for hand in table.view()["open_hands"]] == [[1, 2, 3]] * 3
