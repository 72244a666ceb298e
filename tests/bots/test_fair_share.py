"""The bots' time is shared between players, however many tables each has."""

import pytest

from bots import tasks as bot_tasks
from config.core import leases
from config.core.tasks import URGENT_BOTS_QUEUE
from tests.kit.tables import seat
from tests.kit.worker import run_task, run_tasks, take_messages


def queued():
    return [match_id for _, (match_id,) in take_messages("bots")]


def passes(table):
    return len(table.events(0, "cards_passed"))


@pytest.fixture
def greedy(api):
    player = api.guest()
    return [seat(api, [player]) for _ in range(4)]


def test_a_player_gets_one_thread_and_their_other_tables_follow(api, greedy):
    bystander = seat(api)
    with leases.named(greedy[0][0].id):  # As a thread at work for them would.
        run_tasks("bots")
    assert [passes(table) for table in (*greedy, bystander)] == [0, 0, 0, 0, 3]

    run_task("bots.move", greedy[0].id)
    run_tasks("bots")
    assert [passes(table) for table in greedy] == [3, 3, 3, 3]


def test_after_one_slice_the_thread_is_given_up_and_the_next_table_queued(greedy, monkeypatch):
    monkeypatch.setattr(bot_tasks, "SLICE_SECONDS", 0)
    take_messages()
    run_task("bots.move", greedy[0].id)
    assert passes(greedy[0]) == 1
    assert queued() == [greedy[1].id]


def test_sitting_with_a_greedy_player_costs_nothing(api, greedy):
    shared = seat(api, [greedy[0][0], api.guest()])
    with leases.named(greedy[0][0].id):
        run_tasks("bots")
    assert passes(shared) == 2


def test_the_sweep_sends_no_duplicates(clock, greedy):
    for _ in range(3):
        clock.jump(seconds=4)
        clock.sweep()
    assert queued() == [table.id for table in greedy]

    with leases.named(greedy[0][0].id):
        clock.sweep()
    assert queued() == []

    clock.sweep()
    clock.sweep()
    assert len(queued()) == 1  # One in place of those that were lost.


def test_a_move_at_a_deadline_has_its_own_queue_and_waits_for_no_share(api, clock):
    late = seat(api, turn_seconds=5)
    run_tasks("bots")
    others = [seat(api) for _ in range(2)]
    clock.jump(seconds=5)
    clock.pretend_no_outage()
    clock.sweep()
    assert take_messages(URGENT_BOTS_QUEUE) == [("bots.move", [late.id])]
    assert queued() == [table.id for table in others]

    with leases.named(late[0].id):
        run_task("bots.move", late.id)
    assert late.events(0, "cards_passed")[-1]["by"] == "clock"
