"""The critic: what a position is worth to the seat to move, with every hand face up.

It values self-play in training, and the search's imagined deals. It never sees a real deal.
"""

import numpy as np

from bots.fast.game import wrap
from bots.fast.inputs import neighbour
from bots.fast.intrinsics import count, highest, layer, lowest
from bots.fast.jit import Array, Record, inner
from bots.fast.layout import SUIT
from bots.fast.policy import HEAD_WIDTH, SUIT_WIDTH, TRUNK_WIDTH
from bots.fast.styles import STYLES

POINTS_PER_REWARD = 8
_HOLDING_FEATURES = 32
SECRET_FEATURES = _HOLDING_FEATURES + 3 * STYLES
_SUIT_WIDTH, _WIDTH = 48, 96

CRITIC = np.dtype(
    [
        ("critic_secret", "u2", (SECRET_FEATURES, _SUIT_WIDTH)),
        ("critic_suit", "u2", (SUIT_WIDTH, _SUIT_WIDTH)),
        ("critic_suits", "u2", (3 * _SUIT_WIDTH, _WIDTH)),
        ("critic_trunk", "u2", (TRUNK_WIDTH, _WIDTH)),
        ("critic_head", "u2", (_WIDTH, HEAD_WIDTH)),
        ("critic_value", "u2", (HEAD_WIDTH, 1)),
    ]
)

APPRAISAL = np.dtype(
    [
        ("secrets", "f4", 64),  # room for them all, and ends on a cache line
        ("suits", "f4", 4 * _SUIT_WIDTH),
        ("joined", "f4", _WIDTH),
        ("head", "f4", HEAD_WIDTH),
        ("value", "f4", 16),
    ]
)


@inner
def appraise(critic: Record, table: Record, hand: Record, scratch: Record, work: Record) -> float:
    """The mover's expected points above the table's mean. `run_policy` must have just run."""
    suits, zeros = work.suits, scratch.zeros
    for suit in range(4):
        describe_secrets(table, hand, SUIT << 13 * suit, work.secrets)
        row = suits[suit * _SUIT_WIDTH :]
        layer(row, zeros, work.secrets, critic.critic_secret)
        layer(row, row, scratch.suits[suit], critic.critic_suit)
    for unit in range(_SUIT_WIDTH):
        suits[_SUIT_WIDTH + unit] = max(suits[_SUIT_WIDTH + unit], 0) + max(suits[unit], 0)
    layer(work.joined, zeros, suits[_SUIT_WIDTH:], critic.critic_suits)
    layer(work.joined, work.joined, scratch.trunk, critic.critic_trunk)
    layer(work.head, zeros, work.joined, critic.critic_head)
    layer(work.value, zeros, work.head, critic.critic_value)
    return float(banked(table, hand) - work.value[0] * POINTS_PER_REWARD / table.unit)


@inner
def banked(table: Record, hand: Record) -> float:
    """What the bonus cards already taken mean for the mover. The networks are not shown them."""
    total = 0
    for side in range(table.sides):
        total += hand.bonus[side]
    return float(hand.bonus[wrap(hand.turn, table.sides)] - total / table.sides)


@inner
def describe_secrets(table: Record, hand: Record, cards: int, row: Array) -> None:
    """The other seats' styles, and their holdings in a suit."""
    for place in range(SECRET_FEATURES):
        row[place] = 0
    live, mine = hand.live & cards, hand.held[hand.turn] & cards
    for distance in range(1, table.players):
        other = wrap(hand.turn + distance, table.players)
        theirs = hand.held[other] & cards
        place, share = neighbour(table, distance)
        row[_HOLDING_FEATURES + STYLES * place + hand.styles[other]] += share
        start = 10 * place
        if not theirs:
            row[start] += share
            continue
        row[start + 1] += share * (count(theirs) == 1)
        row[start + 2] += share * count(theirs) / 4
        rest = live & ~theirs
        under, over = (1 << lowest(theirs)) - 1, -2 << highest(theirs)
        row[start + 3] += share * count(rest & under) / max(count(rest), 1)
        row[start + 4] += share * count(rest & over) / max(count(rest), 1)
        row[start + 5] += share * (mine & under != 0)
        row[start + 6] += share * min(count(mine & over), 2)
        row[start + 7] += share * (theirs & table.heavy != 0)
        row[start + 8] += share * (theirs & table.bonuses != 0)
        row[start + 9] += share * (theirs & (-2 << min(lowest(live & table.heavy), 60)) != 0)
    if hand.picks_left and hand.pass_offset:
        coming = hand.received[hand.turn]
        row[30], row[31] = count(coming & cards) / 2, coming & cards & table.heavy != 0
