from datetime import datetime, time
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from players.notifications.backlog import backlog
from players.notifications.delivery.timing import quiet_until
from tests.kit.chat import say
from tests.kit.deliveries import after, deliver, store, tell
from tests.kit.tables import seat
from tests.kit.tournaments import organise
from tests.kit.worker import take_messages

NIGHT = {"start": "22:00", "end": "07:00"}


@pytest.fixture
def night(clock, ann):
    """It is 23:00 in Tokyo, where Ann sleeps until 07:00."""
    now = timezone.now()
    clock.jump(seconds=(now.replace(hour=14, minute=0, second=0) - now).seconds)
    ann.patch("/me", {"time_zone": "Asia/Tokyo", "quiet_hours": NIGHT}).ok()


def pushed(browser):
    return [push["type"] for push in browser.pushes()]


def test_a_patch_changes_only_what_it_names(ann, vapid):
    me = ann.get("/me").ok()
    assert me["quiet_hours"] is None
    assert me["notifications"] == {"push": True, "email": False, "muted": []}

    ann.patch("/me", {"quiet_hours": {"start": "0:00", "end": "7:30"}}).ok()
    ann.patch("/me", {"notifications": {"muted": ["message", "Message"]}}).ok()
    me = ann.patch("/me", {"notifications": {"push": False}}).ok()
    assert me["quiet_hours"] == {"start": "00:00", "end": "07:30"}
    assert me["notifications"] == {"push": False, "email": False, "muted": ["message"]}


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"quiet_hours": NIGHT | {"end": "24:00"}}, "quiet_hours.end"),
        ({"quiet_hours": NIGHT | {"end": "22:00"}}, "quiet_hours.end"),
        ({"quiet_hours": {"end": "07:00"}}, "quiet_hours.start"),
        ({"notifications": {"muted": ["chat"]}}, "notifications.muted.0"),
        ({"notifications": {"push": "no"}}, "notifications.push"),
    ],
)
def test_bad_preferences_are_named(ann, body, field):
    ann.patch("/me", body).invalid(field)


@pytest.mark.parametrize("switch", ["push", "email"])
def test_a_channel_that_the_server_lacks_cannot_be_turned_on(ann, switch):
    wanted = {"display_name": "Anna", "notifications": {switch: True}}
    ann.patch("/me", wanted).refused(409, "channel_not_set_up")
    assert ann.get("/me").ok()["display_name"] == "Ann"


def test_a_muted_type_is_not_pushed_but_reaches_webhooks(ann, browser, hook, receiver):
    ann.patch("/me", {"notifications": {"muted": ["message"]}}).ok()
    tell(ann, "message")
    tell(ann, "invited")
    assert (pushed(browser), len(receiver.at("/hook"))) == (["invited"], 2)


def test_with_push_off_no_task_is_queued(ann, browser):
    ann.patch("/me", {"notifications": {"push": False}}).ok()
    store(ann)
    assert take_messages("deliveries") == []


def test_quiet_hours_hold_push_but_not_webhooks(night, clock, ann, browser, hook, receiver):
    tell(ann)
    after(clock, hours=7, minutes=59)
    assert (pushed(browser), len(receiver.at("/hook")), backlog().overdue) == ([], 1, 0)
    after(clock, minutes=1)
    assert pushed(browser) == ["invited"]


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"quiet_hours": None}, ["invited"]),
        ({"time_zone": "Europe/London"}, ["invited"]),
        ({"time_zone": "Asia/Seoul"}, []),
        ({"quiet_hours": None, "notifications": {"push": False}}, []),
    ],
)
def test_what_is_held_follows_a_change_of_settings(night, ann, browser, change, expected):
    tell(ann)
    ann.patch("/me", change).ok()
    deliver()
    assert pushed(browser) == expected


@pytest.mark.parametrize(("answered", "expected"), [(False, ["your_turn"]), (True, [])])
def test_a_turn_played_overnight_is_not_pushed(night, clock, api, ann, browser, answered, expected):
    table = seat(api, [ann, api.guest()])
    deliver()
    if answered:
        table.answer(0)
    after(clock, hours=8)
    assert pushed(browser) == expected


def test_the_morning_brings_the_latest_of_play_and_of_chat(night, clock, api, ann, browser):
    ann.patch("/me", {"quiet_hours": NIGHT | {"end": "18:00"}}).ok()  # long enough for a reminder
    table = seat(api, [ann, api.guest()], turn_seconds=86_400)
    for _ in range(3):
        say(table, 1, "Good night")
    clock.advance(hours=18, minutes=45)
    after(clock, minutes=15)
    assert pushed(browser) == ["message", "reminder"]


def test_the_morning_brings_one_push_for_each_thing(night, clock, api, ann, browser, receiver):
    for acts in (["start"], ["start", "cancel"]):
        api.guest().put(f"/me/friends/{ann.id}").ok(204)
        tell(ann, "moderation", action="warned")
        event = organise(api, "duplicate", entrants=1)
        event.enter(ann)
        for act in acts:
            event.act(act)
    after(clock, hours=8)
    each = ["friend_request", "moderation"]
    assert pushed(browser) == [*each, "tournament_started", *each, "tournament_cancelled"]
    assert len({push["tag"] for push in browser.pushes()}) == 6
    assert len({request.headers["Topic"] for request in receiver.requests}) == 6


@pytest.mark.parametrize(
    ("now", "start", "end", "until"),
    [
        ("2030-06-01T21:59-04:00", "22:00", "07:00", None),
        ("2030-06-01T22:00-04:00", "22:00", "07:00", "2030-06-02T07:00-04:00"),
        ("2030-06-02T06:59-04:00", "22:00", "07:00", "2030-06-02T07:00-04:00"),
        ("2030-06-02T07:00-04:00", "22:00", "07:00", None),
        ("2030-06-02T10:00-04:00", "09:00", "17:00", "2030-06-02T17:00-04:00"),
        ("2030-06-02T23:00-04:00", "22:00", "00:00", "2030-06-03T00:00-04:00"),
        # The clocks go forward at 02:00 on 10 March, and back at 02:00 on 3 November.
        ("2030-03-09T23:00-05:00", "22:00", "07:00", "2030-03-10T07:00-04:00"),
        ("2030-03-10T01:00-05:00", "22:00", "02:30", "2030-03-10T03:30-04:00"),
        ("2030-11-03T01:10-05:00", "22:00", "01:30", "2030-11-03T01:30-05:00"),
    ],
)
def test_quiet_hours_follow_the_wall_clock(now, start, end, until):
    hours = time.fromisoformat(start), time.fromisoformat(end)
    found = quiet_until(datetime.fromisoformat(now), *hours, ZoneInfo("America/New_York"))
    assert found == (until and datetime.fromisoformat(until))
