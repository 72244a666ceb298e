"""Hands of the policy against itself and against sparring partners, recorded for the learner."""

import math

from bots.fast.critic import POINTS_PER_REWARD
from bots.fast.game import is_settled, move, wrap
from bots.fast.jit import Array, Record, compiled, inner
from bots.fast.match_odds import cost_of, score_in_match
from bots.fast.policy import draw, run_policy
from bots.fast.rng import below, new_key, uniform
from bots.fast.styles import OWN
from bots.training.batches import DECISIONS, record
from bots.training.dealing import deal

# This share of sides is paid extra for a moon, so that the others learn to stop one.
_MOON_BONUS_SHARE, _MOON_BONUS_REWARD = 0.06, 3.0
# Decisions that the policy is sure of are recorded less often: they cost time and teach little.
_LEAST_STUDIED, _STUDIED_PER_DOUBT = 0.25, 8.0


@compiled
def play_batch(
    policy: Record, rival: Record, shares: Array, settings: Array, rng: Array, batch: Record
) -> None:
    """The policy learns in the seats of its `OWN` style, and `rival` plays the other styles."""
    batch.size = batch.hands = 0
    scratch = batch.scratch
    while batch.size < DECISIONS:
        setting = settings[below(rng, len(settings))]
        table, hand = setting.table, deal(setting, shares, rng, batch.dealing)
        scratch.inputs.odds[0] = setting.odds[0]
        for seat in range(table.players):
            batch.latest[seat] = -1
            batch.moon_bonus[seat] = uniform(rng) < _MOON_BONUS_SHARE
        while not is_settled(table, hand):
            style = hand.styles[hand.turn]
            moon_bonus = batch.moon_bonus[wrap(hand.turn, table.sides)]
            best = run_policy(policy if style == OWN else rival, table, hand, moon_bonus, scratch)
            option = draw(scratch, style, new_key(rng))
            learns = style == OWN and scratch.inputs.size > 1
            if learns and uniform(rng) < _worth_studying(scratch, best):
                record(table, hand, option, batch)
            move(table, hand, scratch.inputs.options[option])
        _reward(table, hand, batch)


@inner
def _worth_studying(scratch: Record, best: int) -> float:
    total = 0.0
    for option in range(scratch.inputs.size):
        total += math.exp(scratch.logits[option, OWN] - scratch.logits[best, OWN])
    return max(_STUDIED_PER_DOUBT * (1 - 1 / total), _LEAST_STUDIED)


@inner
def _reward(table: Record, hand: Record, batch: Record) -> None:
    odds = batch.scratch.inputs.odds[0]
    shooter = score_in_match(table, odds, hand, batch.scores)
    batch.hands += 1
    for seat in range(table.players):
        side = wrap(seat, table.sides)
        reward = -cost_of(table, odds, batch.scores, side) * table.unit / POINTS_PER_REWARD
        if batch.latest[seat] >= 0:
            extra = _MOON_BONUS_REWARD * batch.moon_bonus[side] * (side == shooter)
            batch.rewards[batch.latest[seat]] = reward + extra
