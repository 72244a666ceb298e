"""Hands of the policy against itself and against sparring partners, recorded for the learner."""

import math

import numpy as np

from bots.fast.chance import below, uniform
from bots.fast.critic import POINTS_PER_REWARD, SECRET_FEATURES, banked, describe_secrets
from bots.fast.game import begin, give, is_settled, move, wrap
from bots.fast.jit import Array, Record, compiled, inner
from bots.fast.layout import HAND, MAX_SEATS, SUIT
from bots.fast.policy import MIND, POLICY, draw, think
from bots.fast.sight import CARD_FEATURES, MAX_OPTIONS, SUIT_FEATURES, TABLE_FEATURES
from bots.fast.standing import cost_of, settle

_KEEN_SHARE = 0.06  # of sides, which are paid extra for a moon so that the rest learn to stop one
_KEEN_REWARD = 3.0
# A sparring partner plays by the `rival` policy: its best card, or a careless draw among them all.
_LEARNER, _STEADY, _CARELESS = range(3)
_CARELESS_SHARE, _CARELESS_HEAT = 0.12, 4.0
# A decision that the policy is sure of teaches little, and learning costs more than playing.
_LEAST_STUDIED, _STUDIED_PER_DOUBT = 0.25, 8.0
DECISIONS = 1024  # a batch ends with the hand that reaches this many
_ROOM = DECISIONS + 220

BATCH = np.dtype(
    [
        ("mind", MIND),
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
        ("keenness", "f8", MAX_SEATS),
        ("scores", "i8", MAX_SEATS),
        ("deck", "i8", 104),
        ("hand", HAND, 2),  # the second stays blank
    ]
)


@compiled
def play_batch(policy: Record, settings: Array, dice: Array, batch: Record) -> None:
    batch.size = batch.hands = 0
    hand, mind = batch.hand[0], batch.mind
    while batch.size < DECISIONS:
        setting = settings[below(dice, len(settings))]
        table = setting.table
        mind.sight.standing[0] = setting.standing[0]
        batch.hand[0] = batch.hand[1]
        deal(table, hand, batch.deck, dice)
        begin(table, hand, setting.pass_offset, below(dice, table.players))
        for seat in range(table.players):
            batch.latest[seat] = -1
            batch.keenness[seat] = uniform(dice) < _KEEN_SHARE
            partner = _CARELESS if uniform(dice) < _CARELESS_SHARE else _STEADY
            batch.roles[seat] = partner if uniform(dice) < batch.sparring else _LEARNER
        while not is_settled(table, hand):
            keenness = batch.keenness[wrap(hand.turn, table.sides)]
            role = batch.roles[hand.turn]
            if role == _LEARNER:
                best = think(policy, table, hand, keenness, mind)
                option = draw(mind, best, dice)
                if mind.sight.size > 1 and uniform(dice) < _worth_studying(mind, best):
                    _record(table, hand, option, batch)
            else:
                option = think(batch.rival, table, hand, keenness, mind)
                if role == _CARELESS:
                    for each in range(mind.sight.size):
                        mind.logits[each] /= _CARELESS_HEAT
                    option = draw(mind, option, dice)
            move(table, hand, mind.sight.options[option])
        _reward(table, hand, batch)


@inner
def deal(table: Record, hand: Record, deck: Array, dice: Array) -> None:
    size = 0
    for card in range(52):
        for _ in range(table.decks * (table.deck >> card & 1)):
            place = below(dice, size + 1)
            deck[size] = deck[place]
            deck[place] = card
            size += 1
    for place in range(size):
        give(hand, min(place // table.hand_size, table.players), 1 << deck[place])


@inner
def _worth_studying(mind: Record, best: int) -> float:
    total = 0.0
    for option in range(mind.sight.size):
        total += math.exp(mind.logits[option] - mind.logits[best])
    return max(_STUDIED_PER_DOUBT * (1 - 1 / total), _LEAST_STUDIED)


@inner
def _record(table: Record, hand: Record, option: int, batch: Record) -> None:
    sight, row = batch.mind.sight, batch.size
    start = batch.starts[row]
    _copy(batch.tables[row], sight.table)
    for suit in range(4):
        _copy(batch.suits[row, suit], sight.suits[suit])
        describe_secrets(table, hand, SUIT << 13 * suit, batch.secrets[row, suit])
    for each in range(sight.size):
        _copy(batch.cards[start + each], sight.cards[each])
        batch.card_suits[start + each] = 4 * row + sight.options[each] // 13
    batch.chosen[row], batch.starts[row + 1] = start + option, start + sight.size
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
    standing = batch.mind.sight.standing[0]
    shooter = settle(table, standing, hand, batch.scores)
    batch.hands += 1
    for seat in range(table.players):
        side = wrap(seat, table.sides)
        reward = -cost_of(table, standing, batch.scores, side) * table.unit / POINTS_PER_REWARD
        if batch.latest[seat] >= 0:
            extra = _KEEN_REWARD * batch.keenness[side] * (side == shooter)
            batch.rewards[batch.latest[seat]] = reward + extra
