"""The opponents that the bots are measured against."""

import numpy as np
import pytest
from hypothesis import given

from bots.fast.weights import EXPERT_FILE, WEIGHTS_FILE, as_matrices, networks
from bots.pool import OPPONENTS, stranger
from bots.strategies import choose
from games.engine.commands import Play
from games.engine.presets import resolve_rules
from games.engine.view import view
from tests.kit.positions import act, position, random_match
from tests.kit.random_rules import random_rules, seeded, seeds


@pytest.mark.parametrize("opponent", OPPONENTS.values(), ids=OPPONENTS)
@seeded(10)
@given(random_rules(max_hands=1), seeds)
def test_each_moves_legally_and_the_same_each_time_under_any_rules(opponent, rules, seed):
    for step, (state, _) in enumerate(random_match(rules, seed, revokes=True)):
        if state.waiting_for and step % 3 == 0:
            seen = view(state, state.waiting_for[0])
            assert act(state, choice := opponent(seen, seed)) != state
            assert opponent(seen, seed) == choice


def test_careless_is_medium_but_for_one_move_in_five_or_so():
    seen = view(next(random_match(resolve_rules(), 0))[0], 0)
    usual = choose("medium", seen, 0)

    slips = [OPPONENTS["careless"](seen, seed) != usual for seed in range(100)]

    assert 0.1 < np.mean(slips) < 0.3


def test_shooter_passes_its_losers_from_a_high_hand_and_plays_safe_with_a_low_one():
    high = view(position("2C 3D 4H KC AC KD AD QH KH AH QS KS AS", preset="black_lady"), 0)
    low = view(position("2C 3C 4C 2D 3D 4D 2H 3H AH 2S 3S QS AS", preset="black_lady"), 0)

    assert set(OPPONENTS["shooter"](high, 0).cards) == {"2C", "3D", "4H"}
    assert OPPONENTS["shooter"](low, 0) == choose("medium", low, 0)


@pytest.mark.parametrize("name", ["sampler", "stranger"])
def test_those_that_think_duck_under_the_queen(name):
    hands = "KS | QS | 2S | 3S AS 2C 3C 4C 2D 3D 4D 2H 3H 4H 5H 6H"
    state = position(hands, "KS QS 2S", opening_lead="left_of_dealer", first_trick_points=True)

    assert OPPONENTS[name](view(state, 3), 0) == Play("3S")


@pytest.mark.parametrize("ours", [WEIGHTS_FILE, EXPERT_FILE])
def test_the_strangers_weights_owe_nothing_to_ours(ours):
    one, other = (
        as_matrices(networks(path)["policy"])["trunk"].ravel()
        for path in (ours, stranger.WEIGHTS_FILE)
    )

    assert abs(np.corrcoef(one, other)[0, 1]) < 0.1
