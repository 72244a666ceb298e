"""Due work survives lost messages, crashes and doubles; `check_log` finds what is wrong."""

from contextlib import suppress
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection

from games.matches.models import Match
from games.tournaments import organising, progress
from games.tournaments.models import Entrant, Pairing, Placing, Tournament
from games.tournaments.swiss import rounds
from players.models import Player
from tests.kit.tournaments import advance, check_log, organise, people_at, rush


def start_without_a_turn(event):
    organising.start(event.id, Player.objects.get(pk=event.organiser.id))


def advance_through_crashes():
    """The database goes away at a step's first write, then at its second, and so on."""
    depth, survived, written, last_mark = len(connection.savepoint_ids), 0, 0, None

    def crash(execute, sql, *rest):
        nonlocal written
        if sql.startswith(("INSERT", "UPDATE")) and len(connection.savepoint_ids) > depth:
            written += 1
            if written > survived:
                raise OperationalError
        return execute(sql, *rest)

    while True:
        mark = Tournament.objects.values_list("seq", "told_up_to").get()
        survived, written, last_mark = survived + 1 if mark == last_mark else 0, 0, mark
        with suppress(OperationalError), connection.execute_wrapper(crash):
            advance()
            break


def test_a_crash_at_any_write_neither_doubles_nor_loses_anything(api, monkeypatch):
    monkeypatch.setattr(progress, "ENTRANTS_A_STEP", 2)
    event = organise(api, "swiss", entrants=5, rounds=2, hands=1)
    start_without_a_turn(event)
    for number in (1, 2):
        advance_through_crashes()
        tables = event.tables(number)
        assert sorted(who for table in tables for who in people_at(table)) == sorted(event.scores())
        for table in tables:
            rush(table["match"])
    advance_through_crashes()
    for client in event.entrants:
        told = client.notifications("tournament_started", "round_started", "tournament_finished")
        assert [item.get("round") for item in told] == [None, 1, 2, None]
        assert len(client.get("/matches").ok()["results"]) == 2
    assert Tournament.objects.get().due_at is None
    check_log()


def test_two_workers_that_pair_at_once_make_one_round(api):
    event = organise(api, "swiss", entrants=8)
    start_without_a_turn(event)
    for seen in [Tournament.objects.get() for _ in range(2)]:
        rounds.begin_next_round(seen)
    mine, theirs = (Pairing.objects.get(number=1) for _ in range(2))
    rounds.open_table(mine)
    rounds.open_table(theirs)
    assert mine.match_id == theirs.match_id == Match.objects.get().pk
    assert (event.view()["round"], Pairing.objects.count()) == (1, 2)


def test_a_player_need_not_wait_for_the_worker_to_open_their_table(api):
    event = organise(api, "swiss", entrants=2)
    start_without_a_turn(event)
    rounds.begin_next_round(Tournament.objects.get())
    event.post(event[1], "leave").ok()
    assert people_at(event.tables()[0]) == [event[0].id]
    assert event.match_of(event[0]) == event.tables()[0]["match"]
    check_log()


def test_a_damaged_tournament_is_set_aside_and_holds_up_no_other(api, caplog):
    damaged, sound = (organise(api, "swiss", entrants=2) for _ in range(2))
    for event in (damaged, sound):
        start_without_a_turn(event)
    Tournament.objects.filter(pk=damaged.id).update(rules={"players": "four"})
    advance()
    advance()
    assert sound.view()["round"] == 1
    assert caplog.text.count(f"Tournament {damaged.id} could not go on") == 1


@pytest.mark.parametrize(
    ("form", "damage", "named"),
    [
        ("duplicate", lambda: Entrant.objects.update(results=[999]), "has the results [999]"),
        ("duplicate", lambda: Entrant.objects.update(void=True), "ignores it"),
        ("duplicate", lambda: Tournament.objects.update(entrant_count=9), "counts 9 entrants"),
        ("swiss", lambda: Placing.objects.update(half_points=99), "half_points=99"),
        ("swiss", lambda: Pairing.objects.update(status="playing"), "has it as playing"),
    ],
)
def test_check_log_rebuilds_results_from_the_matches(api, form, damage, named):
    event = organise(api, form, entrants=1, hands=1).start()
    event.rush(event[0])
    damage()
    with pytest.raises(CommandError):
        call_command("check_log", stdout=(said := StringIO()))
    assert named in said.getvalue()
