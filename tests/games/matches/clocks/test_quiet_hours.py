"""A clock of an hour or more, and under a day, stands still at night."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.matches.models import Match
from tests.kit.tables import seat
from tests.kit.tournaments import organise
from tests.kit.worker import run_tasks

HOUR = 3600
ZONE = ZoneInfo("America/New_York")


@pytest.fixture
def sleeper(api, clock):
    """Makes a player with quiet hours, at this time of their wall clock."""

    def make(now, start="22:00", end="07:00"):
        local = datetime.fromisoformat(f"2041-{now}").replace(tzinfo=ZONE)
        clock.advance(seconds=(local - timezone.now()).total_seconds())
        ann = api.guest()
        ann.patch("/me", {"time_zone": ZONE.key, "quiet_hours": {"start": start, "end": end}}).ok()
        return ann

    return make


def deadline(table):
    at = datetime.fromisoformat(table.view()["seats"][0]["deadline"])
    return f"{at.astimezone(ZONE):%m-%d %H:%M}"


@pytest.mark.parametrize(
    ("now", "hours", "turn_seconds", "expected"),
    [
        ("01-10 12:00", ("22:00", "07:00"), HOUR, "01-10 13:00"),
        ("01-10 21:30", ("22:00", "07:00"), HOUR, "01-11 07:30"),
        ("01-10 03:00", ("22:00", "07:00"), HOUR, "01-10 08:00"),
        ("01-10 12:30", ("13:00", "15:00"), HOUR, "01-10 15:30"),
        ("01-10 21:00", ("22:00", "07:00"), 23 * HOUR, "01-12 14:00"),
        ("01-10 21:30", ("22:00", "07:00"), HOUR - 60, "01-10 22:29"),
        ("01-10 21:30", ("22:00", "07:00"), 24 * HOUR, "01-11 21:30"),
        # Only the last ten hours count.
        ("01-10 12:00", ("08:01", "08:00"), 12 * HOUR, "01-11 10:00"),
        # The clocks go forward at 02:00 on 10 March, and back at 02:00 on 3 November.
        ("03-09 21:30", ("22:00", "07:00"), HOUR, "03-10 07:30"),
        ("11-02 21:30", ("22:00", "07:00"), HOUR, "11-03 07:30"),
        ("11-02 20:30", ("21:00", "07:00"), 2 * HOUR, "11-03 07:30"),
        ("03-10 01:30", ("02:15", "02:45"), HOUR, "03-10 04:00"),
    ],
)
def test_the_deadline_allows_for_quiet_hours(api, sleeper, now, hours, turn_seconds, expected):
    assert deadline(seat(api, [sleeper(now, *hours)], turn_seconds=turn_seconds)) == expected


def test_the_reminder_and_the_bot_wait_for_morning(api, clock, sleeper):
    table = seat(api, [ann := sleeper("01-10 21:30")], turn_seconds=HOUR)
    clock.advance(hours=9, minutes=44)
    assert ann.notifications("reminder") == []
    clock.advance(minutes=15)
    assert (len(ann.notifications("reminder")), table.view()["you"]["prompt"]["turn"]) == (1, 1)
    clock.advance(minutes=1)
    assert table.view()["you"]["prompt"]["turn"] == 2


def test_turning_them_off_moves_only_the_next_clock(api, sleeper):
    table = seat(api, [ann := sleeper("01-10 21:30")], turn_seconds=HOUR)
    ann.patch("/me", {"quiet_hours": None}).ok()
    run_tasks("bots")
    assert deadline(table) == "01-11 07:30"
    table.answer(0)
    run_tasks("bots")
    assert deadline(table) == "01-10 22:30"


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"quiet_hours": {"start": "07:00", "end": "17:00"}}, "01-13 04:30"),
        ({"time_zone": "Asia/Tokyo"}, "01-13 03:30"),
    ],
)
def test_a_table_takes_up_new_hours_only_once_a_day(api, clock, sleeper, change, expected):
    table = seat(api, [ann := sleeper("01-10 21:30")], turn_seconds=20 * HOUR)
    ann.patch("/me", change).ok()

    def answer_after(**span):
        clock.advance(**span)
        table.answer(0)
        run_tasks("bots")

    answer_after(hours=12)
    assert deadline(table) == "01-12 14:30"  # with the old night
    answer_after(hours=13)
    assert deadline(table) == expected

    table.post(0, "leave").ok()
    assert Match.objects.get(pk=table.id).rests is None


def test_added_time_also_skips_the_night(api, sleeper):
    table = seat(api, [sleeper("01-10 20:30"), api.guest()], turn_seconds=HOUR)
    table.post(1, "seats/0/time").ok()
    assert deadline(table) == "01-11 07:30"


def test_an_outage_gives_back_only_the_time_that_the_clock_ran(api, clock, sleeper):
    table = seat(api, [sleeper("01-10 21:30")], turn_seconds=HOUR)
    clock.jump(hours=3)
    clock.tick()
    assert deadline(table) == "01-11 08:00"


def test_a_swiss_round_waits_for_nobodys_night(api, sleeper):
    ann = sleeper("01-10 21:30")
    event = organise(api, "swiss", entrants=3, turn_seconds=HOUR)
    event.enter(ann)
    event.start()
    [turn] = ann.notifications("your_turn")
    assert (datetime.fromisoformat(turn["deadline"]) - timezone.now()).total_seconds() == HOUR


@pytest.mark.parametrize(("turn_seconds", "reads"), [(60, 0), (HOUR, 1), (24 * HOUR, 0), (None, 0)])
def test_no_other_clock_reads_quiet_hours(api, turn_seconds, reads):
    table = seat(api, people=4, preset="no_pass", hands="2C | | | ", turn_seconds=turn_seconds)
    with CaptureQueriesContext(connection) as made:
        table.move(0, type="play", card="2C").ok()
    assert sum("notifications_preferences" in query["sql"] for query in made) == reads
