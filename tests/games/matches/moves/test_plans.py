import pytest

from tests.kit.tables import seat

HANDS = "2C 5C 6C 7C 8C JC KC 8D | AC QC 9C 9D | 3C 4D TD QD | 4C TC 2D"


@pytest.fixture
def table(api):
    return seat(api, people=4, preset="no_pass", hands=HANDS)


def plan(table, number, **wanted):
    return table[number].put(f"{table.path}/plan", wanted)


def played(table):
    return [event["card"] for event in table.events(0, "card_played")]


def test_a_lone_legal_card_is_played_only_when_asked(table):
    assert table[0].get(f"{table.path}/plan").ok() == {
        "play_equal": False,
        "duck_when_safe": False,
        "hand": None,
        "trick": None,
        "play_forced": False,
        "turn": None,
        "if_led": {},
    }
    assert played(table) == []
    plan(table, 0, play_forced=True).ok()
    assert [(e["card"], e["by"]) for e in table.events(1, "card_played")] == [("2C", "player")]


def test_play_forced_can_be_set_for_the_whole_table(api):
    table = seat(api, people=4, preset="no_pass", hands=HANDS, play_forced=True)
    table.play("AC")
    assert played(table) == ["2C", "AC", "3C"]
    assert table[2].notifications("your_turn") == []


def test_the_first_legal_entry_for_the_led_suit_is_played_once(table):
    stored = plan(table, 1, turn=1, if_led={"♣": ["KC", "qc", "AC"], "hearts": ["duck"]}).ok()
    assert stored["if_led"] == {"C": ["KC", "QC", "AC"], "H": ["duck"]}
    table.play("2C")
    assert played(table) == ["2C", "QC"]
    assert table[1].get(f"{table.path}/plan").ok()["if_led"] == {}


def test_duck_is_the_highest_card_under_the_best(table):
    table.play("2C AC 3C")
    plan(table, 3, turn=1, if_led={"C": ["duck"]}).ok()
    assert played(table)[-1] == "TC"


def test_with_no_legal_entry_the_player_is_asked(table):
    plan(table, 1, turn=1, if_led={"C": ["duck", "9D"]}).ok()
    assert table.play("2C")["hand"]["waiting_for"] == [1]


def test_play_forced_outlives_a_later_plan(table):
    plan(table, 1, play_forced=True).ok()
    assert plan(table, 1, turn=1, if_led={"C": ["AC"]}).ok()["play_forced"] is True


def test_a_plan_changes_nothing_that_others_can_see(table):
    before = table[0].get(table.path)
    plan(table, 1, play_forced=True, turn=1, if_led={"C": ["AC"]}).ok()
    after = table[0].get(table.path)
    assert (after.content, after.headers["ETag"]) == (before.content, before.headers["ETag"])


def test_bad_plans(table):
    table.play("2C")
    plan(table, 0, turn=1, if_led={"C": ["5C"]}).refused(409, "turn_over")
    plan(table, 0, if_led={"C": ["5C"]}).invalid("turn")
    plan(table, 0, turn=2, if_led={"X": ["5C"]}).invalid("if_led")
    plan(table, 0, turn=2, if_led={"C": ["goose"]}).invalid("if_led.C.0")
