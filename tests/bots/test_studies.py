"""Analyses and par take turns at one thread, and are dropped when nobody wants them."""

import pytest

from bots import tasks as bot_tasks
from bots.coach import services
from bots.coach.models import Analysis
from games.tournaments.models import Par
from players.asking import WANTED_FOR
from tests.kit.tables import seat
from tests.kit.tournaments import SHORT, account, advance, organise, rush
from tests.kit.worker import run_task, run_tasks, take_messages


@pytest.fixture
def studied(monkeypatch):
    """The id of the match or tournament of each hand that is studied, in order."""
    ids, par_hand = [], bot_tasks.par_hand

    def noting(tournament, number, choose):
        ids.append(tournament.pk)
        return par_hand(tournament, number, lambda _, seen, seed: choose("easy", seen, seed))

    monkeypatch.setattr(bot_tasks, "par_hand", noting)
    monkeypatch.setattr(services, "_review", lambda row: ids.append(row.hand.match_id) or [])
    return ids


def ask(table, hand=1):
    return table[0].get(f"{table.path}/hands/{hand}/analysis")


def asked_about(api, hands=1):
    table = seat(api, rules=SHORT | {"target": 1000})
    rush(table.id, hands)
    for number in range(1, hands + 1):
        ask(table, number).ok(202)
    return table


def begun(api, hands=2):
    event = organise(api, "duplicate", entrants=1, hands=hands).start()
    event.match_of(event[0])
    return event


def test_players_take_turns_whatever_they_have_asked_for(api, studied):
    greedy, event = asked_about(api, hands=4), begun(api, hands=3)
    run_task("analysis.compute_due")
    other = asked_about(api)
    run_tasks("analysis")
    assert studied == [greedy.id, other.id, *[event.id, greedy.id] * 3]


def test_the_guests_of_one_network_share_its_turns(api, studied):
    crowd = [asked_about(api) for _ in range(3)]
    run_task("analysis.compute_due")
    event = begun(api.at("198.51.100.7"))
    run_tasks("analysis")
    assert studied == [crowd[0].id, event.id, crowd[1].id, event.id, crowd[2].id]


def test_an_analysis_is_dropped_unless_it_is_asked_for_again(api, clock, studied):
    forgotten, awaited = asked_about(api), asked_about(api)
    for _ in range(2):
        clock.jump(seconds=WANTED_FOR.total_seconds() - 1)
        ask(awaited).ok(202)
    run_tasks("analysis")
    assert (studied, Analysis.objects.count()) == ([awaited.id], 1)

    ask(forgotten).ok(202)
    run_tasks("analysis")
    clock.jump(days=2)
    run_task("analysis.compute_due")
    assert ask(forgotten).ok()["status"] == "ready"
    assert not Analysis.objects.exclude(asked_by=None).exists()


def test_a_deleted_players_work_is_dropped(api, studied):
    for player in (asked_about(api)[0], begun(api)[0]):
        player.delete("/me").ok(204)
    run_tasks("analysis")
    assert (studied, Analysis.objects.count(), Par.objects.count()) == ([], 0, 0)


def test_a_merged_guests_analysis_goes_on_for_the_account(api, studied):
    table, owner = asked_about(api), account(api)
    owner.post("/me/merges", {"guest_token": table[0].token}).ok()
    run_tasks("analysis")
    owner.get(f"{table.path}/hands/1/analysis").ok(202)
    run_tasks("analysis")
    assert studied == [table.id]


@pytest.mark.parametrize("ending", ["cancel", "finish", "time"])
def test_par_stops_with_its_duplicate_and_is_played_for_whoever_looks(api, clock, studied, ending):
    event = begun(api, hands=3)
    if ending == "time":
        clock.jump(days=7)
        advance()
    else:
        event.act(ending)
    run_tasks("analysis")
    assert studied == []

    assert event.get("hands/2").ok()["par"] is None
    run_tasks("analysis")
    assert event.get("hands/2").ok()["par"]["hand"]["number"] == 2
    assert (studied, take_messages("analysis")) == ([event.id], [])


def test_par_moves_to_the_turns_of_whoever_waits_for_it(api, studied):
    event = begun(api, hands=3)
    other = event.enter(api.guest())
    event.rush(other, hands=3)
    run_task("analysis.play_par")
    assert event.get("hands/3", other).ok()["par"] is None
    run_task("analysis.play_par")
    assert event.get("hands/3", other).ok()["par"] is not None
