"""The later house rules through the API: stored, replayed, exported and verified."""

import pytest
from django.core.management import call_command

from games.matches.levels import LEVELS
from games.records.verify import InvalidRecord, verify_record
from tests.kit.tables import Seated, seat
from tests.kit.worker import run_tasks

SUIT_EACH = "2C-AC | 2D-AD | 2H-AH | 2S-AS"
EVERY_RULE = {
    "reset_at_target": True,
    "moon": "auto",
    "moon_points": 150,
    "queen_after_hearts": True,
    "kitty": "last_trick",
    "pass_cycle": ["scatter"],
}


def test_every_level_and_the_coach_play_under_all_of_them_at_once(api):
    ann = api.guest()
    seats = [{"kind": "me"}, *({"kind": "bot", "level": level} for level in LEVELS)]
    body = {"seats": seats, "rules": EVERY_RULE | {"max_hands": 1}, "finish_early": True}
    table = Seated(ann.post("/matches", body).ok(201)["id"], [ann])
    table.move(0, **ann.get(f"{table.path}/hint").ok()["move"]).ok()
    assert table.play_until()["status"] == "finished"

    record = ann.get(f"{table.path}/record").ok()
    assert EVERY_RULE.items() <= record["rules"].items()
    verify_record(record)
    call_command("check_log")
    ann.get(f"{table.path}/hands/1/analysis").ok(202)
    run_tasks("analysis")
    passed = ann.get(f"{table.path}/hands/1/analysis").ok()["decisions"][0]["move"]["cards"]
    assert passed == record["hands"][0]["passes"][0]


def test_they_are_shown_as_off_by_default(api):
    rules = seat(api).view()["rules"]
    names = ("reset_at_target", "moon_points", "queen_after_hearts", "kitty")
    assert [rules[name] for name in names] == [False, 0, False, "off"]


def test_a_conflict_is_refused_by_name(api):
    body = {"preset": "cancellation", "rules": {"kitty": "first_trick"}}
    api.guest().post("/matches", body).invalid("rules.kitty")


def test_the_order_of_a_scatter_is_part_of_the_move(api):
    rules = {"pass_cycle": ["scatter"], "max_hands": 1}
    table = seat(api, people=4, hands=SUIT_EACH, rules=rules)
    cards = ["AC", "3C", "KC"]
    for _ in range(2):
        table.move(0, type="pass", turn=1, cards=cards).ok()
    table.move(0, type="pass", turn=1, cards=sorted(cards)).refused(409, "turn_over")
    assert table.events(0, "cards_passed")[0]["cards"] == cards
    table.play_until()
    assert [table.events(n, "passes_received")[0]["cards"][3 - n] for n in (1, 2, 3)] == cards

    record = table[0].get(f"{table.path}/record").ok()
    verify_record(record)
    record["hands"][0]["passes"][0].reverse()
    with pytest.raises(InvalidRecord):
        verify_record(record)


def test_the_order_of_another_pass_in_the_same_cycle_is_not(api):
    table = seat(api, hands=SUIT_EACH, rules={"pass_cycle": ["left", "scatter"]})
    table.move(0, type="pass", turn=1, cards=["AC", "3C", "KC"]).ok()
    table.play_until(lambda view: view["scores"])
    table.move(0, type="pass", turn=1, cards=["KC", "AC", "3C"]).ok()


def test_the_kitty_reaches_nobody_before_its_trick(api):
    hands = "2C-AC 2S-5S | 2D-AD 6S-9S | 2H-AH TS JS KS AS"  # The queen is left over.
    rules = {"kitty": "last_trick", "max_hands": 1, "moon": "off"}
    table = seat(api, people=3, bots=0, preset="no_pass", hands=hands, rules=rules)
    table.play_until(lambda view: sum(seat["cards_left"] for seat in view["seats"]) == 1)
    for number in range(3):
        view = table.view(number)
        assert "QS" not in str([view | {"rules": None}, table.events(number)])
        assert sum(seat["hand_points"] for seat in view["seats"]) <= 13
    assert table.play_until()["hand"]["leftovers"] == ["QS"]
    assert sum(table.view()["scores"][0]) == 26


def test_the_queen_is_refused_too_early(api):
    rules = {"queen_after_hearts": True, "first_trick_points": True}
    table = seat(api, people=4, preset="no_pass", hands="2C-AC | 2S-AS", rules=rules)
    table.play("2C")
    table.move(1, type="play", card="QS").refused(422, "queen_too_early")


def test_a_reset_is_in_the_score_and_its_event(api):
    rules = {"reset_at_target": True, "target": 26}
    table = seat(api, preset="no_pass", hands=SUIT_EACH, rules=rules)
    match = table.post(0, "claim").ok()
    assert (match["status"], match["scores"]) == ("active", [[0, 13, 13, 13]])
    assert table.events(0, "hand_scored")[0]["resets"] == [1, 2, 3]
    verify_record(table[0].get(f"{table.path}/record").ok())
    call_command("check_log")
