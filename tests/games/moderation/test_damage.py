"""One damaged match holds up nothing else, is shown to moderators, and can be repaired."""

import re

import pytest
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db.models import QuerySet

from games.matches.models import Damage, Hand, Match, Move
from tests.kit.panel import match_page, report_page
from tests.kit.tables import seat
from tests.kit.tournaments import rush
from tests.kit.worker import run_tasks


def spoil(table, snapshot=None):
    Match.objects.filter(pk=table.id).update(snapshot={} if snapshot is None else snapshot)


@pytest.mark.parametrize("snapshot", [{}, [], "text", {"v": 99}])
def test_its_players_list_and_export_hold_their_other_matches(api, table, snapshot):
    sound = seat(api, [table[0]])
    spoil(table, snapshot)
    assert [match["id"] for match in table[0].get("/matches").ok()["results"]] == [sound.id]
    assert [match["id"] for match in table[0].get("/me/export").ok()["matches"]] == [sound.id]
    assert table[0].get("/matches").ok()["damaged"] == [table.id]
    table[0].get(table.path).refused(409, "match_damaged")
    table.move(0, type="play", card="2C").refused(409, "match_damaged")


def cards_in(shown):
    return set(re.findall(r"'([2-9TJQKA][CDHS])'", str(shown)))


def salvaged(client):
    export = client.get("/me/export").ok()
    assert export["matches"] == []
    (match,) = export["damaged_matches"]
    return match


def test_the_export_gives_what_its_player_could_see_and_no_more(api):
    table = seat(api, people=2)
    rush(table.id, hands=1)
    events, record = table.events(0), table[0].get(f"{table.path}/record").ok()
    held = table.view(0)["you"]["cards"]
    assert table[0].get("/me/export").ok()["damaged_matches"] == []
    spoil(table)
    match = salvaged(table[0])
    assert (match["id"], match["seats"][1]["player"]["id"]) == (table.id, table[1].id)
    assert match["hands"] == [{"number": 1, **record["hands"][0]}]
    assert match["events"] == events
    assert cards_in(match["events"][-1]) == set(held)
    assert match["fairness"]["secret"] is None


def test_a_removed_players_export_of_it_holds_no_card_in_play(panel, table):
    panel.act(match_page(table.id), "replace", player_id=table[0].id)
    spoil(table)
    assert cards_in(salvaged(table[0]) | {"rules": None}) == set()


@pytest.mark.parametrize("part", ["rules", "a hand", "a lost hand", "a move"])
def test_one_unreadable_part_does_not_take_the_others_from_the_export(api, part):
    table = seat(api, rules={"max_hands": 2})
    rush(table.id)
    if part == "rules":
        Match.objects.update(rules=[1])
    elif part == "a hand":
        Hand.objects.filter(number=1).update(tricks=7)
    elif part == "a lost hand":
        Hand.objects.filter(number=1).delete()
        table[0].get(f"{table.path}/record").refused(409, "match_damaged")
    else:
        spoil(table)
        QuerySet(Move).filter(turn=1).update(events=[{}])
    match = salvaged(table[0])
    assert [hand["number"] for hand in match["hands"]] == ([2] if "hand" in part else [1, 2])
    last = [event["type"] for event in match["events"][-1:]]
    assert last == ([] if part == "rules" else ["match_finished"])


def test_it_moves_with_a_guest_who_is_merged(panel, table):
    spoil(table)
    panel.plays.post("/me/merges", {"guest_token": table[0].token}).ok()
    assert salvaged(panel.plays)["id"] == table.id


def test_a_report_about_it_can_still_be_decided(panel, table, report):
    spoil(table)
    assert "The match is damaged" in panel.read(report_page(report))
    assert panel.decide(report, "suspend").status_code == 302
    table[1].get("/matches").refused(403, "suspended")


@pytest.mark.parametrize("due", ["a clock", "a bot"])
def test_it_is_tried_and_logged_ever_less_often(api, clock, caplog, due):
    table = seat(api, people=4 if due == "a clock" else 1, turn_seconds=5)
    spoil(table)
    for _ in range(30):
        clock.advance(seconds=3)
    assert sum(table.id in record.getMessage() for record in caplog.records) == 4


def test_moderators_are_shown_it(panel, table):
    spoil(table)
    table[0].get("/matches").ok()
    assert "1 match is damaged" in panel.read("")
    assert panel.listed("games/match/", state="damaged") == [table.id]
    assert panel.get(match_page(table.id))["Location"] == "/admin/games/match/?state=damaged"
    assert f"check_log --repair {table.id}" in panel.read("games/match/")


def test_repaired_it_goes_on_with_the_time_given_back(clock, table, capsys):
    table.play("2C")
    spoil(table)
    clock.advance(seconds=700)
    table[3].delete("/me").ok(204)

    call_command("check_log", table.id, "--repair")
    clock.advance(seconds=1)

    assert "repaired" in capsys.readouterr().out
    assert not Damage.objects.exists()
    table.play("3C AC")
    run_tasks("bots")
    assert [event["by"] for event in table.events(0, "card_played")] == [*["player"] * 3, "bot"]


def test_a_log_with_a_move_missing_repairs_nothing(table):
    table.play("2C")
    spoil(table)
    Match.objects.filter(pk=table.id).update(seq=99)
    with pytest.raises(CommandError):
        call_command("check_log", "--repair")
    assert Match.objects.get().snapshot == {}
