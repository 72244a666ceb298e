"""Decisions, recorded for the learner."""

import numpy as np

from bots.fast.critic import POINTS_PER_REWARD, SECRET_FEATURES, banked, describe_secrets
from bots.fast.inputs import CARD_FEATURES, MAX_OPTIONS, SUIT_FEATURES, TABLE_FEATURES
from bots.fast.jit import Array, Record, inner
from bots.fast.layout import MAX_SEATS, SUIT
from bots.fast.policy import SCRATCH
from bots.training.dealing import DEALING

DECISIONS = 1024  # a batch ends with the hand that reaches this many
_ROOM = DECISIONS + 220

BATCH = np.dtype(
    [
        ("scratch", SCRATCH),
        ("tables", "f4", (_ROOM, TABLE_FEATURES)),
        ("suits", "f4", (_ROOM, 4, SUIT_FEATURES)),
        ("secrets", "f4", (_ROOM, 4, SECRET_FEATURES)),
        ("cards", "f4", (_ROOM * MAX_OPTIONS, CARD_FEATURES)),
        ("card_suits", "i8", _ROOM * MAX_OPTIONS),  # each option's row in `suits`, flattened
        ("starts", "i8", _ROOM + 1),  # each decision's first row in `cards`
        ("chosen", "i8", _ROOM),
        ("styles", "i8", _ROOM),
        ("following", "i8", _ROOM),  # the same seat's next decision, or -1
        ("rewards", "f8", _ROOM),  # for a seat's last decision
        ("banked", "f4", (_ROOM, 1)),  # the part of the reward that the critic need not predict
        ("size", "i8"),
        ("hands", "i8"),
        ("latest", "i8", MAX_SEATS),
        ("moon_bonus", "f8", MAX_SEATS),
        ("scores", "i8", MAX_SEATS),
        ("dealing", DEALING),
    ]
)


@inner
def record(table: Record, hand: Record, option: int, batch: Record) -> None:
    """Add the mover's choice of an option. `run_policy` must have just run."""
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
    batch.styles[row], batch.following[row] = hand.styles[hand.turn], -1
    if batch.latest[hand.turn] >= 0:
        batch.following[batch.latest[hand.turn]] = row
    batch.latest[hand.turn] = row
    batch.size += 1


@inner
def _copy(to: Array, values: Array) -> None:
    for place in range(len(values)):
        to[place] = values[place]
