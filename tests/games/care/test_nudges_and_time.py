from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from tests.kit.panel import match_page, player_page
from tests.kit.programs import program
from tests.kit.tables import Seated, one_set, seat
from tests.kit.tournaments import organise


def nudges(client):
    return [item for item in client.notifications("reminder") if "nudged_by" in item]


def why_not(table, number=0):
    return table.post(number, "nudge").refused(409, "nobody_to_nudge")["detail"]


def moment(table, number, field):
    return datetime.fromisoformat(table.view()["seats"][number][field])


@pytest.mark.parametrize("turn_seconds", [7 * 86_400, None])
def test_a_nudge_reaches_those_who_have_kept_the_table_waiting_for_an_hour(
    api, clock, turn_seconds
):
    table, dealt = seat(api, people=4, turn_seconds=turn_seconds), timezone.now()
    clock.advance(minutes=59)
    table.answer(1)  # Another's move does not start the hour again.
    assert "an hour yet" in why_not(table)
    assert moment(table, 2, "waiting_since") == dealt
    assert table.view()["seats"][1]["waiting_since"] is None
    clock.advance(minutes=1)
    assert table.post(3, "nudge").ok() == {"seats": [0, 2]}
    assert [[item["nudged_by"] for item in nudges(one)] for one in table.people] == [
        [3],
        [],
        [3],
        [],
    ]
    assert table.post(0, "nudge").ok() == {"seats": [3]}


def test_with_no_clock_answering_one_hand_leaves_the_others_waiting_as_long(api, clock):
    table, dealt = seat(api, people=4, rules=one_set(2), turn_seconds=None), timezone.now()
    clock.advance(hours=1)
    table.answer(1)
    assert moment(table, 1, "waiting_since") == dealt


def test_with_no_clock_the_hour_starts_with_each_prompt(api, clock):
    table = seat(api, people=4, preset="no_pass", hands="3C | 2C | AC | 4C", turn_seconds=None)
    clock.advance(hours=5)
    table.play("2C")
    assert "an hour yet" in why_not(table)
    clock.advance(hours=1)
    assert table.post(0, "nudge").ok() == {"seats": [2]}


def test_nobody_gets_two_in_a_day_from_any_number_of_tables(api, clock):
    first = seat(api, people=2, turn_seconds=7 * 86_400)
    second = seat(api, [api.guest(), first[1]], turn_seconds=7 * 86_400)
    clock.advance(hours=1)
    first.post(0, "nudge").ok()
    clock.advance(hours=23)
    assert "a day" in why_not(first) == why_not(second)
    clock.advance(hours=1)
    second.post(0, "nudge").ok()
    assert len(nudges(first[1])) == 2


def test_a_block_stops_a_nudge_in_the_words_of_the_daily_limit(clock, table):
    clock.advance(hours=1)
    table[1].put(f"/me/blocks/{table[0].id}").ok(204)
    blocked = why_not(table)
    table.post(2, "nudge").ok()
    assert blocked == why_not(table, 3)


def test_vacations_pauses_mutes_and_absence_stop_a_nudge(clock, table, panel):
    clock.advance(hours=1)
    table[1].put("/me/vacation").ok()
    assert "vacation" in why_not(table)
    table[1].delete("/me/vacation").ok(204)
    panel.act(player_page(table[2].id), "mute", term="1 day")
    table.post(2, "nudge").refused(403, "muted")
    table.post(3, "leave").ok()
    table.post(3, "nudge").refused(409, "seat_away")
    panel.act(match_page(table.id), "pause")
    table.post(0, "nudge").refused(409, "match_not_active")
    panel.act(match_page(table.id), "resume")
    assert "an hour yet" in why_not(table)
    assert nudges(table[1]) == []


def test_programs_and_bots_are_left_alone(api, clock):
    table = seat(api, [api.guest(), program(api)])
    clock.jump(hours=1)
    assert "another person" in why_not(table)


def test_an_opponent_gives_one_turn_once_for_a_prompt(clock, table):
    due = moment(table, 1, "deadline")
    for giver in (0, 0, 2):
        assert table.post(giver, "seats/1/time").ok()["seats"][1]["time_given"]
    assert moment(table, 1, "deadline") == due + timedelta(days=1)
    (gift,) = table.events(1, "deadline_changed")
    assert (gift["reason"], gift["seat"], gift["given_by"]) == ("time_given", 1, 0)
    clock.advance(hours=47)
    assert not table.play("2C")["seats"][1]["time_given"]
    assert table.post(1, "seats/2/time").ok()["seats"][2]["time_given"]


def test_time_that_comes_before_the_bot_saves_the_move(clock, table):
    clock.jump(days=1, seconds=1)
    clock.pretend_no_outage()
    clock.sweep()
    table.post(0, "seats/1/time").ok()
    clock.advance(hours=23)
    assert table.events(0, "card_played") == []


def test_time_is_refused_by_name_where_it_cannot_apply(api, table):
    def why(at, giver, number):
        return at.post(giver, f"seats/{number}/time").refused(409, "cannot_give_time")["detail"]

    assert "give you" in why(table, 1, 1)
    assert "Seat 2 has no clock running" in why(table, 1, 2)
    table.post(0, "seats/4/time").refused(404, "not_found")
    assert "no clock" in why(seat(api, people=2, turn_seconds=None), 0, 1)
    assert "partner" in why(seat(api, people=4, rules={"teams": True}), 0, 2)
    table.post(0, "leave").ok()
    table.post(0, "seats/1/time").refused(409, "seat_away")


def test_a_swiss_table_takes_neither_more_time_nor_a_vote(api):
    event = organise(api, "swiss", 4).start()
    table = Seated(event.match_of(event[0]), [event[0]])
    other = (table.view()["you"]["seat"] + 1) % 4
    refusal = table.post(0, f"seats/{other}/time").refused(409, "cannot_give_time")
    assert "round" in refusal["detail"]
    assert "tournament" in table[0].put(f"{table.path}/stop").refused(409, "cannot_stop")["detail"]
