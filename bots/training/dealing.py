"""Starting a training hand."""

import numpy as np

from bots.fast.game import begin, give
from bots.fast.jit import Array, Record, inner
from bots.fast.layout import HAND
from bots.fast.rng import below
from bots.fast.styles import draw_style

DEALING = np.dtype([("deck", "i8", 104), ("hands", HAND, 2)])  # the second hand stays blank


@inner
def deal(setting: Record, shares: Array, rng: Array, dealing: Record) -> Record:
    """A new hand, in which each seat's style is drawn by `shares`."""
    dealing.hands[0] = dealing.hands[1]
    table, hand, deck, size = setting.table, dealing.hands[0], dealing.deck, 0
    for card in range(52):
        for _ in range(table.decks * (table.deck >> card & 1)):
            place = below(rng, size + 1)
            deck[size] = deck[place]
            deck[place] = card
            size += 1
    for place in range(size):
        give(hand, min(place // table.hand_size, table.players), 1 << deck[place])
    for seat in range(table.players):
        hand.styles[seat] = draw_style(shares, rng)
    begin(table, hand, setting.pass_offset, below(rng, table.players))
    return hand
