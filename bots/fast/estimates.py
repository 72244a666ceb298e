"""How much worse than the policy's favourite a candidate is, in standard points.

The constants are fitted to deep searches of positions from self-play.
"""

import math

from bots.fast.position import Position

# What a unit of log-odds is worth, and how far the truth strays from that in the middle of a hand.
_POINTS_PER_LOGIT = 0.1
_ERROR, _ERROR_PER_LOGIT = 0.7, 0.06
_WIDEST_GAP = 20.0
# The policy errs least in the pass and the first tricks, and most where the match is at stake.
_DOUBT_IN_A_PASS, _DOUBT_AT_FIRST, _DOUBT_AT_MATCH_END = 0.45, 0.6, 2.0
_EARLY = 0.3  # of a hand
# A first guess at one playout's variance, so that a few alike are not taken for certainty.
_VARIANCE, _VARIANCE_WORLDS = 12.0, 3


def doubt_at(position: Position, decides_match: bool) -> float:
    progress = position.hand["tricks_done"] / position.table["hand_size"]
    doubt = _DOUBT_AT_FIRST + (1 - _DOUBT_AT_FIRST) * min(float(progress) / _EARLY, 1)
    doubt = _DOUBT_IN_A_PASS if position.picks_left else doubt
    return doubt * _DOUBT_AT_MATCH_END if decides_match else doubt


class Estimate:
    """A running mean of playouts, in which the policy's opinion counts as `_weight` of them."""

    def __init__(self, gap: float, doubt: float) -> None:
        """`gap` is the log-odds by which the candidate trails."""
        gap = min(max(gap, 0), _WIDEST_GAP)
        self.mean = self._opinion = _POINTS_PER_LOGIT * gap
        self.variance = (doubt * (_ERROR + _ERROR_PER_LOGIT * gap)) ** 2
        self._weight = _VARIANCE / self.variance
        self._worlds, self._sum, self._squares = 0, 0.0, 0.0

    def add(self, differences: list[float]) -> None:
        self._worlds += len(differences)
        self._sum += sum(differences)
        self._squares += sum(each * each for each in differences)
        scatter = self._squares - self._sum**2 / max(self._worlds, 1)
        noise = (scatter + _VARIANCE * _VARIANCE_WORLDS) / (self._worlds + _VARIANCE_WORLDS)
        self.mean = (self._opinion * self._weight + self._sum) / (self._weight + self._worlds)
        self.variance = noise / (self._weight + self._worlds)

    def expected_gain(self, best: "Estimate") -> float:
        """The points that knowing the true costs of this candidate and `best` would gain."""
        spread = math.sqrt(self.variance + best.variance + 1e-12)
        behind = abs(self.mean - best.mean) / spread
        # A close fit to the expected amount by which a normal variable exceeds `behind`.
        return spread * 0.4 * math.exp(-1.25 * behind - 0.33 * behind**2)
