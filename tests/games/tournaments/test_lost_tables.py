"""A round goes on without a table that is damaged or annulled."""

from io import StringIO

import pytest
from django.core.management import call_command

from games.matches.models import Match
from tests.kit.panel import Panel, match_page
from tests.kit.tournaments import advance, check_log, organise, rush


@pytest.fixture
def event(api):
    return organise(api, "swiss", entrants=2, rounds=2, hands=1, turn_seconds=3600).start()


def spoil(event):
    match_id = event.match_of(event[0])
    Match.objects.filter(pk=match_id).update(snapshot={})
    event[0].get(f"/matches/{match_id}").refused(409, "match_damaged")
    return match_id


def repair(match_id, clock):
    call_command("check_log", match_id, repair=True, stdout=StringIO())
    clock.advance(seconds=1)


def round_after(event, clock, **span):
    clock.advance(**span)
    advance()
    return event.view()["round"]


def test_a_round_waits_one_turn_for_a_damaged_table(event, clock):
    match_id = spoil(event)
    assert round_after(event, clock, minutes=59) == 1
    assert round_after(event, clock, minutes=1) == 2
    assert event.tables(1)[0]["status"] == "unfinished"
    assert {(line["played"], line["absences"]) for line in event.standings()} == {(0, 0)}
    (told,) = event[1].notifications("result_voided")
    assert (told["cause"], told["round"]) == ("damage", 1)
    repair(match_id, clock)
    assert event[0].get(f"/matches/{match_id}").ok()["status"] == "cancelled"
    assert event.match_of(event[0]) == event.tables(2)[0]["match"]
    check_log()


def test_a_table_that_is_repaired_before_the_next_round_is_due_counts(api, clock):
    event = organise(api, "swiss", entrants=2, hands=1, round_every_days=7).start()
    match_id = spoil(event)
    assert round_after(event, clock, days=3) == 1
    repair(match_id, clock)
    rush(match_id)
    assert event.tables(1)[0]["status"] == "counted"
    check_log()


def test_whoever_was_removed_from_a_damaged_table_has_no_seat_after_its_repair(event, clock):
    match_id = spoil(event)
    event.organiser.delete(f"{event.path}/entrants/{event[0].id}").ok()
    advance()
    repair(match_id, clock)
    seats = event[1].get(f"/matches/{match_id}").ok()["seats"]
    away = {seat["player"]["id"]: seat["away"] for seat in seats if seat["player"]}
    assert away == {event[0].id: "removed", event[1].id: None}


def test_a_damaged_table_holds_no_weekly_round(api, clock):
    event = organise(api, "swiss", entrants=2, hands=1, round_every_days=7).start()
    spoil(event)
    assert round_after(event, clock, days=7) == 2


def test_a_deserted_table_can_be_annulled(api, event):
    match_id = event.match_of(event[0])
    for client in event.entrants:
        client.post(f"/matches/{match_id}/leave").ok()
    advance()
    assert [line["absences"] for line in event.standings()] == [1, 1]
    assert event[0].get(f"/matches/{match_id}").ok()["tournament_places"] == [None] * 4
    Panel(api, "mod").act(match_page(match_id), "annul")
    assert [line["absences"] for line in event.standings()] == [0, 0]
    assert [each["cause"] for each in event[0].notifications("result_voided")] == ["moderator"]
    check_log()
