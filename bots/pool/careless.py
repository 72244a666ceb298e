"""`medium`, with its mind elsewhere."""

import random

from bots.strategies import medium
from bots.strategies.anything import any_legal_move
from games.engine.commands import Choice
from games.engine.view import View

_SLIPS = 0.2  # the share of its moves that are random


def choose(view: View, seed: int) -> Choice:
    rng = random.Random(seed)
    if rng.random() < _SLIPS:
        return any_legal_move(view, rng.getrandbits(32))
    return medium.choose(view, seed)
