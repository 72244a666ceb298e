"""An answered turn is read, and a set's queue is pushed once."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.kit.deliveries import after
from tests.kit.tables import seat
from tests.kit.worker import run_tasks

DAY = 86_400
SET = {"hands_at_once": 3, "max_hands": 3}


@pytest.fixture
def at_once():
    """Here the waits are the real ones."""


@pytest.fixture
def pushes(clock, browser):
    """Lets time pass, and gives the turns that have been pushed."""

    def so_far(**span):
        after(clock, **span)
        return [push["turn"] for push in browser.pushes() if push["type"] == "your_turn"]

    return so_far


def unread(client):
    found = [
        (item["type"], item.get("turn")) for item in client.notifications() if not item["read"]
    ]
    assert client.get("/me/summary").ok()["unread_notifications"] == len(found)
    return found


def empty_queue(table):
    while table.view()["you"]["prompt"]:
        table.answer(0)


def test_answering_a_turn_reads_it_and_its_reminder(clock, api, ann):
    table = seat(api, [ann, api.guest()], rules=SET, turn_seconds=400)
    clock.advance(seconds=300)
    table.answer(1)
    assert unread(ann) == [("match_started", None), ("your_turn", 1), ("reminder", 1)]
    table.answer(0)
    assert unread(ann) == [("match_started", None), ("your_turn", 2)]
    assert ann.get("/me/export").ok()["notifications"] == ann.notifications()
    ann.put("/me/notifications/read", {"seq": 99}).ok()
    assert unread(ann) == []


def test_a_turn_is_read_once_its_match_is_over(api, ann):
    seat(api, [ann]).post(0, "leave").ok()
    assert unread(ann) == [("match_started", None)]


def test_the_inbox_takes_as_many_queries_for_many_matches_as_for_one(api, ann):
    counts = []
    for _ in range(3):
        seat(api, [ann]).answer(0)
        with CaptureQueriesContext(connection) as made:
            unread(ann)
        counts.append(len(made))
    assert len(set(counts)) == 1


def test_a_queue_is_pushed_once_and_posted_for_each_prompt(pushes, api, ann, hook, receiver):
    table = seat(api, [ann, api.guest()], rules=SET, turn_seconds=DAY)
    assert pushes(seconds=20) == [1]
    for _ in range(2):
        table.answer(0)
        assert pushes(minutes=10) == [1]
    posted = [each.json for each in receiver.at("/hook")]
    assert [item["turn"] for item in posted if item["type"] == "your_turn"] == [1, 2, 3]


def test_a_push_outlives_the_hands_and_the_news_that_come_after_it(pushes, api, ann):
    table = seat(api, [ann, api.guest()], rules=SET, turn_seconds=DAY)
    table.post(1, "leave").ok()
    run_tasks("bots")
    assert pushes(seconds=20) == [1]


def test_a_player_who_has_begun_on_the_queue_is_not_pushed(pushes, api, ann):
    seat(api, [ann], rules=SET, turn_seconds=DAY).answer(0)
    assert pushes(hours=1) == []


def test_a_queue_that_fills_at_a_sitting_is_pushed_only_once_it_is_left(pushes, api, ann):
    table = seat(api, [ann], rules=SET, turn_seconds=DAY)
    for _ in range(2):
        empty_queue(table)
        run_tasks("bots")
        assert pushes(seconds=179) == []
    assert pushes(seconds=1) == [table.view()["you"]["prompt"]["turn"]]


def test_a_queue_that_fills_later_has_the_usual_wait(pushes, api, ann):
    table = seat(api, [ann], rules=SET, turn_seconds=DAY)
    empty_queue(table)
    assert pushes(minutes=3) == []
    run_tasks("bots")
    assert pushes(seconds=20) == [4]


def test_after_a_timeout_only_what_is_left_to_the_player_is_pushed(pushes, clock, api, ann):
    table = seat(api, [ann], rules=SET, turn_seconds=DAY)
    assert pushes(seconds=20) == [1]
    clock.advance(days=1)
    assert pushes(seconds=20) == [1, table.view()["you"]["prompt"]["turn"]]
