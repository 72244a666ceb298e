"""What each standing order costs `hard`, and how many of its cards the order plays.

Four `hard` bots play a deal of the standard game. Then each seat in turn plays it again with an
order on. A seat's seed depends only on its turn, so two playings differ by the order alone.
"""

import statistics
import zlib
from functools import cache
from typing import NamedTuple

from bots.strategies import choose
from games.engine.commands import Act
from games.engine.dealing import shuffled_deal
from games.engine.play import advance
from games.engine.presets import resolve_rules
from games.engine.state import State
from games.engine.view import view
from games.matches.plans import planned_play

DEALS = 400
SECRET = b"orders"
RULES = resolve_rules()
PLANS = {
    "play_equal": {"play_equal": True},
    "duck_when_safe": {"duck_when_safe": True},
    "both": {"play_equal": True, "duck_when_safe": True},
}


class Effect(NamedTuple):
    """Of a plan on its seat, in one hand."""

    points: float  # more than without it
    ground: float  # those points, less what the opponents took more on average
    cards: float  # that it played
    choices: float  # of those, the ones that were not the only legal card


def effects_in_a_deal(index):
    """By plan, the mean over the seats. Deals step through the pass cycle."""
    skipped = index % len(RULES.pass_cycle)
    deal = shuffled_deal(RULES, SECRET, str(index), skipped + 1)
    start, _ = advance(State.new(RULES, skipped), deal)

    @cache  # Playings are the same until an order first departs from the bot.
    def hards_choice(state, seat):
        seed = zlib.crc32(f"{index}:{seat}:{state.turn(seat)}".encode())
        return choose("hard", view(state, seat), seed)

    def play(owner=None, plan=None):
        state, cards, choices = start, 0, 0
        while state.waiting_for:
            seat, planned = state.waiting_for[0], None
            if seat == owner and (planned := planned_play(plan, seen := view(state, seat))):
                cards += 1
                choices += len(seen.you.prompt.legal) > 1
            state, _ = advance(state, Act(seat, planned or hards_choice(state, seat)))
        return state.totals, cards, choices

    without, _, _ = play()

    def effect(seat, plan):
        totals, cards, choices = play(seat, plan)
        points = totals[seat] - without[seat]
        others = (sum(totals) - sum(without) - points) / (RULES.players - 1)
        return Effect(points, points - others, cards, choices)

    return {
        name: _mean([effect(seat, plan) for seat in range(RULES.players)])
        for name, plan in PLANS.items()
    }


def _mean(effects):
    return Effect(*map(statistics.fmean, zip(*effects, strict=True)))


def _interval(values):
    """95%, over deals, since the four seats of one are not independent."""
    return f" ± {1.96 * statistics.stdev(values) / len(values) ** 0.5:.2f}"


async def measure(rig):
    deals = [effects_in_a_deal(index) for index in range(DEALS)]
    for name in PLANS:
        effects = [deal[name] for deal in deals]
        mean, (points, ground, _, _) = _mean(effects), zip(*effects, strict=True)
        rig.report(f"{name}, more points a hand", mean.points, _interval(points))
        rig.report(f"{name}, points a hand lost to each opponent", mean.ground, _interval(ground))
        rig.report(f"{name}, cards played of {RULES.hand_size}", mean.cards)
        rig.report(f"{name}, of which were not the only legal card", mean.choices)
