"""`finish_early`, and claiming the rest of a hand."""

import pytest
from django.core.management import call_command

from games.records.verify import verify_record
from tests.kit.tables import seat
from tests.kit.worker import run_tasks

SUIT_EACH = "2C-AC | 2D-AD | 2H-AH | 2S-AS"  # Seat 0 takes every trick.
# Only the queen scores, and seat 3 can throw her on the first trick.
ONLY_THE_QUEEN = {
    "card_points": {f"{rank}H": 0 for rank in "23456789TJQKA"},
    "first_trick_points": True,
    "moon": "off",
    "max_hands": 1,
}


def table_of(api, people=4, hands=SUIT_EACH, **options):
    return seat(api, people=people, preset="no_pass", hands=hands, **options)


def check_what_was_stored(table):
    verify_record(table[0].get(f"{table.path}/record").ok())
    call_command("check_log")


def test_the_server_plays_out_a_settled_hand(api):
    table = table_of(api, rules=ONLY_THE_QUEEN, finish_early=True)
    assert table.play("2C 2D 2H")["hand"]["waiting_for"] == [3]
    match = table.play("QS")
    assert (match["status"], match["scores"]) == ("finished", [[13, 0, 0, 0]])
    plays = [(event["by"], event["played_out"]) for event in table.events(1, "card_played")]
    assert plays == [("player", None)] * 4 + [("bot", "settled")] * 48
    for hand in (match["hand"], table[1].get(f"{table.path}/hands/1").ok()):
        assert [trick["played_out"] for trick in hand["tricks"]] == [None] + ["settled"] * 12
    check_what_was_stored(table)


def test_it_is_off_by_default(api):
    match = table_of(api, rules=ONLY_THE_QUEEN).play("2C 2D 2H QS")
    assert (match["finish_early"], match["hand"]["waiting_for"]) == (False, [0])


def test_bots_play_on_after_it_and_a_rematch_keeps_it(api):
    table = seat(api, rules={"max_hands": 3}, finish_early=True)
    assert table.play_until()["status"] == "finished"
    check_what_was_stored(table)
    assert table.post(0, "rematch").ok()["finish_early"] is True


def test_the_leader_claims_and_still_chooses_the_moon(api):
    table = table_of(api, rules={"moon": "choose"})
    assert table.view()["you"]["prompt"]["can_claim"] is True
    assert table.post(0, "claim").ok()["you"]["prompt"]["type"] == "moon"
    table.post(0, "claim").refused(422, "cannot_claim")
    assert table.answer(0)["scores"] == [[0, 26, 26, 26]]
    plays = {(e["seat"], e["by"], e["played_out"]) for e in table.events(1, "card_played")}
    assert plays == {(0, "player", "claimed"), *((seat, "bot", "claimed") for seat in (1, 2, 3))}
    tricks = table[1].get(f"{table.path}/hands/1").ok()["tricks"]
    assert [trick["played_out"] for trick in tricks] == ["claimed"] * 13
    check_what_was_stored(table)


def test_a_repeated_claim_has_no_further_effect(api):
    table = table_of(api)
    first = table.post(0, "claim", {"turn": 1}).ok()
    assert table.post(0, "claim", {"turn": 1}).ok() == first
    table.post(1, "claim", {"turn": 1}).refused(409, "turn_over")


@pytest.mark.parametrize(
    ("claimant", "body", "status", "code"),
    [
        (0, {}, 422, "cannot_claim"),
        (1, {}, 409, "not_your_turn"),
        (0, {"turn": 2}, 409, "not_your_turn"),
    ],
)
def test_a_refused_claim_changes_nothing(api, claimant, body, status, code):
    table = table_of(api, hands="2C-KC 2D")
    before = table.view()
    assert before["you"]["prompt"]["can_claim"] is False
    table.post(claimant, "claim", body).refused(status, code)
    assert table.view() == before


def test_a_turn_that_was_played_cannot_be_claimed(api):
    table = table_of(api)
    table.play("2C")
    table.post(0, "claim", {"turn": 1}).refused(409, "turn_over")


def test_the_coach_does_not_judge_cards_that_the_server_played(api):
    table = table_of(api)
    table.post(0, "claim").ok()
    analysis = f"{table.path}/hands/1/analysis"
    table[1].get(analysis).ok(202)
    run_tasks("analysis")
    assert table[1].get(analysis).ok()["decisions"] == []
