"""A move that reached the server in time is never lost to the clock."""

from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from games.matches.clocks import outages
from games.matches.clocks.models import Heartbeat, Outage
from tests.kit.tables import seat
from tests.kit.worker import run_task, run_tasks


@pytest.fixture
def tables(api, clock):
    return [seat(api, preset="no_pass", hands="2C", turn_seconds=10) for _ in range(2)]


def timed_out(table):
    return any(event["by"] == "clock" for event in table.events(0, "card_played"))


def seconds_left(table):
    deadline = datetime.fromisoformat(table.view()["seats"][0]["deadline"])
    return (deadline - timezone.now()).total_seconds()


def pass_seconds(clock, seconds, **heartbeat):
    for _ in range(seconds):
        clock.jump(seconds=1)
        outages.note_web_is_up(**heartbeat)
        run_task("upkeep.sweep_matches")
        run_task("upkeep.catch_up")
        run_tasks("bots")


def test_a_clock_waits_for_an_unanswered_move_and_others_do_not(tables, clock):
    pass_seconds(clock, 9)
    pass_seconds(clock, 5, unanswered=[(tables[0].id, timezone.now())])
    assert [timed_out(table) for table in tables] == [False, True]
    tables[0].play("2C")


def test_a_move_that_came_too_late_or_was_refused_saves_nobody(tables, clock):
    pass_seconds(clock, 9)
    in_time = timezone.now()
    too_late = in_time + timedelta(seconds=1.5)
    pass_seconds(clock, 2, unanswered=[(tables[0].id, too_late), (tables[1].id, in_time)])
    assert [timed_out(table) for table in tables] == [True, False]
    pass_seconds(clock, 1)
    assert timed_out(tables[1])


def test_a_503_gives_that_match_its_time_back_once(tables, clock):
    pass_seconds(clock, 8)
    arrived_at = timezone.now()
    pass_seconds(clock, 4, unanswered=[(tables[0].id, arrived_at)])
    failed = [(match_id, arrived_at, timezone.now()) for match_id in (tables[0].id, "no-such")]
    pass_seconds(clock, 1, failed=failed)
    assert (seconds_left(tables[0]), timed_out(tables[1])) == (2, True)
    pass_seconds(clock, 1)
    assert (seconds_left(tables[0]), Outage.objects.count()) == (1, 0)


def test_time_with_no_free_thread_is_given_back_to_all(tables, clock):
    pass_seconds(clock, 4)
    pass_seconds(clock, 20, stalled_since=timezone.now())
    pass_seconds(clock, 1)
    assert [seconds_left(table) for table in tables] == [6, 6]


def test_a_web_process_that_falls_silent_holds_the_clocks_and_is_then_forgotten(tables, clock):
    pass_seconds(clock, 9)
    Heartbeat.objects.create(part="web-other", at=timezone.now())
    pass_seconds(clock, 4)
    assert [seconds_left(table) for table in tables] == [1, 1]
    assert not Heartbeat.objects.filter(part="web-other").exists()
    pass_seconds(clock, 1)
    assert timed_out(tables[0])
