"""The policy network: one pass over the table and the suits, then a small head for each option.

All suits go through the same first layer, and clubs and diamonds share the second, so what is
learned of one carries over. `bots.training.learner` has the same network in batches.

The mimic is this network with other weights, and gives a logit in each style. A policy has only
its `OWN`.
"""

import math

import numpy as np

from bots.fast.features import fill_features
from bots.fast.game import legal
from bots.fast.inputs import (
    CARD_FEATURES,
    INPUTS,
    MAX_OPTIONS,
    SUIT_FEATURES,
    TABLE_FEATURES,
    list_options,
)
from bots.fast.intrinsics import layer
from bots.fast.jit import Record, compiled, inner
from bots.fast.rng import scrambled
from bots.fast.styles import OWN, STYLES

SUIT_WIDTH, TRUNK_WIDTH, CARD_WIDTH, HEAD_WIDTH = 64, 128, 96, 32

POLICY = np.dtype(
    [
        ("suit", "u2", (SUIT_FEATURES, SUIT_WIDTH)),
        ("table", "u2", (TABLE_FEATURES, TRUNK_WIDTH)),
        ("minors", "u2", (SUIT_WIDTH, TRUNK_WIDTH)),
        ("hearts", "u2", (SUIT_WIDTH, TRUNK_WIDTH)),
        ("spades", "u2", (SUIT_WIDTH, TRUNK_WIDTH)),
        ("trunk", "u2", (TRUNK_WIDTH, TRUNK_WIDTH)),
        ("trunk_to_card", "u2", (TRUNK_WIDTH, CARD_WIDTH)),
        ("suit_to_card", "u2", (SUIT_WIDTH, CARD_WIDTH)),
        ("card", "u2", (CARD_FEATURES, CARD_WIDTH)),
        ("head", "u2", (CARD_WIDTH, HEAD_WIDTH)),
        ("logit", "u2", (HEAD_WIDTH, STYLES)),
    ]
)

# Working memory for one thread's decisions.
SCRATCH = np.dtype(
    [
        ("inputs", INPUTS),
        ("zeros", "f4", TRUNK_WIDTH),
        ("suits", "f4", (4, SUIT_WIDTH)),
        ("joined", "f4", TRUNK_WIDTH),
        ("trunk", "f4", TRUNK_WIDTH),
        ("shared", "f4", CARD_WIDTH),
        ("suited", "f4", CARD_WIDTH),
        ("card", "f4", CARD_WIDTH),
        ("head", "f4", HEAD_WIDTH),
        ("logits", "f4", (MAX_OPTIONS, STYLES)),
    ]
)


@compiled
def run_policy(
    policy: Record, table: Record, hand: Record, moon_bonus: float, scratch: Record
) -> int:
    """List the mover's options and give each a logit. Returns the best one's place in the list."""
    inputs = scratch.inputs
    list_options(table, hand, legal(table, hand), inputs)
    if inputs.size == 1:
        return 0
    fill_features(table, hand, moon_bonus, inputs)
    _forward(policy, scratch)
    best = 0
    for option in range(1, inputs.size):
        if scratch.logits[option, OWN] > scratch.logits[best, OWN]:
            best = option
    return best


@inner
def draw(scratch: Record, style: int, key: int) -> int:
    """An option at random, by the softmax of the logits that `run_policy` left.

    Under one key, a card has the same luck whatever else is on offer. So two playouts that share
    their keys stay alike for as long as they can, and their difference is less noisy.
    """
    drawn, most = 0, -math.inf
    for option in range(scratch.inputs.size):
        luck = -math.log(-math.log(scrambled(key + scratch.inputs.options[option])))
        if scratch.logits[option, style] + luck > most:
            drawn, most = option, scratch.logits[option, style] + luck
    return drawn


@inner
def _forward(policy: Record, scratch: Record) -> None:
    inputs, zeros, joined = scratch.inputs, scratch.zeros, scratch.joined
    for suit in range(4):
        layer(scratch.suits[suit], zeros, inputs.suits[suit], policy.suit)
    layer(joined, zeros, inputs.table, policy.table)
    for suit in range(2):
        layer(joined, joined, scratch.suits[suit], policy.minors)
    layer(joined, joined, scratch.suits[2], policy.hearts)
    layer(joined, joined, scratch.suits[3], policy.spades)
    layer(scratch.trunk, joined, joined, policy.trunk)
    layer(scratch.shared, zeros, scratch.trunk, policy.trunk_to_card)
    suit = -1
    for option in range(inputs.size):
        if inputs.options[option] // 13 != suit:
            suit = inputs.options[option] // 13
            layer(scratch.suited, scratch.shared, scratch.suits[suit], policy.suit_to_card)
        layer(scratch.card, scratch.suited, inputs.cards[option], policy.card)
        layer(scratch.head, zeros, scratch.card, policy.head)
        layer(scratch.logits[option], zeros, scratch.head, policy.logit)
