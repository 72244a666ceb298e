"""The last tricks, solved exactly in each deal that fits the mover's view.

In a deal, every side sees all the cards and plays for its own lowest cost. Where that leaves a
choice, it plays against the mover. One card beats another if it costs the mover no more in any
deal, and less in some.
"""

import math
from dataclasses import dataclass

import numpy as np

from bots.fast.deals import DEALER, deal_next, restart
from bots.fast.game import above_mean, distinct, is_settled, legal, move, wrap
from bots.fast.inputs import MAX_OPTIONS
from bots.fast.intrinsics import count, lowest
from bots.fast.jit import Array, Record, blank, compiled, inner
from bots.fast.layout import HAND, INDEX, MAX_SEATS
from bots.fast.match_odds import GOES_ON, MATCH_WORTH, result_for, score_in_match
from bots.fast.position import Position, equivalent_option
from bots.fast.rng import new_rng
from games.engine.cards import DECK, Card

MOST_CARDS = 2 * MAX_SEATS  # left in all the hands of an ending
# The share of a moon that is added to the cost of conceding one. Against the table's mean alone,
# conceding is no worse than taking the queen to stop it, yet it does more harm in the match.
_CONCEDING = 1 / 8
_SAME = 1e-6
_SAMPLED_DEALS = 32
_STEPS_A_NODE = 8

_SOLVER = np.dtype(
    [
        ("seen", HAND, 2),  # as the mover sees it, and with a deal
        ("hands", HAND, MOST_CARDS + 1),  # after each choice of the line being tried
        ("untried", "i8", MOST_CARDS + 1),
        ("costs", "f8", (MOST_CARDS + 1, MAX_SEATS)),  # to each side, of the best choice so far
        ("dealer", DEALER),
        ("scores", "i8", MAX_SEATS),
        ("legal", "i8"),
        ("options", "i8", MAX_OPTIONS),
        ("option_costs", "f8", MAX_OPTIONS),
        ("better", "i8", MAX_OPTIONS),  # for each option, those that it beat in some deal
        ("size", "i8"),
        ("nodes", "i8"),  # left to visit
        ("exact", "i8"),
    ]
)


@dataclass(frozen=True, slots=True)
class Ending:
    """If not `exact`, the budget ran out, and `beaten` holds only for the deals tried."""

    beaten: frozenset[Card]
    exact: bool


def weigh_ending(position: Position, nodes: int, favourite: Card | None = None) -> Ending:
    """Find the beaten cards. It stops early, naming none, once a `favourite` cannot be one."""
    work = blank(_SOLVER)[0]
    work["seen"][0], work["nodes"] = position.hand, nodes
    index = -1 if favourite is None else INDEX[favourite]
    _compare(position.table, position.odds, index, new_rng(0), work)
    better = work["better"][: work["size"]].tolist()
    options = [DECK[card] for card in work["options"][: work["size"]]]
    losers = {
        options[loser]
        for winner, wins in enumerate(better)
        for loser, losses in enumerate(better)
        if wins >> loser & 1 and not losses >> winner & 1
    }
    cards = [card for card in DECK if work["legal"] >> INDEX[card] & 1] if losers else []
    beaten = frozenset(card for card in cards if equivalent_option(card, options) in losers)
    return Ending(beaten, bool(work["exact"]))


@compiled
def _compare(table: Record, odds: Record, favourite: int, rng: Array, work: Record) -> None:
    """Compare the options in a few random deals, which are often enough, then in every deal."""
    seen, dealer = work.seen, work.dealer
    work.legal = legal(table, seen[0])
    cards, asked = distinct(table, seen[0], work.legal), -1
    while cards:
        work.options[work.size] = lowest(cards)
        if asked < 0 <= favourite <= lowest(cards):
            asked = work.size
        work.size += 1
        cards &= cards - 1
    dealer.steps, deals = _STEPS_A_NODE * work.nodes, 0
    while work.nodes > 0 and not is_settled(table, seen[0]):
        if _none_can_be_beaten(work, asked):
            work.size = 0
            break
        if deals <= _SAMPLED_DEALS:
            restart(table, seen[0], rng, dealer)
        seen[1] = seen[0]
        if not deal_next(table, seen[1], dealer):
            break
        deals += 1
        _compare_in_deal(table, odds, work)
    work.exact = work.nodes > 0 and dealer.steps > 0


@inner
def _none_can_be_beaten(work: Record, asked: int) -> bool:
    for option in range(work.size):
        if (asked < 0 or asked == option) and count(work.better[option]) < work.size - 1:
            return False
    return True


@inner
def _compare_in_deal(table: Record, odds: Record, work: Record) -> None:
    costs, me = work.option_costs, wrap(work.seen[0].turn, table.sides)
    for option in range(work.size):
        work.hands[0] = work.seen[1]
        move(table, work.hands[0], work.options[option])
        costs[option] = _solve(table, odds, me, work)
    for option in range(work.size):
        for other in range(work.size):
            if costs[option] < costs[other] - _SAME:
                work.better[option] |= 1 << other


@inner
def _solve(table: Record, odds: Record, me: int, work: Record) -> float:
    """The cost of `hands[0]`, depth first. Numba cannot cache a function that calls itself."""
    hands, costs, untried = work.hands, work.costs, work.untried
    depth, arrived = 0, True
    while True:
        if arrived:
            untried[depth] = _reach_a_choice(table, hands[depth], work)
            costs[depth, wrap(hands[depth].turn, table.sides)] = math.inf
            if not untried[depth]:
                _price(table, odds, hands[depth], work.scores, costs[depth])
        arrived = untried[depth] != 0
        if arrived:
            hands[depth + 1] = hands[depth]
            move(table, hands[depth + 1], lowest(untried[depth]))
            untried[depth] &= untried[depth] - 1
            depth += 1
            continue
        if not depth:
            return float(costs[0, me])
        depth -= 1
        side = wrap(hands[depth].turn, table.sides)
        gain = costs[depth, side] - costs[depth + 1, side]
        if gain > _SAME or (gain > -_SAME and costs[depth + 1, me] > costs[depth, me] + _SAME):
            for each in range(table.sides):
                costs[depth, each] = costs[depth + 1, each]


@inner
def _reach_a_choice(table: Record, hand: Record, work: Record) -> int:
    """Play on while there is one card to play. Returns the options then, or none at the end."""
    while not is_settled(table, hand):
        work.nodes -= 1
        options = distinct(table, hand, legal(table, hand))
        if count(options) > 1:
            return options
        move(table, hand, lowest(options))
    work.nodes -= 1
    return 0


@inner
def _price(table: Record, odds: Record, hand: Record, scores: Array, costs: Array) -> None:
    """Each side's points above the mean, and its result if the match ends.

    No chance of winning later is counted, since that estimate would break exact ties.
    """
    shooter = score_in_match(table, odds, hand, scores)
    for side in range(table.sides):
        costs[side] = above_mean(table, scores, side)
        if 0 <= shooter != side:
            costs[side] += _CONCEDING * max(table.moon_add, table.moon_subtract)
        result = result_for(table, odds, scores, side)
        if result != GOES_ON:
            costs[side] -= (result - 1 / table.sides) * MATCH_WORTH / table.unit
