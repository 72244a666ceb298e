"""When a hand is settled, and when the leader may claim it."""

import random

import pytest
from hypothesis import given

from games.engine import early_finish
from games.engine.commands import Refusal
from games.engine.view import view
from tests.kit.positions import (
    act,
    position,
    prompt,
    random_choice,
    random_match,
    short_position,
)
from tests.kit.random_rules import random_rules, seeded, seeds


def is_settled(state):
    return early_finish.is_settled(state.rules, state.hand)


def early_moon(plays="2C 2H QS", **overrides):
    hands = "2C AC KC 2D 3S | 3D 4D 5D 6D 2H | 7D 8D 9D TD QS"
    return short_position(hands, plays, first_trick_points=True, **overrides)


def test_a_hand_is_settled_once_the_last_scoring_card_is_taken():
    assert not is_settled(early_moon("2C 2H"))
    assert is_settled(early_moon())


@pytest.mark.parametrize(
    ("overrides", "plays", "settled"),
    [
        ({"card_points": {"TD": -10}}, "", False),
        ({"card_points": {"TD": -10}}, "AC 3D TD", True),
        ({"sun": True}, "", False),
        ({"sun": True}, "2D 3D 7D", True),
        ({"no_tricks_bonus": 5}, "", True),  # Nobody gets it beside a moon.
        ({"no_tricks_bonus": 5, "moon": "off"}, "2D 3D 7D", False),
        ({"revoke": "penalize"}, "", False),
    ],
)
def test_whatever_else_can_score_keeps_the_hand_open(overrides, plays, settled):
    assert is_settled(early_moon(f"2C 2H QS {plays}", **overrides)) == settled


def test_the_leader_may_claim_with_nothing_but_winners():
    hands = "2C AC KC AD {} | 3D 4D 5D 6D 2H | 7D 8D 9D TD QS"
    assert prompt(short_position(hands.format("KD"))).can_claim
    assert not prompt(short_position(hands.format("2D"))).can_claim


def test_a_card_that_a_twin_could_cancel_is_no_winner():
    assert not prompt(
        position("AC AC KC KC QC QC JC JC TC TC 9C 9C 8C 8C 7C 7C 6C", preset="cancellation")
    ).can_claim


def test_a_higher_card_that_must_lie_in_the_kitty_is_no_threat():
    hands = "2C-KC AS KS QS JS TS | 2D-AD 2S-5S | 2H-AH 6S-9S"
    table = {"players": 3, "kitty": "last_trick"}
    assert not prompt(position(hands, **table)).can_claim
    assert prompt(position(hands, "2C 2D 6S", **table)).can_claim
    assert not prompt(position(hands, "2C 2D 6S", revoke="penalize", **table)).can_claim


@pytest.mark.parametrize(("seat", "code"), [(0, "cannot_claim"), (1, "not_your_turn")])
def test_a_claim_that_the_prompt_does_not_offer_is_refused(seat, code):
    with pytest.raises(Refusal) as refused:
        early_finish.claim(early_moon(""), seat)
    assert refused.value.code == code


def played_at_random(state, rng):
    while state.hand.phase == "playing":
        state = act(state, random_choice(prompt(state), rng))
    return state


def outcome(state):
    return state.scores, state.hand.shooter, state.hand.moon_points


@seeded(60)
@given(random_rules(max_hands=1), seeds)
def test_a_settled_hand_scores_the_same_however_it_is_played(rules, seed):
    rng = random.Random(seed)
    settled = next((state for state, _ in random_match(rules, seed) if is_settled(state)), None)
    if settled:
        assert len({outcome(played_at_random(settled, rng)) for _ in range(4)}) == 1


@seeded(100)
@given(random_rules(max_hands=1), seeds)
def test_a_seat_that_may_claim_takes_every_trick_however_it_is_played(rules, seed):
    rng = random.Random(seed)
    for state, _ in random_match(rules, seed, revokes=True):
        if state.hand.trick and view(state, state.waiting_for[0]).you.prompt.can_claim:
            rest = played_at_random(state, rng).hand.tricks[len(state.hand.tricks) :]
            assert {trick.winner for trick in rest} == set(state.waiting_for)
            assert len(early_finish.claim(state, state.waiting_for[0])) == len(rest) * rules.players
