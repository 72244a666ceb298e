"""A plain search: each card is tried in random deals, which are played out at random."""

import numpy as np

from bots.fast.belief import BELIEF
from bots.fast.game import above_mean, distinct, is_settled, legal, move, score, wrap
from bots.fast.intrinsics import lowest
from bots.fast.jit import Array, Record, blank, compiled
from bots.fast.layout import HAND, MAX_SEATS
from bots.fast.position import Position
from bots.fast.rng import new_rng
from bots.fast.worlds import SHUFFLE, imagine, prepare
from bots.pool.habits import HABITS, habitual_card
from bots.strategies import easy
from games.engine.cards import DECK
from games.engine.commands import Choice, Play
from games.engine.view import View

_DEALS = 200

SAMPLER = np.dtype(
    [
        ("shuffle", SHUFFLE),
        ("belief", BELIEF),  # stays blank, and so only counts cards
        ("hands", HAND, 3),  # as the mover sees it, a deal, and a playout of that
        ("scores", "i8", MAX_SEATS),
        ("costs", "f8", 52),
    ]
)


def choose(view: View, seed: int) -> Choice:
    position = Position.of(view)
    if position.picks_left:
        return easy.choose(view, seed)
    work, habits = blank(SAMPLER)[0], blank(HABITS)[0]
    work["hands"][0], habits["slips"] = position.hand, 1
    return Play(DECK[cheapest_card(position.table, _DEALS, habits, new_rng(seed), work)])


@compiled
def cheapest_card(table: Record, deals: int, habits: Record, rng: Array, work: Record) -> int:
    """The mover's best card in `hands[0]`, if every seat then plays by these habits."""
    hands, side = work.hands, wrap(work.hands[0].turn, table.sides)
    options = distinct(table, hands[0], legal(table, hands[0]))
    prepare(work.belief, table, hands[0], rng, work.shuffle)
    for card in range(52):
        work.costs[card] = 0
    for _ in range(deals):
        hands[1] = hands[0]
        imagine(table, hands[1], rng, work.shuffle)
        for card in range(52):
            if options >> card & 1:
                hands[2] = hands[1]
                move(table, hands[2], card)
                while not is_settled(table, hands[2]):
                    move(table, hands[2], habitual_card(table, hands[2], habits, rng))
                score(table, hands[2], work.scores)
                work.costs[card] += above_mean(table, work.scores, side)
    best = lowest(options)
    for card in range(52):
        if options >> card & 1 and work.costs[card] < work.costs[best]:
            best = card
    return best
