import pytest

from bots import strategies
from games.matches.models import Move
from tests.kit.tables import first_legal, seat
from tests.kit.worker import run_tasks, take_messages

HANDS = "2C 9C 5H QS | AC 3D | 3C | 4C"
ALL_CLUBS = "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC"


@pytest.fixture
def table(api):
    return seat(api, people=4, preset="no_pass", hands=HANDS)


@pytest.fixture
def passing(api):
    return seat(api, people=4, hands=HANDS)


def test_a_play_answers_with_the_new_view(table):
    match = table.move(0, type="play", card="2C", turn=1).ok()
    assert match["hand"]["trick"] == {"leader": 0, "cards": ["2C"]}
    assert match["hand"]["waiting_for"] == [1]
    assert match["you"]["prompt"] is None
    assert match["you"]["next_turn"] == 2
    assert "2C" not in match["you"]["cards"]


@pytest.mark.parametrize("typed", ["2c", "2♣", "2♣️", "♣2", "C2", " 2C "])
def test_cards_are_read_as_people_write_them(table, typed):
    assert table.move(0, type="play", card=typed).ok()["hand"]["trick"]["cards"] == ["2C"]


@pytest.mark.parametrize(
    ("card", "code"), [("9C", "must_lead_opening_card"), ("AC", "card_not_held")]
)
def test_a_refusal_says_what_may_be_played_and_changes_nothing(table, card, code):
    before = table.view()
    problem = table.move(0, type="play", card=card).refused(422, code)
    assert problem["legal"] == ["2C"]
    assert "2C" in problem["detail"]
    assert table.view() == before


def test_the_prompt_says_why_each_other_card_is_refused(table):
    table.play("2C")
    assert table.view(1)["you"]["prompt"]["refused"]["3D"] == "must_follow_suit"


def test_out_of_turn(table):
    table.move(1, type="play", card="AC").refused(409, "not_your_turn")
    table.move(0, type="play", card="2C", turn=2).refused(409, "not_your_turn")
    table.move(0, type="pass", cards=["2C", "9C", "5H"]).refused(409, "wrong_move_type")


def test_a_repeat_is_harmless_however_late(table):
    table.play("2C AC 3C 4C 3D")
    before = table.view()
    assert table.move(0, type="play", card="2♣", turn=1).ok() == before
    table.move(0, type="play", card="9C", turn=1).refused(409, "turn_over")
    table.move(0, type="pass", cards=[], turn=1).refused(409, "turn_over")


def test_a_repeat_outranks_the_end_of_the_match(api):
    table = seat(api, preset="no_pass", hands=HANDS, rules={"max_hands": 1})
    table.play_until()
    assert table.move(0, type="play", card="2C", turn=1).ok()["status"] == "finished"
    table.move(0, type="play", card="9C", turn=1).refused(409, "turn_over")
    table.move(0, type="play", card="9C", turn=99).refused(409, "match_not_active")


def test_a_pass_can_be_repeated_in_any_order(passing):
    first = passing.move(0, type="pass", cards=["QS", "5H", "9C"], turn=1).ok()
    assert first["you"]["passed"] == ["9C", "5H", "QS"]
    assert passing.move(0, type="pass", cards=["9C", "QS", "5H"], turn=1).ok() == first
    assert Move.objects.filter(seat=0).count() == 1


@pytest.mark.parametrize(
    ("cards", "code"),
    [
        (["QS", "5H"], "wrong_pass_count"),
        (["AC", "3D"], "wrong_pass_count"),
        (["QS", "QS", "5H"], "card_not_held"),
        (["QS", "AC", "5H"], "card_not_held"),
    ],
)
def test_bad_passes(passing, cards, code):
    assert len(passing.move(0, type="pass", cards=cards).refused(422, code)["legal"]) == 13


def test_nobody_sees_incoming_cards_until_all_have_passed(passing):
    passing.move(0, type="pass", cards=["QS", "5H", "9C"]).ok()
    passing.answer(1), passing.answer(2)
    assert passing.view(1)["you"]["received"] == []
    passing.answer(3)
    assert passing.view(1)["you"]["received"] == ["9C", "5H", "QS"]


@pytest.mark.parametrize(
    ("move", "field"),
    [
        ({}, "type"),
        ({"type": "bid"}, "type"),
        ({"type": ["play"]}, "type"),
        ({"type": "play"}, "card"),
        ({"type": "play", "card": "1X"}, "card"),
        ({"type": "play", "card": 2}, "card"),
        ({"type": "play", "card": "2C", "turn": True}, "turn"),
        ({"type": "play", "card": "2C", "turn": 10**18}, "turn"),
        ({"type": "play", "card": "2C", "revoke": 1}, "revoke"),
        ({"type": "play", "crad": "2C"}, "crad"),
        ({"type": "pass", "cards": "2C 9C 5H"}, "cards"),
        ({"type": "pass", "cards": ["2C", None]}, "cards.1"),
        ({"type": "moon", "subtract": "0", "add": 26}, "subtract"),
    ],
)
def test_a_malformed_move_names_its_field(table, move, field):
    table.move(1, **move).invalid(field)


def test_the_shooter_chooses_how_a_moon_scores(api):
    table = seat(api, preset="no_pass", hands=ALL_CLUBS, rules={"moon": "split"})
    match = table.play_until(lambda view: view["hand"]["phase"] == "moon")
    assert match["you"]["prompt"] == {
        "type": "moon",
        "mode": "split",
        "points": 26,
        "turn": 14,
        "hand": 1,
    }
    problem = table.move(0, type="moon", subtract=1, add=1).refused(422, "invalid_moon_choice")
    assert "legal" not in problem
    choice = {"type": "moon", "subtract": 10, "add": 16, "turn": 14}
    assert table.move(0, **choice).ok()["scores"] == [[-10, 16, 16, 16]]
    assert table.move(0, **choice).ok()["hand"]["number"] == 2


def test_a_revoke_looks_like_a_discard_until_the_hand_is_scored(api):
    table = seat(api, people=4, preset="no_pass", hands=HANDS, rules={"revoke": "penalize"})
    table.play("2C")
    table.move(1, type="play", card="3D").refused(422, "must_follow_suit")
    table.move(1, type="play", card="3D", revoke=True).ok()
    assert "revoke" not in table.events(0, "card_played")[-1]
    table.play_until(lambda view: view["scores"])
    assert table.events(0, "hand_scored")[0]["revokes"] == [1]


def test_a_move_between_people_takes_few_queries_and_queues_nothing(
    table, django_assert_num_queries
):
    move = first_legal(table.view()["you"]["prompt"])
    # Token, match, seats; move, match; inbox, notification; and the test's own savepoint, twice.
    with django_assert_num_queries(9):
        table.move(0, **move).ok()
    assert take_messages() == []


def test_one_message_covers_a_run_of_bot_moves(api):
    table = seat(api, preset="no_pass", hands=HANDS)
    table.move(0, type="play", card="2C").ok()
    assert take_messages() == [("bots.play", [])]


def test_a_bot_that_fails_strands_no_match(api, monkeypatch, caplog):
    monkeypatch.setitem(strategies.LEVELS, "easy", lambda view, seed: 1 / 0)
    table = seat(api)
    run_tasks()
    assert table.view()["hand"]["waiting_for"] == [0]
    assert "ZeroDivisionError" in caplog.text


def test_a_lost_message_strands_no_match(api, clock):
    table = seat(api, preset="no_pass", hands=HANDS)
    table.move(0, type="play", card="2C").ok()
    take_messages()
    run_tasks()
    assert table.view()["hand"]["waiting_for"] == [1]
    clock.advance(seconds=3)
    assert table.view()["hand"]["waiting_for"] == [0]
    assert {event["by"] for event in table.events(0, "card_played")[1:]} == {"bot"}
