"""Hands of the policy against itself and against sparring partners, recorded for the learner."""

import math

import numpy as np

from bots.fast.critic import POINTS_PER_REWARD, SECRET_FEATURES, banked, describe_secrets
from bots.fast.game import begin, give, is_settled, move, wrap
from bots.fast.inputs import CARD_FEATURES, MAX_OPTIONS, SUIT_FEATURES, TABLE_FEATURES
from bots.fast.jit import Array, Record, compiled, inner
from bots.fast.layout import HAND, MAX_SEATS, SUIT
from bots.fast.match_odds import cost_of, score_in_match
from bots.fast.policy import POLICY, SCRATCH, draw, run_policy
from bots.fast.rng import below, uniform

# This share of sides is paid extra for a moon, so that the others learn to stop one.
_MOON_BONUS_SHARE, _MOON_BONUS_REWARD = 0.06, 3.0
# A sparring partner plays by the `rival` policy: its best card, or a careless draw among them all.
_LEARNER, _STEADY, _CARELESS = range(3)
_CARELESS_SHARE, _CARELESS_TEMPERATURE = 0.12, 4.0
# Decisions that the policy is sure of are recorded less often: they cost time and teach little.
_LEAST_STUDIED, _STUDIED_PER_DOUBT = 0.25, 8.0
DECISIONS = 1024  # a batch ends with the hand that reaches this many
_ROOM = DECISIONS + 220

BATCH = np.dtype(
    [
        ("scratch", SCRATCH),
        ("rival", POLICY),
        ("tables", "f4", (_ROOM, TABLE_FEATURES)),
        ("suits", "f4", (_ROOM, 4, SUIT_FEATURES)),
        ("secrets", "f4", (_ROOM, 4, SECRET_FEATURES)),
        ("cards", "f4", (_ROOM * MAX_OPTIONS, CARD_FEATURES)),
        ("card_suits", "i8", _ROOM * MAX_OPTIONS),  # each option's row in `suits`, flattened
        ("starts", "i8", _ROOM + 1),  # each decision's first row in `cards`
        ("chosen", "i8", _ROOM),
        ("following", "i8", _ROOM),  # the same seat's next decision, or -1
        ("rewards", "f8", _ROOM),  # for a seat's last decision
        ("banked", "f4", (_ROOM, 1)),  # the part of the reward that the critic need not predict
        ("sparring", "f8"),  # the share of seats that sparring partners take
        ("roles", "i8", MAX_SEATS),
        ("size", "i8"),
        ("hands", "i8"),
        ("latest", "i8", MAX_SEATS),
        ("moon_bonus", "f8", MAX_SEATS),
        ("scores", "i8", MAX_SEATS),
        ("deck", "i8", 104),
        ("hand", HAND, 2),  # the second stays blank
    ]
)


@compiled
def play_batch(policy: Record, settings: Array, rng: Array, batch: Record) -> None:
    batch.size = batch.hands = 0
    hand, scratch = batch.hand[0], batch.scratch
    while batch.size < DECISIONS:
        setting = settings[below(rng, len(settings))]
        table = setting.table
        scratch.inputs.odds[0] = setting.odds[0]
        batch.hand[0] = batch.hand[1]
        deal(table, hand, batch.deck, rng)
        begin(table, hand, setting.pass_offset, below(rng, table.players))
        for seat in range(table.players):
            batch.latest[seat] = -1
            batch.moon_bonus[seat] = uniform(rng) < _MOON_BONUS_SHARE
            partner = _CARELESS if uniform(rng) < _CARELESS_SHARE else _STEADY
            batch.roles[seat] = partner if uniform(rng) < batch.sparring else _LEARNER
        while not is_settled(table, hand):
            moon_bonus = batch.moon_bonus[wrap(hand.turn, table.sides)]
            role = batch.roles[hand.turn]
            if role == _LEARNER:
                best = run_policy(policy, table, hand, moon_bonus, scratch)
                option = draw(scratch, best, rng)
                if scratch.inputs.size > 1 and uniform(rng) < _worth_studying(scratch, best):
                    _record(table, hand, option, batch)
            else:
                option = run_policy(batch.rival, table, hand, moon_bonus, scratch)
                if role == _CARELESS:
                    for each in range(scratch.inputs.size):
                        scratch.logits[each] /= _CARELESS_TEMPERATURE
                    option = draw(scratch, option, rng)
            move(table, hand, scratch.inputs.options[option])
        _reward(table, hand, batch)


@inner
def deal(table: Record, hand: Record, deck: Array, rng: Array) -> None:
    size = 0
    for card in range(52):
        for _ in range(table.decks * (table.deck >> card & 1)):
            place = below(rng, size + 1)
            deck[size] = deck[place]
            deck[place] = card
            size += 1
    for place in range(size):
        give(hand, min(place // table.hand_size, table.players), 1 << deck[place])


@inner
def _worth_studying(scratch: Record, best: int) -> float:
    total = 0.0
    for option in range(scratch.inputs.size):
        total += math.exp(scratch.logits[option] - scratch.logits[best])
    return max(_STUDIED_PER_DOUBT * (1 - 1 / total), _LEAST_STUDIED)


@inner
def _record(table: Record, hand: Record, option: int, batch: Record) -> None:
    inputs, row = batch.scratch.inputs, batch.size
    start = batch.starts[row]
    _copy(batch.tables[row], inputs.table)
    for suit in range(4):
        _copy(batch.suits[row, suit], inputs.suits[suit])
        describe_secrets(table, hand, SUIT << 13 * suit, batch.secrets[row, suit])
    for each in range(inputs.size):
        _copy(batch.cards[start + each], inputs.cards[each])
        batch.card_suits[start + each] = 4 * row + inputs.options[each] // 13
    batch.chosen[row], batch.starts[row + 1] = start + option, start + inputs.size
    batch.banked[row, 0] = -banked(table, hand) * table.unit / POINTS_PER_REWARD
    batch.following[row] = -1
    if batch.latest[hand.turn] >= 0:
        batch.following[batch.latest[hand.turn]] = row
    batch.latest[hand.turn] = row
    batch.size += 1


@inner
def _copy(to: Array, values: Array) -> None:
    for place in range(len(values)):
        to[place] = values[place]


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
