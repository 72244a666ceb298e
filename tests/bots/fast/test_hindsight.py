"""Weighing imagined deals, and judging styles, by how the others have played."""

import numpy as np
import pytest
from hypothesis import given

from bots.fast.layout import mask_of
from bots.fast.position import Position
from bots.fast.search import Race, leading_lines
from bots.fast.styles import OWN, PRESUMED
from bots.fast.weights import EXPERT_FILE
from bots.strategies import choose
from games.engine.dealing import shuffled_deal
from games.engine.play import advance
from games.engine.presets import resolve_rules
from games.engine.state import State
from games.engine.view import view
from tests.kit.positions import act, random_match
from tests.kit.random_rules import random_rules, seeded, seeds

PUBLIC = ("live", "live_twins", "turn", "trick", "lacks", "penalty", "bonus", "tricks", "won")


def race_at(state, **options):
    position = Position.of(view(state, state.waiting_for[0]), EXPERT_FILE)
    field = leading_lines(position, 2)
    return Race(position, field, 0, **options) if len(field) > 1 else None


@seeded(15)
@given(random_rules(max_hands=1), seeds)
def test_a_replay_arrives_at_the_imagined_deal_under_any_rules(rules, seed):
    for step, (state, _) in enumerate(random_match(rules, seed, revokes=True)):
        if state.hand.tricks and state.hand.trick and step % 5 == 0 and (race := race_at(state)):
            replayed, world = race._work["history"]["hands"][1], race._work["hands"][1]
            for name in PUBLIC:
                assert np.array_equal(replayed[name], world[name]), name
            for name in ("held", "twins"):
                assert np.array_equal(replayed[name][: rules.players], world[name][: rules.players])


def cards_placed_right(state, **options):
    race, truth, right = race_at(state, **options), list(map(mask_of, state.hand.held)), 0
    for _ in range(30 if race else 0):
        race.sample(1, [0])
        imagined = race._work["hands"][1]["held"].tolist()
        right += sum((one & other).bit_count() for one, other in zip(imagined, truth, strict=False))
    return right / 30


def states_by_deal(levels, deals, tricks):
    """For each deal, the states within those tricks, as a level in each seat plays it."""
    rules = resolve_rules("no_pass")
    for deal in range(deals):
        state, states = advance(State.new(rules), shuffled_deal(rules, b"", str(deal), 1))[0], []
        while len(state.hand.tricks) <= max(tricks):
            states += [state] * (len(state.hand.tricks) in tricks)
            (seat,) = state.waiting_for
            state = act(state, choose(levels[seat], view(state, seat), 0))
        yield states


@pytest.mark.parametrize("level", ["hard", "medium"])
def test_hindsight_places_more_of_the_hidden_cards_than_the_belief_network_alone(level):
    gains = [
        sum(cards_placed_right(state) - cards_placed_right(state, glance=1) for state in states)
        for states in states_by_deal([level] * 4, 5, tricks=(5, 7, 9))
    ]

    assert np.mean(gains) > 2 * np.std(gains) / len(gains) ** 0.5


def test_each_seat_is_imagined_in_the_style_that_it_has_shown():
    styles = []
    for states in states_by_deal(["hard", "easy", "hard", "easy"], 10, tricks=(7, 8)):
        for race in filter(None, (race_at(state) for state in states if state.waiting_for == (0,))):
            for _ in range(20):
                race.sample(1, [0])
                styles.append(race._work["hands"][1]["styles"][1:4].copy())

    left, across, right = (np.array(styles) == OWN).mean(axis=0)
    assert max(left, right) < PRESUMED[OWN] / 2
    assert across > PRESUMED[OWN]


def test_a_glance_takes_every_seat_for_the_policy():
    (states,) = states_by_deal(["easy"] * 4, 1, tricks=(4,))
    race = next(filter(None, (race_at(state, glance=2) for state in states)))
    race.sample(5)

    assert (race._work["hands"][1]["styles"] == OWN).all()
