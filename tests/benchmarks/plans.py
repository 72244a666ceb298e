"""How many waits plans, `finish_early` and claims save: a simulation of four `medium` players.

A wait is a prompt that a person has to come and answer; the four passes of a hand count as one.
"""

import random
import statistics
from collections import Counter

from bots.strategies import choose
from games.engine import early_finish
from games.engine.cards import SUITS
from games.engine.commands import Act
from games.engine.dealing import shuffled_deal
from games.engine.play import advance
from games.engine.presets import resolve_rules
from games.engine.state import State
from games.engine.view import view
from games.matches.plans import DUCK, planned_play

MATCHES = 100
DUCK_ANY_SUIT = {suit: [DUCK] for suit in SUITS}
HABITS = {
    "no plans": lambda visited, turn: {},
    "play_forced": lambda visited, turn: {"play_forced": True},
    # A plan is for one play, so it can be left only by someone who was there for the last.
    "play_forced, and each visit leaves `duck` for the next play": lambda visited, turn: {
        "play_forced": True,
        "turn": turn if visited else 0,
        "if_led": DUCK_ANY_SUIT,
    },
}


ENDINGS = ("every trick played", "finish_early", "finish_early and claims")


def waits_in_a_match(habit, seed):
    """For each ending. Neither changes a score, so one match serves for all three."""
    rules, secret = resolve_rules(), random.Random(seed).randbytes(32)
    state, waits, visited = State.new(rules), Counter(), [False] * rules.players
    while state.result is None:
        if state.needs_deal:
            state, _ = advance(state, shuffled_deal(rules, secret, "", len(state.scores) + 1))
            claimed = False
            continue
        seat = state.waiting_for[0]
        seen = view(state, seat)
        planned = planned_play(habit(visited[seat], state.turn(seat)), seen)
        visited[seat] = planned is None
        if planned is None and len(state.waiting_for) == 1:
            settled = early_finish.is_settled(rules, state.hand)
            waits.update(ENDINGS[: 1 if settled else 2 if claimed else 3])
            claimed = claimed or early_finish.can_claim(rules, state.hand, seat)
        state, _ = advance(state, Act(seat, planned or choose("medium", seen, seed)))
    return waits


async def measure(rig):
    for name, habit in HABITS.items():
        matches = [waits_in_a_match(habit, seed) for seed in range(MATCHES)]
        for ending in ENDINGS:
            waits = statistics.mean(match[ending] for match in matches)
            rig.report(f"waits in a match to 100, {name}, {ending}", round(waits))
