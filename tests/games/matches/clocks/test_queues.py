"""One clock for a seat's queue of hands."""

from datetime import datetime

import pytest
from django.core.management import call_command
from django.utils import timezone

from bots import tasks as bot_tasks
from config.core import leases
from config.core.tasks import URGENT_BOTS_QUEUE
from games.engine.presets import resolve_rules
from games.matches.models import Damage, Match, Seat
from tests.kit import positions
from tests.kit.panel import Panel, match_page
from tests.kit.tables import one_set, seat
from tests.kit.worker import run_task, run_tasks, take_messages

DAY = 86_400
SET = {"hands_at_once": 3, "max_hands": 3}


def seconds_left(table, number=0):
    deadline = table.view(number)["seats"][number]["deadline"]
    return deadline and (datetime.fromisoformat(deadline) - timezone.now()).total_seconds()


def waiting(table, number=0):
    return table.view(number)["you"]["waiting"]


def by_clock(table, number=0):
    """The hand of each move that the clock made for this seat."""
    moves = [event for event in table.events() if event.get("by") == "clock"]
    return [event["hand"] for event in moves if event["seat"] == number]


def timeouts(table, number=0):
    return Seat.objects.get(match=table.id, number=number).timeouts


def expire(clock, seconds):
    """Reach the deadline, with no bot yet at work."""
    clock.jump(seconds=seconds)
    clock.pretend_no_outage()
    clock.sweep()


def one_bot_move(table):
    """As a worker that then dies."""
    take_messages()
    with leases.named(table[0].id), leases.named(table[1].id):
        run_task("bots.move", table.id)


@pytest.fixture
def passing(api, clock):
    """Two people are each to pass in three hands, with 1000 seconds."""
    table = seat(api, people=2, rules=SET, turn_seconds=1000)
    run_tasks("bots")
    return table


def four_people(api, hands, turn_seconds=1000):
    """Three hands with the same cards and no pass, in which seat 0 leads."""
    deal = positions.deal(resolve_rules("no_pass", {}), hands).hands
    options = {"preset": "no_pass", "rules": SET, "deals": [deal] * 3}
    return seat(api, people=4, turn_seconds=turn_seconds, **options)


def staggered(api, clock, gap, turn_seconds=1000):
    """Seat 1 has had hand 1 for `gap` seconds, and has just got hand 2."""
    table = four_people(api, "2C | 3C | 4C | AC", turn_seconds)
    table.answer(0)
    clock.advance(seconds=gap)
    table.answer(0)
    return table


def test_answering_one_hand_buys_no_time_for_the_others(passing, clock):
    clock.advance(seconds=400)
    passing.answer(0)
    assert (waiting(passing), seconds_left(passing)) == ([2, 3], 600)


def test_each_hand_counts_from_when_it_came(api, clock):
    table = staggered(api, clock, 300)
    assert (waiting(table, 1), seconds_left(table, 1)) == ([1, 2], 700)
    table.answer(1)
    assert seconds_left(table, 1) == 1000


@pytest.mark.parametrize(("turn_seconds", "expected"), [(1000, 60), (20, 20)])
def test_a_move_leaves_a_minute_or_one_turn(api, clock, turn_seconds, expected):
    table = seat(api, people=2, rules=SET, turn_seconds=turn_seconds)
    clock.advance(seconds=turn_seconds - 1)
    table.answer(0)
    assert (seconds_left(table, 0), seconds_left(table, 1)) == (expected, 1)


def test_a_hand_that_stays_first_does_not_hide_an_older_wait(api, clock):
    table = four_people(api, "2C | 3C | 4C | AC")
    for number in (0, 0, 1, 1, 2, 2):
        table.answer(number)
    clock.advance(seconds=300)
    table.move(3, type="play", card="AC").ok()
    assert (waiting(table, 3), seconds_left(table, 3)) == ([1, 2], 700)


def test_a_card_that_a_plan_plays_as_its_hand_comes_moves_no_deadline(api, clock):
    table = four_people(api, "2C | 3C | 4C | AC")
    table.answer(0)
    table[1].put(f"{table.path}/plan", {"hand": 2, "if_led": {"C": ["3C"]}}).ok()
    clock.advance(seconds=990)
    table.answer(0)
    assert (waiting(table, 1), waiting(table, 2), seconds_left(table, 1)) == ([1], [2], 10)


def test_a_plan_set_for_the_open_prompt_looks_like_any_move(api, clock):
    table = staggered(api, clock, 1)
    clock.advance(seconds=990)
    table[1].put(f"{table.path}/plan", {"hand": 1, "if_led": {"C": ["3C"]}}).ok()
    assert (waiting(table, 1), seconds_left(table, 1)) == ([2], 60)


@pytest.mark.parametrize(("gap", "reminders"), [(100, 1), (300, 2)])
def test_a_reminder_serves_the_hands_close_behind(api, clock, gap, reminders):
    table = staggered(api, clock, gap)
    clock.advance(seconds=750 - gap)
    table.answer(1)
    clock.advance(seconds=gap)
    assert len(table[1].notifications("reminder")) == reminders


def test_an_outage_gives_each_hand_what_it_lost(api, clock):
    table = staggered(api, clock, 300)
    clock.jump(hours=5)
    clock.tick()
    assert seconds_left(table, 1) == 700
    table.answer(1)
    assert seconds_left(table, 1) == 1000


def test_a_vacation_stops_every_hand(api, clock):
    table = staggered(api, clock, 300, DAY)
    table[1].put("/me/vacation", {"days": 2}).ok()
    table.answer(0)
    table.answer(1)
    assert seconds_left(table, 1) == 3 * DAY
    table[1].delete("/me/vacation").ok(204)
    table.answer(1)
    assert (waiting(table, 1), seconds_left(table, 1)) == ([3], DAY)


def test_time_that_is_given_reaches_every_hand_and_one_that_comes_later(api, clock):
    table = staggered(api, clock, 300)
    for _ in range(2):
        table.post(0, "seats/1/time").ok()
    table.answer(0)
    left = []
    for _ in range(3):
        left.append(seconds_left(table, 1))
        table.answer(1)
    assert left == [1700, 2000, 2000]


def test_time_that_is_given_for_each_prompt_does_not_pile_up(api, clock):
    table = seat(api, people=4, rules=one_set(3), turn_seconds=1000)
    for _ in range(3):
        table.post(0, "seats/1/time").ok()
        assert seconds_left(table, 1) == 2000
        table.answer(1)


def test_a_moderators_pause_and_extension_reach_every_hand(api, passing, clock):
    panel, page = Panel(api, "moderator"), match_page(passing.id)
    clock.advance(seconds=900)
    panel.act(page, "pause")
    clock.advance(days=1)
    panel.act(page, "resume")
    panel.act(page, "extend", seconds=600)
    passing.answer(0)
    assert seconds_left(passing) == 1600


def test_one_deadline_answers_the_whole_queue_and_is_one_timeout(passing, clock):
    passing.answer(0)
    clock.advance(seconds=1000)
    assert (by_clock(passing, 0)[:2], timeouts(passing, 0)) == ([2, 3], 1)
    assert (by_clock(passing, 1)[-1], timeouts(passing, 1)) == (3, 1)
    assert [each["away"] for each in passing.view()["seats"]] == [None] * 4
    call_command("check_log")


def test_the_bot_plays_on_only_to_reach_an_overdue_hand(api, clock):
    table = four_people(api, "2C | 3C | 4C | AC KC QC JC TC 9C 8C 7C 6C 5C")
    for number in (0, 0, 1, 1, 2, 2):
        table.answer(number)
    table.answer(0)
    table.answer(1)
    table.post(0, "seats/2/time").ok()
    clock.advance(seconds=1000)
    assert by_clock(table, 3) == [1, 1, 2]  # It won both tricks, and led to the first.
    assert (waiting(table, 3), seconds_left(table, 3), timeouts(table, 3)) == ([2], 1000, 1)


def test_a_hand_that_comes_during_a_timeout_is_left_to_its_player(api, clock):
    table = four_people(api, "2C | 3C | 4C | AC")
    table.answer(0)
    table.answer(0)
    table.post(1, "seats/0/time").ok()
    expire(clock, 1000)
    table.answer(0)
    run_tasks("bots")
    assert (by_clock(table, 1), waiting(table, 1), seconds_left(table, 1)) == ([1, 2], [3], 1000)


def test_a_player_who_moves_during_a_timeout_takes_the_rest_back(passing, clock):
    expire(clock, 1000)
    one_bot_move(passing)
    passing.answer(0)
    clock.advance(seconds=59)
    assert (by_clock(passing), seconds_left(passing)) == ([1], 1)
    assert 3 in waiting(passing)


def test_a_timeout_that_a_worker_left_is_finished_and_counted_once(passing, clock):
    expire(clock, 1000)
    one_bot_move(passing)
    clock.advance(seconds=4)
    assert (sorted(set(by_clock(passing))), timeouts(passing)) == ([1, 2, 3], 1)


def test_only_the_first_move_of_a_timeout_skips_its_players_share(api, clock, monkeypatch):
    monkeypatch.setattr(bot_tasks, "SLICE_SECONDS", 0)
    greedy = api.guest()
    tables = [seat(api, [greedy], rules=SET, turn_seconds=100) for _ in range(2)]
    run_tasks("bots")
    expire(clock, 100)
    with leases.named(greedy.id):  # As a thread at work for them would.
        run_tasks("bots")
    assert [by_clock(table) for table in tables] == [[1], [1]]
    expire(clock, 4)
    assert take_messages(URGENT_BOTS_QUEUE) == []
    run_tasks("bots")
    assert [by_clock(table)[-1] for table in tables] == [3, 3]


def test_a_clock_stored_by_1_1_0_runs_on(api, clock):
    table = seat(api, people=2, turn_seconds=100)
    now = int(timezone.now().timestamp())
    stored = {"turn": 1, "deadline": now + 40, "remind_at": now + 15, "credited_until": now - 60}
    stored |= {"stopped_until": 0, "expired": False}
    Match.objects.filter(pk=table.id).update(clocks={"0": stored, "1": stored})
    run_tasks("bots")
    clock.advance(seconds=15)
    assert (seconds_left(table), len(table[0].notifications("reminder"))) == (25, 1)
    clock.advance(seconds=25)
    assert by_clock(table) == [1]


def test_a_match_that_was_damaged_while_a_bot_was_due_times_nobody_out(api, clock):
    table = seat(api, people=2, rules=one_set(3), turn_seconds=1000)
    stored = Match.objects.filter(pk=table.id)
    sound = stored.get().snapshot
    stored.update(snapshot={"v": 2})
    table[0].get(table.path).refused(409, "match_damaged")
    clock.advance(seconds=1500)

    stored.update(snapshot=sound)
    Damage.objects.update(retry_at=timezone.now())
    for _ in range(2):
        clock.advance(seconds=5)

    assert (by_clock(table), Damage.objects.count()) == ([], 0)
    assert seconds_left(table) >= 1000
