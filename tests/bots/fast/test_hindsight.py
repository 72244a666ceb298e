"""Weighing imagined deals by how the others have played."""

import numpy as np
from hypothesis import given

from bots.fast.layout import mask_of
from bots.fast.position import Position
from bots.fast.search import Race, leading_lines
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
    position = Position.of(view(state, state.waiting_for[0]))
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


def gains_against(level, deals):
    rules = resolve_rules("no_pass")
    for deal in range(deals):
        state, gain = advance(State.new(rules), shuffled_deal(rules, b"", str(deal), 1))[0], 0
        while len(state.hand.tricks) < 10:
            if len(state.hand.tricks) in (5, 7, 9):
                gain += cards_placed_right(state) - cards_placed_right(state, glance=1)
            state = act(state, choose(level, view(state, state.waiting_for[0]), 0))
        yield gain


def test_hindsight_places_more_of_the_hidden_cards_than_the_belief_network_alone():
    gains = list(gains_against("hard", 5))

    assert np.mean(gains) > 2 * np.std(gains) / len(gains) ** 0.5
