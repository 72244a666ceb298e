"""The bots' time is shared between networks and players, however many tables each has."""

import pytest
from django.db import OperationalError

from bots import tasks as bot_tasks
from bots.strategies import choose
from config.core import leases, tasks
from games.matches import bot_queue
from tests.kit.tables import seat
from tests.kit.worker import run_task, run_tasks, take_messages

PLAY, PLAY_EXPERTS = ("bots.play", []), ("bots.play_experts", [])


def passes(table):
    return len(table.events(0, "cards_passed"))


def tables_in_order(clock, players, level="easy"):
    tables = []
    for player in players:
        tables.append(seat(player, [player], level=level))
        clock.jump(seconds=0.1)
    return tables


@pytest.fixture
def greedy(api, clock):
    return tables_in_order(clock, [api.guest()] * 4)


@pytest.fixture
def turns(monkeypatch, clock):
    """Runs so many turns of one move each, and gives the table that had each."""
    monkeypatch.setattr(bot_tasks, "SLICE_SECONDS", 0)
    served = []

    def noting(table, number):
        served.append(table.match.pk)
        return choose("easy", table.view(number), 0)

    monkeypatch.setattr(bot_tasks, "decide", noting)

    def run(count, task="bots.play"):
        served.clear()
        for _ in range(count):
            clock.jump(seconds=1)
            run_task(task)
        return list(served)

    return run


def test_a_player_gets_one_thread_and_their_other_tables_follow(api, greedy):
    bystander = seat(api)
    with leases.named(greedy[0][0].id):  # As a thread at work for them would.
        run_tasks("bots")
    assert [passes(table) for table in (*greedy, bystander)] == [0, 0, 0, 0, 3]

    run_task("bots.play")
    run_tasks("bots")
    assert [passes(table) for table in greedy] == [3, 3, 3, 3]


def test_players_take_turns_and_so_do_the_tables_of_each(api, greedy, turns):
    assert turns(1) == [greedy[0].id]
    other = seat(api)
    assert turns(4) == [other.id, greedy[1].id, other.id, greedy[2].id]


@pytest.mark.parametrize(
    ("level", "task"), [("easy", "bots.play"), ("expert", "bots.play_experts")]
)
def test_the_guests_of_one_network_share_its_turns(api, clock, turns, level, task):
    guests = [api.at(f"2001:db8::{number}").guest() for number in range(4)]
    crowd = tables_in_order(clock, guests, level)
    assert turns(1, task) == [crowd[0].id]
    other = seat(api.at("198.51.100.7"), level=level)
    assert turns(4, task) == [other.id, crowd[1].id, other.id, crowd[2].id]


def test_a_network_may_use_every_thread_that_is_free(api):
    classroom = [seat(api) for _ in range(3)]
    with leases.named(classroom[0][0].id), leases.named(classroom[1][0].id):
        run_tasks("bots")
    assert [passes(table) for table in classroom] == [0, 0, 3]


def test_other_bots_never_wait_for_experts(api, turns):
    ann = api.guest()
    seat(api, [ann], level="expert")
    quick = seat(api, [ann])
    assert take_messages(tasks.EXPERT_BOTS_QUEUE) == [PLAY_EXPERTS]
    with leases.named(f"{ann.id} expert"):
        assert turns(4) == [quick.id] * 3


def test_sitting_with_a_greedy_player_costs_nothing(api, greedy):
    shared = seat(api, [greedy[0][0], api.guest()])
    with leases.named(greedy[0][0].id):
        run_tasks("bots")
    assert passes(shared) == 2


def test_two_threads_do_not_think_for_one_table(api, turns):
    shared, other = seat(api, people=2), seat(api)
    with leases.named(shared.id):
        assert turns(2) == [other.id] * 2


def test_a_table_that_its_player_has_left_takes_no_turn(api, turns):
    table = seat(api)
    table[0].delete("/me").ok(204)
    assert turns(1) == []


def test_a_locked_table_does_not_use_up_anothers_turn(api, monkeypatch):
    stuck, other, submit = seat(api), seat(api), bot_tasks.submit

    def timing_out(match_id, *move):
        if match_id == stuck.id:
            raise OperationalError
        return submit(match_id, *move)

    monkeypatch.setattr(bot_tasks, "submit", timing_out)
    monkeypatch.setattr(bot_queue, "is_lock_timeout", lambda error: True)
    run_tasks("bots")
    assert (passes(stuck), passes(other)) == (0, 3)


def test_a_turn_asks_for_the_next_unless_the_queue_is_long(greedy, turns, monkeypatch):
    take_messages()
    monkeypatch.setattr(tasks, "LONGEST_QUEUE", 2)
    turns(3)
    assert take_messages() == [PLAY] * 2


def test_the_sweep_replaces_lost_messages_once(api, clock, greedy):
    seat(api, level="expert")
    take_messages()
    for _ in range(3):
        clock.jump(seconds=4)
        clock.sweep()
    assert take_messages("bots") == [PLAY, PLAY_EXPERTS]


def test_a_message_for_one_table_gets_its_bots_moving(api):
    table = seat(api)
    take_messages()
    run_task("bots.move", table.id)  # as 1.1.0 queued for every table
    run_tasks("bots")
    assert passes(table) == 3


def test_a_move_at_a_deadline_has_its_own_queue_and_waits_for_no_share(api, clock):
    late = seat(api, turn_seconds=5)
    run_tasks("bots")
    clock.jump(seconds=5)
    clock.pretend_no_outage()
    clock.sweep()
    assert take_messages(tasks.URGENT_BOTS_QUEUE) == [("bots.move", [late.id])]
    assert take_messages("bots") == [PLAY]

    with leases.named(late[0].id):
        run_task("bots.move", late.id)
    assert late.events(0, "cards_passed")[-1]["by"] == "clock"
