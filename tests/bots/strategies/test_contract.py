"""What every level owes: a legal move, from the view alone, the same each time."""

import random
from dataclasses import replace

import pytest
from hypothesis import given

from bots import strategies
from bots.strategies import choose
from games.engine.cards import sort_cards
from games.engine.commands import Play
from games.engine.presets import PRESETS, resolve_rules
from games.engine.view import view
from games.matches.levels import LEVELS
from tests.kit.positions import act, position, random_match
from tests.kit.random_rules import random_rules, seeded, seeds

pytestmark = pytest.mark.usefixtures("small_budget")

# The search is slow, so it is asked at only some of the turns.
SHARE_OF_TURNS = {"expert": 0.03}


def turns(level, rules, seed):
    """States of random play, revokes included, in which seat 0 or another is to move."""
    rng = random.Random(seed)
    for state, _ in random_match(rules, seed, revokes=True):
        if state.waiting_for and rng.random() < SHARE_OF_TURNS.get(level, 1):
            yield state, rng.choice(state.waiting_for)


def assert_moves_legally(level, rules, seed):
    for state, seat in turns(level, rules, seed):
        choice = choose(level, view(state, seat), seed)
        assert not (isinstance(choice, Play) and choice.revoke)
        act(state, choice, seat)  # the engine raises if it is illegal


def with_hidden_cards_swapped(state, seat, rng):
    """Everything that `seat` cannot see is dealt again: hands, passes and face-down leftovers."""
    hand = state.hand
    others = [other for other in range(state.rules.players) if other != seat]
    passing = hand.phase == "passing"
    face_down = not view(state, seat).hand.leftovers
    pool = [card for other in others for card in hand.held[other] + hand.passed[other] * passing]
    pool += hand.leftovers * face_down
    rng.shuffle(pool)

    def redealt(cards):
        return sort_cards(pool.pop() for _ in cards)

    def for_others(by_seat):
        return tuple(cards if at == seat else redealt(cards) for at, cards in enumerate(by_seat))

    swapped = replace(
        hand,
        held=for_others(hand.held),
        passed=for_others(hand.passed) if passing else hand.passed,
        leftovers=redealt(hand.leftovers) if face_down else hand.leftovers,
    )
    return replace(state, hands=(swapped,))


def test_the_levels_are_those_that_the_api_offers():
    assert list(strategies.LEVELS) == list(LEVELS)
    assert len(set(strategies.LEVELS.values())) == len(LEVELS)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("level", LEVELS)
def test_moves_are_legal_under_every_preset(level, preset):
    assert_moves_legally(level, resolve_rules(preset, {"max_hands": 1}), seed=1)


@pytest.mark.parametrize("level", LEVELS)
def test_moves_are_legal_in_a_set_that_goes_past_the_target(level):
    rules = {"hands_at_once": 3, "target": 5, "moon": "auto", "reset_at_target": True}
    assert_moves_legally(level, resolve_rules(overrides=rules), seed=1)


@pytest.mark.parametrize("level", LEVELS)
@seeded(15)
@given(random_rules(max_hands=2), seeds)
def test_moves_are_legal_under_any_house_rules(level, rules, seed):
    assert_moves_legally(level, rules, seed)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("preset", "players"), [("black_lady", 4), ("cancellation", 7)])
def test_swapping_the_hidden_cards_does_not_change_the_move(level, preset, players):
    rules, rng = resolve_rules(preset, {"players": players, "max_hands": 1}), random.Random(0)
    states = [state for state, _ in random_match(rules, seed=2)][:-10]

    for state in states[:: len(states) // 4]:
        seat = state.waiting_for[0]
        swapped = with_hidden_cards_swapped(state, seat, rng)

        assert swapped.hand.held != state.hand.held
        assert choose(level, view(swapped, seat), 7) == choose(level, view(state, seat), 7)


def test_an_unknown_level_is_named():
    with pytest.raises(ValueError, match="'brutal' is not a level"):
        choose("brutal", view(position(), 0), 0)


@pytest.mark.parametrize("seat", [1, None])
def test_a_view_with_no_prompt_is_refused(seat):
    with pytest.raises(ValueError, match="not waiting"):
        choose("easy", view(position(), seat), 0)
