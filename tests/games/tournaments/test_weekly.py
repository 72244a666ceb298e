"""Rounds at set intervals, sitting one out, and a round in a calendar."""

from datetime import datetime, timedelta

import icalendar
import pytest
from django.utils import timezone

from tests.kit.tournaments import (
    SHORT,
    account,
    advance,
    check_log,
    describe,
    organise,
    people_at,
)

WEEK = timedelta(days=7)


def weekly(api, entrants=2, **body):
    return organise(api, "swiss", entrants, **{"hands": 1, "round_every_days": 7} | body)


def next_round_at(event):
    return datetime.fromisoformat(event.view()["next_round_at"])


def round_after(event, clock, **span):
    clock.jump(**span)
    advance()
    return event.view()["round"]


def seated(event, number=None):
    return {who for table in event.tables(number) for who in people_at(table)}


def test_a_round_starts_a_week_after_the_one_before_began(api, clock):
    event = weekly(api, rounds=2).start()
    began = timezone.now()
    clock.jump(hours=5)
    event.play_round()
    assert (event.view()["round"], next_round_at(event)) == (1, began + WEEK)
    event.post(event[0], "play").refused(409, "nothing_to_play")
    assert round_after(event, clock, days=6, hours=18, minutes=59) == 1
    assert round_after(event, clock, minutes=1) == 2
    assert event.view()["next_round_at"] is None
    event.play_round()
    assert event.view()["status"] == "finished"  # The last round waits for no week.
    check_log()


def test_a_table_that_runs_late_still_holds_the_next_round(api, clock):
    event = weekly(api).start()
    assert round_after(event, clock, days=9) == 1
    event.play_round()
    assert (event.view()["round"], next_round_at(event)) == (2, timezone.now() + WEEK)
    assert len(event[0].notifications("rounds_moved")) == 1


def test_entrants_hear_when_the_dates_move_and_only_then(api, clock):
    event = weekly(api, rounds=4, starts_at=(timezone.now() + WEEK).isoformat())
    event.sit_out(event[0], 1).ok()
    told = []
    for step in (
        event.start,  # a week early
        lambda: round_after(event, clock, days=7),
        lambda: event.act("rounds/3/start").act("rounds/3/start"),
        lambda: event.act("rounds/4/start"),  # No round comes after it.
    ):
        step()
        told.append(len(event[0].notifications("rounds_moved")))
        event.play_round()
    assert told == [1, 1, 2, 2]


def test_the_organiser_brings_one_round_forward(api, clock):
    event = weekly(api, rounds=4).start()
    event.post(event[0], "rounds/2/start").refused(403, "not_organiser")
    event.post(event.organiser, "rounds/3/start").refused(409, "round_not_next")
    event.post(event.organiser, "rounds/5/start").refused(404, "not_found")
    assert event.act("rounds/2/start").view()["round"] == 1  # Its table is still in play.
    event.play_round()
    event.play_round()
    assert event.act("rounds/2/start").view()["round"] == 2  # A repeat hurries no other.
    assert event.act("rounds/3/start").view()["round"] == 3
    assert next_round_at(event) == timezone.now() + WEEK


@pytest.mark.parametrize(("form", "days"), [("swiss", 0), ("swiss", 32), ("duplicate", 7)])
def test_an_interval_that_cannot_be_kept_is_refused(api, form, days):
    body = describe(form, round_every_days=days)
    account(api).post("/tournaments", body).invalid("round_every_days")


def test_tables_take_finish_early_and_hands_at_once(api):
    event = weekly(api, finish_early=True, hands=2, rules=SHORT | {"hands_at_once": 2}).start()
    match = event.post(event[0], "play").ok()
    assert (match["finish_early"], match["you"]["waiting"]) == (True, [1, 2])


def test_sitting_out_earns_nothing_and_is_no_absence(api):
    event = organise(api, "swiss", entrants=2, rounds=4, hands=1)
    ann, bob = event.entrants
    for number in (3, 1, 2, 2):
        answer = event.sit_out(ann, number).ok()
    assert answer["you"]["sits_out"] == [1, 2, 3]
    assert ann.delete(f"{event.path}/rounds/3/sit-out").ok()["you"]["sits_out"] == [1, 2]
    event.start()
    for number in (1, 2):
        assert seated(event) == {bob.id}
        assert [each["id"] for each in event.get(f"rounds/{number}").ok()["sitting_out"]] == [
            ann.id
        ]
        event.play_round()
    line = event.lines()[ann.id]
    assert [line[key] for key in ("score", "played", "absences", "status")] == [0, 0, 0, "entered"]
    assert seated(event, 3) == {ann.id, bob.id}
    assert ann.get("/me/export").ok()["tournament_entries"][0]["sits_out"] == [1, 2]
    check_log()


def test_only_an_entrant_sits_out_and_only_a_round_to_come(api):
    event = weekly(api, visibility="public")
    ann, bob = event.entrants
    event.sit_out(ann, 1).ok()
    event.start()
    event.sit_out(ann, 1).ok()  # The answer to the first may have been lost.
    ann.delete(f"{event.path}/rounds/1/sit-out").refused(409, "round_paired")
    event.sit_out(bob, 1).refused(409, "round_paired")
    event.sit_out(bob, 4).refused(404, "not_found")
    event.sit_out(api.guest(), 2).refused(409, "nothing_to_play")
    event.act("cancel").sit_out(bob, 2).refused(409, "tournament_over")


def test_a_round_that_everyone_sits_out_takes_its_week(api, clock):
    event = weekly(api)
    for client in event.entrants:
        event.sit_out(client, 1).ok()
    assert (event.start().tables(), event.view()["status"]) == ([], "running")
    assert round_after(event, clock, days=7) == 2
    assert seated(event) == {client.id for client in event.entrants}


def test_the_tournament_says_what_a_page_needs_between_rounds(api, clock):
    event = weekly(api, rounds=3)
    ann, bob = event.entrants

    def coming():
        starts = {each["number"]: each["starts_at"] for each in event.view()["coming_rounds"]}
        return {n: at and datetime.fromisoformat(at) - timezone.now() for n, at in starts.items()}

    assert coming() == {1: None, 2: None, 3: None}
    event.start()
    ann.post(f"/matches/{event.match_of(ann)}/leave").ok()
    assert [event.view(each)["you"]["left_table"] for each in (ann, bob)] == [True, False]
    assert (event.view()["round_in_play"], coming()) == (True, {2: WEEK, 3: 2 * WEEK})
    clock.jump(days=14)
    assert coming() == {2: -WEEK, 3: WEEK}  # A round that is overdue pushes back the next.
    event.sit_out(ann, 2).ok()
    event.play_round()
    event.play_round()
    assert (event.view()["round_in_play"], event.view(ann)["you"]["left_table"]) == (False, False)
    assert event.act("cancel").view()["coming_rounds"] == []


def test_a_round_goes_into_a_calendar(api, clock):
    name = "Tea; cards, and\\more END:VEVENT"
    event = weekly(api, name=name)
    event.get("rounds/1/calendar.ics").refused(409, "round_not_timed")
    event.start().play_round()
    event.get("rounds/1/calendar.ics").refused(409, "round_paired")
    event.get("rounds/2/calendar.ics", api.guest()).refused(404, "not_found")

    def entry(number):
        answer = event.get(f"rounds/{number}/calendar.ics", event[0])
        assert answer.headers["Content-Type"] == "text/calendar; charset=utf-8"
        assert event.code.encode() not in answer.content
        (found,) = icalendar.Calendar.from_ical(answer.content).events
        return found

    second, third = entry(2), entry(3)
    assert second["summary"] == f"{name}: round 2 of 3"
    assert second.start == next_round_at(event).replace(microsecond=0) == third.start - WEEK
    event.act("rounds/2/start")
    moved = entry(3)
    assert (moved["uid"], moved.start) == (third["uid"], second.start)
    assert moved["sequence"] > third["sequence"]
