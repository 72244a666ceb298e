"""A race among candidate moves, over the same imagined deals, that starts from the policy's view.

Each candidate is scored against the policy's favourite. Its estimate begins at what the policy's
log-odds imply, and moves toward the playouts' mean as they pile up. It leaves the race once more
playouts are unlikely to make it the best.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from bots.fast.estimates import Estimate, doubt_at
from bots.fast.hindsight import load_history
from bots.fast.jit import Array, Record, blank
from bots.fast.layout import INDEX
from bots.fast.playouts import OUTCOME, WORKSPACE, try_lines
from bots.fast.position import Position
from bots.fast.rng import new_rng
from bots.fast.weights import mimic, networks
from bots.fast.worlds import prepare
from games.engine.cards import Cards

# A card to play or the cards of a pass, with the policy's log-probability of it; best first.
Candidates: TypeAlias = dict[Cards, float]

_HORIZON, _PASS_HORIZON = 4, 2
# Of this many deals, the fourth best at explaining the play sets the bar for the rest.
_TRIAL_DEALS, _TRIALS_ABOVE_BAR = 60, 4


@dataclass(frozen=True)
class Budget:
    passes: int  # through the network
    worlds_a_round: int
    worthwhile: float  # the expected gain, in standard points, that keeps a candidate racing


def leading_lines(position: Position, width: int) -> Candidates:
    """The policy's likeliest moves, by beam search where a pass takes several picks."""
    beam: dict[Cards, tuple[float, Position]] = {(): (0.0, position)}
    for _ in range(max(position.picks_left, 1)):
        chances: Candidates = {}
        routes = {}
        for cards, (chance, reached) in beam.items():
            for card, logit in reached.log_chances().items():
                line = position.line((*cards, card))
                chances[line] = float(np.logaddexp(chances.get(line, -np.inf), chance + logit))
                routes[line] = (reached, card)
        best = sorted(chances, key=lambda line: -chances[line])[:width]
        beam = {line: (chances[line], routes[line][0].after(routes[line][1])) for line in best}
    return {line: chance for line, (chance, _) in beam.items()}


def play_out(position: Position, one: Cards, other: Cards, deals: int, seed: int) -> Array:
    """`OUTCOME[deal, move]`: how the hand ends after each of two moves, in the same deals."""
    rng, lines = new_rng(seed), _indexes([one, other])
    work = _workspace(position, rng)
    _use_hindsight(position, rng, work)
    outcomes, costs = np.zeros((deals, 2), OUTCOME), np.empty((1, 2))
    for outcome in outcomes:
        try_in_worlds(position, lines, rng, work, costs)
        outcome[:] = work["outcomes"]
    return outcomes


def try_in_worlds(position: Position, lines: Array, rng: Array, work: Record, costs: Array) -> None:
    own = networks(position.weights)
    try_lines(own, mimic(), position.table, position.odds, lines, rng, work, costs)


def _indexes(lines: Iterable[Cards]) -> Array:
    return np.array([[INDEX[card] for card in line] for line in lines], np.int64)


def _workspace(position: Position, rng: Array) -> Record:
    work = blank(WORKSPACE)[0]
    work["hands"][0] = position.hand
    work["scratch"]["inputs"]["odds"][0] = position.odds
    belief = networks(position.weights)["belief"]
    prepare(belief, position.table, position.hand, rng, work["shuffle"])
    return work


def _use_hindsight(position: Position, rng: Array, work: Record) -> None:
    history, fits = work["history"], []
    load_history(position, history)
    history["bar"], work["reads_others"] = -np.inf, True
    no_lines, no_costs = np.empty((0, 1), np.int64), np.empty((1, 0))
    for _ in range(_TRIAL_DEALS):
        try_in_worlds(position, no_lines, rng, work, no_costs)
        fits.append(history["fit"])
    history["bar"], work["passes"] = sorted(fits)[-_TRIALS_ABOVE_BAR], 0


class Race:
    def __init__(
        self, position: Position, field: Candidates, seed: int, glance: int | None = None
    ) -> None:
        """A `glance` looks only so many of the mover's turns ahead, and does without hindsight."""
        self._position, self._rng = position, new_rng(seed)
        self._unit = float(position.table["unit"])
        self._candidates = list(field)
        self._lines = _indexes(field)
        self._work = _workspace(position, self._rng)
        # A point either way can decide the match, and the critic is not that exact.
        plays_out = not glance and position.odds["can_end"]
        usual = _PASS_HORIZON if position.picks_left else _HORIZON
        self._work["horizon"] = 0 if plays_out else glance or usual
        if not glance and len(field) > 1:
            _use_hindsight(position, self._rng, self._work)

        first, doubt = field[self._candidates[0]], doubt_at(position, plays_out)
        self._estimates = [Estimate(first - logit, doubt) for logit in field.values()]
        self._estimates[0].variance = 0  # The others are measured from it.
        self._favourite_worlds, self._favourite_sum = 0, 0.0
        self._entered = list(range(len(field)))

    def sample(self, worlds: int, places: Sequence[int] | None = None) -> None:
        """Try some candidates, or all, in fresh worlds. The favourite must be the first."""
        places = range(len(self._candidates)) if places is None else places
        costs = np.empty((worlds, len(places)))
        lines = self._lines.take(places, axis=0)
        try_in_worlds(self._position, lines, self._rng, self._work, costs)
        favourite, *others = costs.T.tolist()
        for place, own in zip(places[1:], others, strict=True):
            pairs = zip(own, favourite, strict=True)
            self._estimates[place].add([(cost - base) * self._unit for cost, base in pairs])
        self._favourite_worlds += worlds
        self._favourite_sum += sum(favourite)

    def withdraw(self, lines: Candidates) -> None:
        """Take candidates out of the race. They keep their estimates."""
        self._entered = [place for place in self._entered if self._candidates[place] not in lines]

    def run(self, budget: Budget) -> None:
        while self._work["passes"] < budget.passes:
            best = self._best()
            hopeful = [
                place
                for place in self._entered
                if place != best
                and self._estimates[place].expected_gain(self._estimates[best]) > budget.worthwhile
            ]
            if not hopeful:
                return
            self.sample(budget.worlds_a_round, sorted({0, best, *hopeful}))

    def winner(self) -> Cards:
        return self._candidates[self._best()]

    def costs(self) -> dict[Cards, float]:
        """Each candidate's expected points above the table's mean. Call `sample` first."""
        favourite = self._favourite_sum / self._favourite_worlds
        pairs = zip(self._candidates, self._estimates, strict=True)
        return {line: favourite + estimate.mean / self._unit for line, estimate in pairs}

    def _best(self) -> int:
        return min(self._entered, key=lambda place: self._estimates[place].mean)
