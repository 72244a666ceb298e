"""How well an imagined deal explains the way that the other seats have played, and in what style.

The belief network guesses each card by itself. Replaying the hand with the mimic in those seats
also catches what cards imply together, such as a lead that makes sense only from a short suit.
Each seat is judged in every style at once, so one that plays unlike the policy is not read as it.
"""

import math

import numpy as np

from bots.fast.game import give, legal, move
from bots.fast.inputs import option_for
from bots.fast.jit import Array, Record, inner
from bots.fast.layout import HAND, INDEX, MAX_SEATS
from bots.fast.policy import run_policy
from bots.fast.position import Position
from bots.fast.styles import PRESUMED, STYLES

_RANDOM_SHARE = 0.05  # of anyone's plays, so that one odd card rules out no deal or style

HISTORY = np.dtype(
    [
        ("hands", HAND, 2),  # before the first lead, with nothing dealt; and being replayed
        ("cards", "i8", 104),
        ("seats", "i8", 104),
        ("size", "i8"),
        ("fit", "f8"),  # the latest deal's log-likelihood
        ("styles", "f8", (MAX_SEATS, STYLES)),  # each seat's chance of each, in the latest deal
        ("bar", "f8"),  # a deal that fits worse than this is kept only in proportion
        ("passes", "i8"),  # through the mimic, for the latest deal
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
    mimic: Record, table: Record, world: Record, least: float, scratch: Record, history: Record
) -> bool:
    """Whether the log-likelihood of the others' plays in `world` is at least `least`."""
    history.hands[1] = history.hands[0]
    hand, history.fit, history.passes = history.hands[1], 0.0, 0
    for seat in range(table.players):
        for style in range(STYLES):
            history.styles[seat, style] = PRESUMED[style]
    for seat in range(table.players + 1):
        give(hand, seat, world.held[seat])
        give(hand, seat, world.twins[seat])
    for place in range(history.size):
        give(hand, history.seats[place], 1 << history.cards[place])
    for place in range(history.size):
        hand.turn, card = history.seats[place], history.cards[place]
        if hand.turn != world.turn:
            run_policy(mimic, table, hand, 0.0, scratch)
            if not legal(table, hand) >> card & 1:
                history.fit += math.log(_RANDOM_SHARE / scratch.inputs.size)
            elif scratch.inputs.size > 1:
                history.passes += 1
                history.fit += math.log(_learn_from(card, scratch, history.styles[hand.turn]))
            if history.fit < least:
                return False
        move(table, hand, card)
    return True


@inner
def _learn_from(card: int, scratch: Record, styles: Array) -> float:
    """Update a seat's chance of each style by Bayes' rule. Returns the chance of its play."""
    played, chance = option_for(scratch.inputs, card), 0.0
    for style in range(STYLES):
        odds = 0.0
        for option in range(scratch.inputs.size):
            odds += math.exp(scratch.logits[option, style] - scratch.logits[played, style])
        styles[style] *= (1 - _RANDOM_SHARE) / odds + _RANDOM_SHARE / scratch.inputs.size
        chance += styles[style]
    for style in range(STYLES):
        styles[style] /= chance
    return chance
