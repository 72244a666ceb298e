from functools import partial

import pytest

from games.records.verify import verify_record
from tests.kit.panel import match_page
from tests.kit.racing import at_once
from tests.kit.rated import members, profile, rated_table
from tests.kit.tables import seat
from tests.kit.tournaments import check_log, rush


def vote(table, number):
    return table[number].put(f"{table.path}/stop")


def withdraw(table, number):
    return table[number].delete(f"{table.path}/stop")


@pytest.mark.parametrize("hands_at_once", [1, 3])
def test_it_finishes_on_the_hands_scored_and_counts_in_no_statistic(api, panel, hands_at_once):
    table = seat(api, people=4, rules={"hands_at_once": hands_at_once})
    rush(table.id, hands=1)
    before = table.view()
    assert before["open_hands"]
    assert [vote(table, number).ok()["stop_votes"] for number in (2, 2, 0, 1)][-1] == [0, 1, 2]
    over = vote(table, 3).ok()
    assert (over["status"], over["stop_votes"]) == ("finished", [])
    assert over["scores"] == before["scores"]
    totals = [each["total"] for each in before["seats"]]
    assert over["result"]["winners"] == [at for at in range(4) if totals[at] == min(totals)]
    assert table.events(0, "match_finished")[0]["agreed"]
    assert vote(table, 3).ok() == over  # as after a lost answer
    withdraw(table, 3).refused(409, "match_not_active")
    verify_record(table[0].get(f"{table.path}/record").ok())
    check_log()
    assert [profile(one)["statistics"]["matches"] for one in table.people] == [0] * 4
    page = panel.read(match_page(table.id))
    assert "voted to end the match" in page
    assert "finished early, by agreement" in page


def test_with_no_hand_scored_it_is_cancelled(api):
    table = seat(api, people=2)
    vote(table, 0).ok()
    assert vote(table, 1).ok()["status"] == "cancelled"
    assert table.events(0, "match_cancelled")[0]["reason"] == "agreed"
    check_log()


def test_the_others_hear_of_a_proposal_once_and_a_vote_can_be_withdrawn(table):
    table[3].put(f"/me/blocks/{table[1].id}").ok(204)
    for number in (1, 2):
        vote(table, number).ok()
    heard = [[item["seat"] for item in one.notifications("stop_proposed")] for one in table.people]
    assert heard == [[1], [], [1], []]
    assert [withdraw(table, 1).ok()["stop_votes"] for _ in range(2)] == [[2], [2]]
    votes = [(event["seat"], event["stop"]) for event in table.events(0, "stop_voted")]
    assert votes == [(1, True), (2, True), (1, False)]
    for number in (0, 3):
        assert vote(table, number).ok()["status"] == "active"


def test_the_votes_that_remain_decide_when_someone_leaves(table):
    for number in (0, 1, 2):
        vote(table, number).ok()
    assert table.post(2, "leave").ok()["stop_votes"] == [0, 1]
    vote(table, 2).refused(409, "seat_away")
    assert table.post(3, "leave").ok()["status"] == "cancelled"
    assert table.events(0, "match_cancelled")[0]["reason"] == "agreed"


@pytest.mark.parametrize(("voter", "status"), [(0, "cancelled"), (1, "active")])
def test_a_stand_in_settles_it_again_and_ends_that_seats_vote(api, clock, voter, status):
    table = seat(api, people=2, turn_seconds=600)
    vote(table, voter).ok()
    while not (view := table.view())["seats"][1]["away"]:
        clock.tick()
        table.answer(0) if table.view()["you"]["prompt"] else clock.advance(seconds=601)
    assert (view["status"], view["stop_votes"]) == (status, [])
    (word,) = table[0].notifications("player_away")
    assert (word["seat"], word["away"]) == (1, "timeout")


def test_a_moderators_pause_holds_it_back(table, panel):
    for number in (0, 1, 2):
        vote(table, number).ok()
    panel.act(match_page(table.id), "pause")
    vote(table, 3).refused(409, "match_not_active")
    assert table.post(3, "leave").ok()["status"] == "paused"
    panel.act(match_page(table.id), "resume")
    assert table.view()["status"] == "cancelled"


def test_a_rated_match_is_refused(api):
    assert "rated" in vote(rated_table(members(api)), 0).refused(409, "cannot_stop")["detail"]


def test_voting_again_and_again_is_limited(table, rate_limits):
    for _ in range(5):
        vote(table, 0).ok()
        withdraw(table, 0).ok()
    vote(table, 0).refused(429, "rate_limited")


def test_votes_sent_twice_and_all_at_once_end_it_once(service):
    table = seat(service.api, people=4)
    for answer in at_once(*(partial(vote, table, number % 4) for number in range(8))):
        answer.ok()
    logged = [event["type"] for event in table.events()]
    assert logged[-5:] == [*["stop_voted"] * 4, "match_cancelled"]


@pytest.mark.parametrize(("hands", "status"), [(0, "cancelled"), (1, "finished")])
def test_the_match_says_that_it_was_agreed(api, hands, status):
    table = seat(api, people=2, preset="no_pass")
    if hands:
        rush(table.id, hands=hands)
    views = [one.put(f"{table.path}/stop").ok() for one in table.people]
    assert [(view["status"], view["agreed"]) for view in views] == [
        ("active", False),
        (status, True),
    ]
    assert table[0].get("/matches").ok()["results"][0]["agreed"]


def test_a_moderators_cancellation_is_not_taken_for_an_agreement(api, panel):
    table = seat(api, people=2)
    table[0].put(f"{table.path}/stop").ok()
    panel.act(match_page(table.id), "pause")
    table.post(1, "leave").ok()
    panel.act(match_page(table.id), "cancel")
    assert table.view()["agreed"] is False
