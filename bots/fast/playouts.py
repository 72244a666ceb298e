"""Trying candidate moves in imagined deals, with a network in every seat."""

import math

import numpy as np

from bots.fast.critic import APPRAISAL, appraise
from bots.fast.game import is_settled, move, wrap
from bots.fast.hindsight import HISTORY, explains
from bots.fast.jit import Array, Record, compiled, inner
from bots.fast.layout import HAND, MAX_SEATS
from bots.fast.match_odds import cost_of, result_for, score_in_match
from bots.fast.policy import SCRATCH, draw, run_policy
from bots.fast.rng import new_key, uniform
from bots.fast.styles import OWN, draw_style
from bots.fast.worlds import SHUFFLE, imagine

# The critic's verdicts at the mover's next turns are blended; each takes this share of the rest.
_CRITIC_SHARE = 0.2
_MOST_DEALS = 30  # drawn in search of one that explains the play; the last is kept anyway

# How a hand that was played to its end turned out for the mover's side.
OUTCOME = np.dtype(
    [
        ("won", "i8"),  # the cards in its tricks
        ("penalty", "i8"),
        ("shooter", "i8"),  # a side, or -1
        ("result", "f8"),  # as `match_odds.result_for` gives it
    ]
)

WORKSPACE = np.dtype(
    [
        ("scratch", SCRATCH),
        ("appraisal", APPRAISAL),
        ("shuffle", SHUFFLE),
        ("history", HISTORY),
        ("hands", HAND, 3),  # as the mover sees it, an imagined deal, and a playout of that
        ("scores", "i8", MAX_SEATS),
        ("reads_others", "i8"),  # if not, any deal will do, and every seat plays as the policy
        ("key", "i8"),  # the others' luck in the latest world; 0 unless it reads them
        ("passes", "i8"),  # through a network: the work that a budget counts
        ("horizon", "i8"),  # the mover's turns at which the critic is asked; 0 plays to the end
        ("outcomes", OUTCOME, 2),  # of the first line and the last, in the latest world
    ]
)


@compiled
def try_lines(
    networks: Record,
    mimic: Record,
    table: Record,
    odds: Record,
    lines: Array,
    rng: Array,
    work: Record,
    costs: Array,
) -> None:
    """Fill `costs[world, line]`. A line is one card to play, or the cards of a pass."""
    hands, me = work.hands, work.hands[0].turn
    for world in range(len(costs)):
        _draw_a_world(mimic, table, rng, work)
        if hands[1].picks_left:
            hands[1].picks_left = table.players * hands[1].pass_count
            hands[1].turn = wrap(me + 1, table.players)
        for line in range(len(lines)):
            costs[world, line] = _try_line(networks, mimic, table, odds, lines[line], work)
            if not line:
                work.outcomes[0] = work.outcomes[1]


@inner
def _draw_a_world(mimic: Record, table: Record, rng: Array, work: Record) -> None:
    hands, history = work.hands, work.history
    for left in range(_MOST_DEALS - 1, -1, -1):
        hands[1] = hands[0]
        imagine(table, hands[1], rng, work.shuffle)
        if not work.reads_others:
            return
        least = history.bar + math.log(1 - uniform(rng)) if left else -math.inf
        kept = explains(mimic, table, hands[1], least, work.scratch, history)
        work.passes += history.passes + 1
        if kept:
            break
    work.key = new_key(rng)
    for seat in range(table.players):
        if seat != hands[0].turn:
            hands[1].styles[seat] = draw_style(history.styles[seat], rng)


@inner
def _choose(policy: Record, mimic: Record, table: Record, hand: Record, work: Record) -> int:
    """The policy plays for the mover. In half the worlds it also plays a seat of its own style,
    and in the rest the mimic does, so that no move is chosen for one network's blind spot.
    """
    style = hand.styles[hand.turn]
    mimicked = hand.turn != work.hands[0].turn and (style != OWN or work.key >> hand.turn & 1 == 1)
    best = run_policy(mimic if mimicked else policy, table, hand, 0.0, work.scratch)
    if not mimicked or work.scratch.inputs.size == 1:
        return best
    moment = MAX_SEATS * (hand.tricks_done - hand.picks_left) + hand.turn
    return draw(work.scratch, style, work.key + 52 * moment)


@inner
def _try_line(
    networks: Record, mimic: Record, table: Record, odds: Record, line: Array, work: Record
) -> float:
    hands, scratch, me = work.hands, work.scratch, work.hands[0].turn
    while hands[1].turn != me:  # the others' passes, which hold for every line
        option = _choose(networks.policy, mimic, table, hands[1], work)
        move(table, hands[1], scratch.inputs.options[option])
        work.passes += 1
    hands[2] = hands[1]
    hand = hands[2]
    for card in line:
        move(table, hand, card)
    cost, left, turns = 0.0, 1.0, 0
    while not is_settled(table, hand):
        option = _choose(networks.policy, mimic, table, hand, work)
        work.passes += scratch.inputs.size > 1
        if hand.turn == me and scratch.inputs.size > 1 and work.horizon:
            verdict = appraise(networks.critic, table, hand, scratch, work.appraisal)
            turns += 1
            if turns == work.horizon:
                return cost + left * verdict
            cost += left * _CRITIC_SHARE * verdict
            left *= 1 - _CRITIC_SHARE
        move(table, hand, scratch.inputs.options[option])
    work.passes += 1
    side, outcome = wrap(me, table.sides), work.outcomes[1]
    outcome.shooter = score_in_match(table, odds, hand, work.scores)
    outcome.won, outcome.penalty = hand.won[side], hand.penalty[side]
    outcome.result = result_for(table, odds, work.scores, side)
    return cost + left * cost_of(table, odds, work.scores, side)
