import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine.presets import PRESETS
from games.records.verify import verify_record
from tests.kit.tables import seat


def test_a_new_guest_is_dealt_in_against_three_hard_bots(api):
    ann = api.guest("Ann")
    match = ann.post("/matches").ok(201)
    assert (match["status"], match["preset"], match["turn_seconds"]) == (
        "active",
        "black_lady",
        None,
    )
    assert [held["bot"] for held in match["seats"]] == [None, "hard", "hard", "hard"]
    assert match["seats"][0]["player"] == {"id": ann.id, "display_name": "Ann", "automated": False}
    assert match["you"]["prompt"] == {
        "hand": 1,
        "type": "pass",
        "turn": 1,
        "count": 3,
        "to": [1, 1, 1],
        "legal": match["you"]["cards"],
    }
    assert (match["hand"]["pass_direction"], match["hand"]["start_seq"]) == ("left", 2)
    assert (match["fairness"]["salt"], match["fairness"]["secret"]) == ("|||", None)
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", match["created_at"])


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_plays_to_the_end_and_its_record_verifies(api, preset):
    bots = 5 if preset == "cancellation" else 3
    table = seat(api, bots=bots, preset=preset, rules={"max_hands": 1}, entropy="abc")
    match = table.play_until()
    assert (match["status"], match["hand"]["phase"]) == ("finished", "scored")
    record = table[0].get(f"{table.path}/record").ok()
    assert record["fairness"] == match["fairness"]
    assert record["fairness"]["salt"] == "abc" + "|" * bots
    assert record["totals"] == [held["total"] for held in match["seats"]]
    verify_record(record)


def everything_seen(client, table):
    """All that a client can read about a match, less what differs between any two matches."""
    match = client.get(table.path).ok()
    events = client.get(f"{table.path}/events").ok()["events"]
    record = client.get(f"{table.path}/record").ok()
    return match | {"id": None}, events, record


def test_swapping_hidden_cards_changes_nothing_that_a_seat_can_read(api, clock):
    people = [api.guest() for _ in range(4)]
    own = "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC"
    tables = [
        seat(api, people, hands=f"{own} | {rest}") for rest in ("QS | 2D | AH", "AH | QS | 2D")
    ]
    for table in tables:
        table.answer(1), table.answer(2)
    assert everything_seen(people[0], tables[0]) == everything_seen(people[0], tables[1])


def test_a_spectator_sees_no_card_that_has_not_been_played(api):
    table, spectator = seat(api, people=4, visibility="public"), api.guest()
    for number in range(4):
        table.answer(number)
    table.play("2C")
    match, events, record = everything_seen(spectator, table)
    assert match["you"] is None
    shown = str([match | {"rules": None}, events, record["hands"]])
    assert set(re.findall(r"'([2-9TJQKA][CDHS])'", shown)) == {"2C"}
    spectator.post(f"{table.path}/moves", {"type": "play", "card": "3C"}).refused(403, "not_seated")


@pytest.mark.parametrize("part", ["", "/events", "/record", "/hands/1", "/plan"])
def test_a_stranger_cannot_tell_a_private_match_from_none(api, part):
    table, stranger = seat(api), api.guest()
    hidden = stranger.get(table.path + part).refused(404, "not_found")
    assert hidden == stranger.get(f"/matches/{'0' * 20}{part}").json


def test_etag(api):
    table = seat(api, people=2)
    etag = table[0].get(table.path).headers["ETag"]
    assert table[0].get(table.path, {"If-None-Match": etag}).status == 304
    assert table[1].get(table.path, {"If-None-Match": etag}).status == 200
    table.answer(1)
    assert table[0].get(table.path, {"If-None-Match": etag}).status == 200


def listed(client, **query):
    return [match["id"] for match in client.get("/matches", **query).ok()["results"]]


def test_the_list_filters_by_turn_and_status(api):
    ann = api.guest()
    passed, to_pass = seat(api, [ann]), seat(api, [api.guest(), ann])
    waiting = ann.post("/matches", {"seats": [{"kind": "me"}, *[{"kind": "open"}] * 3]}).ok(201)
    passed.answer(0)
    assert listed(ann) == [waiting["id"], to_pass.id, passed.id]
    assert listed(ann, your_turn="true") == [to_pass.id]
    assert listed(ann, your_turn="false", status="Active") == [passed.id]
    assert listed(ann, status="waiting,finished") == [waiting["id"]]
    assert ann.get("/matches", your_turn=1).ok()["results"][0]["you"]["prompt"]["type"] == "pass"
    ann.get("/matches", status="over").invalid("status")
    ann.get("/matches", your_turn="maybe").invalid("your_turn")


def test_the_list_pages_through_matches_made_at_one_instant(api, clock):
    ann = api.guest()
    made = {seat(api, [ann]).id for _ in range(5)}
    page, seen = ann.get("/matches", limit=2).ok(), []
    while page["next"]:
        seen += page["results"]
        page = ann.get(page["next"]).ok()
    assert sorted(match["id"] for match in seen + page["results"]) == sorted(made)
    ann.get("/matches", limit=101).invalid("limit")
    ann.get("/matches", cursor="made-up").invalid("cursor")


def test_the_home_screen_takes_four_queries_however_long_it_is(api):
    ann = api.guest()
    for _ in range(6):
        seat(api, [ann, api.guest()])
    with CaptureQueriesContext(connection) as queries:
        assert len(listed(ann, your_turn="true")) == 6
    assert len(queries) == 4  # the token, the matches, their seats, and unread messages
