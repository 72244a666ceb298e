from collections import Counter

import pytest
from django.db.models import F

from games.tournaments.models import Placing, Tournament
from games.tournaments.swiss.places import half_points
from tests.kit.tournaments import advance, check_log, organise, people_at, rush


def test_a_season_from_start_to_finish(api):
    event = organise(api, "swiss", entrants=7, rounds=3).start()
    points, card_points = Counter(), Counter()
    for number in (1, 2, 3):
        tables = event.tables(number)
        assert sorted(len(people_at(table)) for table in tables) == [3, 4]
        missing = event.get(f"rounds/{number + 1}").refused(404, "not_found")
        assert missing["detail"].endswith(f"Rounds paired: {number} of 3.")
        event.play_round()
        for client in event.entrants:
            (table,) = (each for each in event.tables(number) if client.id in people_at(each))
            match = client.get(f"/matches/{table['match']}").ok()
            seat, totals = match["you"]["seat"], [each["total"] for each in match["seats"]]
            earned = half_points(totals, ())[seat] / 2
            assert (match["tournament"], table["seats"][seat]["points"]) == (event.id, earned)
            assert [each["total"] for each in table["seats"]] == totals  # The bots' too.
            points[client.id] += earned
            card_points[client.id] += totals[seat]
    assert (event.view()["status"], event.scores()) == ("finished", points)
    merits = {who: (-points[who], card_points[who]) for who in points}
    for line in event.standings():
        who = line["player"]["id"]
        assert line["rank"] == 1 + sum(merit < merits[who] for merit in merits.values())
        assert (line["played"], line["points_per_hand"]) == (3, round(card_points[who] / 6, 2))
    told = event[0].notifications("tournament_started", "round_started", "tournament_finished")
    assert [item.get("round") for item in told] == [None, 1, 2, 3, None]
    assert told[-1]["rank"] == event.get("standings", event[0]).ok()["you"]["rank"]
    feed = event.get("events").ok()["events"]
    assert [item["seq"] for item in feed] == [*range(1, event.view()["seq"] + 1)]
    assert [item["round"] for item in feed if item["type"] == "round_started"] == [1, 2, 3]
    assert "Tournaments checked: 1." in check_log()


def test_a_table_says_its_format_even_if_no_clock_was_asked_for(api):
    event = organise(api, "swiss", entrants=2, turn_seconds=None).start()
    assert event.post(event[0], "play").ok()["tournament_format"] == "swiss"


def test_a_round_waits_for_its_last_table(api):
    event = organise(api, "swiss", entrants=8, rounds=2).start()
    first, last = event.tables()
    done = next(client for client in event.entrants if client.id in people_at(first))
    assert event.view(done)["you"] == {
        "status": "entered",
        "match": first["match"],
        "can_play": True,
        "left_table": False,
        "sits_out": [],
        "withdrawn_for": None,
    }
    rush(first["match"])
    advance()
    assert (event.view()["round"], event.view(done)["you"]["can_play"]) == (1, False)
    event.post(done, "play").refused(409, "nothing_to_play")
    rush(last["match"])
    advance()
    assert event.match_of(done) in [table["match"] for table in event.tables(2)]


def test_late_entry_leaving_and_a_new_block_take_effect_in_the_next_round(api):
    event = organise(api, "swiss", entrants=4, rounds=2).start()
    ann, bob, _, gone = event.entrants
    late = event.enter(api.guest())
    event.post(late, "play").refused(409, "nothing_to_play")
    assert event.post(gone, "leave").ok()["you"]["status"] == "left"
    ann.put(f"/me/blocks/{bob.id}").ok(204)
    event.play_round()
    assert event.scores()[gone.id] == 0
    tables = [set(people_at(table)) for table in event.tables(2)]
    assert set().union(*tables) == {client.id for client in event.entrants} - {gone.id}
    assert not any({ann.id, bob.id} <= table for table in tables)
    event.join(api.guest()).refused(409, "nothing_to_play")
    check_log()


def test_deserted_tables_close_and_two_rounds_away_withdraw(api, clock):
    event = organise(api, "swiss", entrants=2, rounds=5).start()
    ann, bob = event.entrants
    ann.put("/me/vacation").ok()
    for number in (1, 2):
        (table,) = event.tables(number)
        path = f"/matches/{table['match']}"
        assert {seat["vacation_until"] for seat in ann.get(path).ok()["seats"]} == {None}
        for _ in range(4):
            clock.advance(days=1, seconds=1)
        assert ann.get(path).ok()["status"] == "cancelled"
        advance()
        seats = [seat for seat in event.tables(number)[0]["seats"] if seat["player"]]
        assert [(seat["points"], seat["away"]) for seat in seats] == [(0, True)] * 2
    for client in (ann, bob):
        view = event.view(client)
        assert (view["status"], view["you"]["status"]) == ("finished", "withdrawn")
        assert [each["cause"] for each in client.notifications("tournament_withdrawn")] == [
            "absence"
        ]
    check_log()


def test_only_absences_in_a_row_withdraw_and_the_withdrawn_can_come_back(api):
    event = organise(api, "swiss", entrants=2, rounds=6, hands=1).start()
    ann, statuses = event[0], []
    for leaves in (True, False, True, True):
        if leaves:
            ann.post(f"/matches/{event.match_of(ann)}/leave").ok()
            assert not event.view(ann)["you"]["can_play"]
        event.play_round()
        statuses.append(event.view(ann)["you"]["status"])
    assert statuses == ["entered", "entered", "entered", "withdrawn"]
    event.join(ann).ok()
    event.play_round()
    assert ann.id in people_at(event.tables(6)[0])


def test_finishing_early_counts_only_the_tables_that_had_ended(api):
    event = organise(api, "swiss", entrants=8, rounds=3).start()
    rush(event.tables()[0]["match"])
    rush(event.tables()[1]["match"], hands=1)
    assert [table["status"] for table in event.act("finish").tables()] == ["counted", "unfinished"]
    assert sorted(line["played"] for line in event.standings()) == [0] * 4 + [1] * 4
    check_log()


@pytest.mark.parametrize(("halves", "words"), [(2, "1 point"), (3, "1.5 points")])
def test_the_result_to_share_counts_its_points(api, halves, words):
    event = organise(api, "swiss", entrants=1, rounds=1).start()
    event.play_round()
    Placing.objects.update(half_points=halves)
    Tournament.objects.update(seq=F("seq") + 1)  # Standings are kept until it moves.
    assert event.get("standings", event[0]).ok()["you"]["share"].endswith(f"\n{words}, #1 of 1")
