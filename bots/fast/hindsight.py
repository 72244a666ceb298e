"""How well an imagined deal explains the way that the other seats have played.

The belief network guesses each card by itself. Replaying the hand with the policy in those seats
also catches what cards imply together, such as a lead that makes sense only from a short suit.
"""

import math

import numpy as np

from bots.fast.game import give, move
from bots.fast.jit import Record, inner
from bots.fast.layout import HAND, INDEX
from bots.fast.policy import run_policy
from bots.fast.position import Position

# Other players are not the policy: its log-odds are softened, and some plays count as random.
_TEMPERATURE, _RANDOM_SHARE = 2.0, 0.05

HISTORY = np.dtype(
    [
        ("hands", HAND, 2),  # before the first lead, with nothing dealt; and being replayed
        ("cards", "i8", 104),
        ("seats", "i8", 104),
        ("size", "i8"),  # 0 takes every deal as it comes
        ("fit", "f8"),  # the latest deal's log-likelihood
        ("bar", "f8"),  # a deal that fits worse than this is kept only in proportion
        ("passes", "i8"),  # through the policy, for the latest deal
    ]
)


def load_history(position: Position, history: Record) -> None:
    players = int(position.table["players"])
    plays = [
        (INDEX[card], seat % players)
        for trick in position.tricks
        for seat, card in enumerate(trick.cards, trick.leader)
    ]
    if plays:
        history["hands"][0], history["size"] = position.rewound(), len(plays)
        history["cards"][: len(plays)], history["seats"][: len(plays)] = zip(*plays, strict=True)


@inner
def explains(
    policy: Record, table: Record, world: Record, least: float, scratch: Record, history: Record
) -> bool:
    """Whether the log-likelihood of the others' plays in `world` is at least `least`."""
    history.hands[1] = history.hands[0]
    hand, history.fit, history.passes = history.hands[1], 0.0, 0
    for seat in range(table.players + 1):
        give(hand, seat, world.held[seat])
        give(hand, seat, world.twins[seat])
    for place in range(history.size):
        give(hand, history.seats[place], 1 << history.cards[place])
    for place in range(history.size):
        hand.turn = history.seats[place]
        if hand.turn != world.turn:
            best = run_policy(policy, table, hand, 0.0, scratch)
            history.passes += scratch.inputs.size > 1
            history.fit += math.log(_chance_of(history.cards[place], best, scratch))
            if history.fit < least:
                return False
        move(table, hand, history.cards[place])
    return True


@inner
def _chance_of(card: int, best: int, scratch: Record) -> float:
    """The chance of playing `card`, or the next option up if that is its equivalent."""
    total = own = 0.0
    for option in range(scratch.inputs.size - 1, -1, -1):
        weight = math.exp((scratch.logits[option] - scratch.logits[best]) / _TEMPERATURE)
        total += weight
        if scratch.inputs.options[option] >= card:
            own = weight
    return float((1 - _RANDOM_SHARE) * own / total + _RANDOM_SHARE / scratch.inputs.size)
