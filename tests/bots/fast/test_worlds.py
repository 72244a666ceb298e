"""The deals that the search imagines."""

from collections import Counter

import numpy as np
from hypothesis import given

from bots.fast.jit import blank
from bots.fast.layout import HAND, INDEX
from bots.fast.position import Position
from bots.fast.rng import new_rng
from bots.fast.weights import networks
from bots.fast.worlds import SHUFFLE, imagine, prepare
from games.engine.passing import recipients
from games.engine.view import view
from tests.kit.positions import position, random_match
from tests.kit.random_rules import random_rules, seeded, seeds


def cards_of(mask):
    return tuple(card for card, index in INDEX.items() if mask >> index & 1)


def worlds(state, count):
    """Yield each seat's imagined cards, then the leftovers, for the seat to play."""
    seen = Position.of(view(state, state.waiting_for[0]))
    shuffle, rng, hands = blank(SHUFFLE)[0], new_rng(0), blank(HAND)
    prepare(networks(seen.weights)["belief"], seen.table, seen.hand, rng, shuffle)
    for _ in range(count):
        hands[0] = seen.hand
        imagine(seen.table, hands[0], rng, shuffle)
        pairs = zip(hands[0]["held"].tolist(), hands[0]["twins"].tolist(), strict=True)
        yield [cards_of(held) + cards_of(twins) for held, twins in pairs][: state.rules.players + 1]


@seeded(40)
@given(random_rules(max_hands=1), seeds)
def test_a_world_fits_all_that_the_seat_knows(rules, seed):
    for step, (state, _) in enumerate(random_match(rules, seed, revokes=True)):
        hand = state.hand
        if hand.trick is None or step % 3:
            continue
        (seat,) = state.waiting_for
        seen, truth = view(state, seat), [*hand.held, hand.leftovers]
        lacks = Position.of(seen).hand["lacks"].tolist()
        gifts = list(zip(hand.passed[seat], recipients(rules, hand.number, seat), strict=True))
        for world in worlds(state, 2):
            world[-1] += seen.hand.leftovers
            assert list(map(len, world)) == list(map(len, truth))
            assert Counter(sum(world, ())) == Counter(sum(truth, ()))
            assert Counter(world[seat]) == Counter(truth[seat])
            if rules.decks == 1:
                assert all(card in world[to] for card, to in gifts if card in truth[to])
            if not hand.revokers:
                assert not any(set(cards_of(lacks[n])) & set(world[n]) for n in range(len(world)))


def test_before_any_play_a_card_may_be_in_any_other_hand():
    holders = [["QS" in cards for cards in world[1:4]] for world in worlds(position("2C"), 600)]
    assert np.allclose(np.mean(holders, axis=0), 1 / 3, atol=0.1)


def test_a_seat_that_kept_the_queen_from_under_the_ace_is_unlikely_to_hold_her():
    hands = "2S 2C 3C 4C 5C 6C 2D 3D 4D 2H 3H 4H 5H | 3S | AS AD | 5S 5D"
    state = position(hands, "2S 3S AS 5S AD 5D", opening_lead="left_of_dealer")
    holders = np.mean([["QS" in cards for cards in world] for world in worlds(state, 600)], axis=0)
    assert holders[3] < holders[1] / 2
