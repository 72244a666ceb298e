"""Each side's odds of winning the match, and what they make a hand's scores worth.

A cost is a side's points above the table's mean, less what the hand adds to its chance of winning
the match. It is then scaled back to the usual size of a hand's points, so that the networks and the
search can work in one unit from the first hand to the last.
"""

import math
from functools import lru_cache

import numpy as np

from bots.fast.game import above_mean, score
from bots.fast.jit import Array, Record, blank, compiled, inner
from bots.fast.layout import MATCH_ODDS, MAX_SEATS, table_of
from bots.fast.unscored import dealt_after
from games.engine.rules import Rules

# In standard points: what winning the match is worth, and how far one hand's score strays.
MATCH_WORTH = 104
_HAND_SPREAD = 5.0
_EVEN_SHARE = 0.2  # of an unfinished match's odds is shared equally, whatever the totals
GOES_ON = -1.0


@lru_cache(maxsize=256)
def match_odds_at(
    rules: Rules, totals: tuple[int, ...], hand_number: int, unscored_before: int = 0
) -> Record:
    """The `MATCH_ODDS` at the start of a hand. It is shared: do not write to it.

    The other open hands of a set count as hands to come, whichever side of this one they lie.
    """
    table, odds = table_of(rules), blank(MATCH_ODDS)[0]
    ending_total = rules.ending_total
    most = max(rules.penalty_total, table["moon_add"] * (2 if rules.sun else 1))
    hands_left = unscored_before + rules.max_hands - hand_number
    hands_open = unscored_before + dealt_after(rules, hand_number)
    near_target = not unscored_before and max(totals) + most >= rules.target
    can_end = not hands_open and (hands_left <= 0 or near_target)
    odds["can_end"], odds["near_target"] = can_end, near_target
    odds["hands_left"], odds["hands_open"] = hands_left, hands_open
    odds["ending_total"], odds["plays_on_ties"] = ending_total, rules.ties == "play_on"
    odds["resets_at"] = 0 if unscored_before else rules.target * rules.reset_at_target
    odds["totals"][: len(totals)] = totals
    soonest, latest = (
        (hands + 1) * rules.penalty_total / rules.sides for hands in (hands_open, hands_left)
    )
    to_go = min(max(ending_total - max(totals), soonest if hands_open else 0), latest)
    odds["urgency"] = 1 if can_end else min(max(2 - 2 * to_go / ending_total, 0), 1)
    odds["scales"] = 1
    if odds["urgency"]:
        _weigh(table, odds)
    return odds


def _weigh(table: Record, odds: Record) -> None:
    """Work out the scales, and the hints for the policy, from a few typical hands."""
    sides, total = int(table["sides"]), int(table["penalty_total"])
    one = np.eye(sides)
    shared = [total * (share * one + (1 - share) / sides) for share in (0.5, 0.85)]
    moons = table["moon_add"] * (1 - one) - table["moon_subtract"] * one
    scores = np.zeros((3 * sides, MAX_SEATS), np.int64)
    scores[:, :sides] = np.concatenate([*shared, moons]).round()
    chances = np.zeros((3 * sides, sides))
    _chances_to_win(table, odds, scores, chances)

    usual = chances[: 2 * sides].mean(axis=0)
    points = scores[:, :sides] - scores[:, :sides].mean(axis=1, keepdims=True)
    costs = points + (usual - chances) * odds["urgency"] * MATCH_WORTH / table["unit"]
    scales = (points[: 2 * sides].std(axis=0) + 0.1) / (costs[: 2 * sides].std(axis=0) + 0.1)
    scales = scales.clip(max=1)
    gains = (points - costs * scales).T * table["unit"] / 13
    odds["chances"][:sides], odds["scales"][:sides] = usual, scales
    odds["aims"][:sides, :sides] = (gains[:, :sides] + gains[:, sides : 2 * sides]).clip(-3, 3)
    odds["moons"][:sides, :sides] = (gains[:, 2 * sides :] / 2).clip(-3, 3)


@inner
def score_in_match(table: Record, odds: Record, hand: Record, scores: Array) -> int:
    """`score`, with the rules that look at the totals. Returns the shooter's side, or -1."""
    shooter = score(table, hand, scores)
    if not odds.can_end | odds.near_target:
        return shooter
    if shooter >= 0 and table.moon_choice | table.moon_auto:
        added = table.moon_add * (2 if table.sun and hand.tricks[shooter] == table.hand_size else 1)
        ends = _highest_total(table, odds, scores) >= odds.ending_total
        would_win = _result_on_totals(table, odds, scores, shooter) > 0
        adding = result_for(table, odds, scores, shooter)
        _shift(table, scores, shooter, -added)
        if table.moon_auto:
            adds = not ends or would_win
        else:
            adds = _merit(adding) >= _merit(result_for(table, odds, scores, shooter))
        _shift(table, scores, shooter, added * adds)
    for side in range(table.sides):
        scores[side] = _total(odds, scores, side) - odds.totals[side]
    return shooter


@inner
def result_for(table: Record, odds: Record, scores: Array, side: int) -> float:
    """The side's share of the win if these scores end the match, or else `GOES_ON`."""
    return _result_on_totals(table, odds, scores, side) if odds.can_end else GOES_ON


@inner
def _result_on_totals(table: Record, odds: Record, scores: Array, side: int) -> float:
    """As `result_for`, if no other hand were open."""
    mine = _total(odds, scores, side)
    low, winners = mine, 0
    for other in range(table.sides):
        total = _total(odds, scores, other)
        winners = 1 if total < low else winners + (total == low)
        low = min(low, total)
    short = _highest_total(table, odds, scores) < odds.ending_total
    if odds.hands_left > 0 and (short or (winners > 1 and odds.plays_on_ties != 0)):
        return GOES_ON
    return 1 / winners if mine == low else 0.0


@inner
def cost_of(table: Record, odds: Record, scores: Array, side: int) -> float:
    cost = above_mean(table, scores, side)
    if not odds.urgency:
        return cost
    edge = _chance_to_win(table, odds, scores, side) - odds.chances[side]
    worth = odds.urgency * MATCH_WORTH / table.unit
    return float((cost - edge * worth) * odds.scales[side])


@compiled
def _chances_to_win(table: Record, odds: Record, scores: Array, chances: Array) -> None:
    for row in range(len(scores)):
        for side in range(table.sides):
            chances[row, side] = _chance_to_win(table, odds, scores[row], side)


@inner
def _shift(table: Record, scores: Array, shooter: int, points: int) -> None:
    """Turn an added moon into a subtracted one, or back. A free moon's shooter is left as is."""
    for side in range(table.sides):
        scores[side] += 0 if side == shooter and table.moon_subtract else points


@inner
def _merit(result: float) -> float:
    """A match that goes on is better than a lost one, and worse than any share of a win."""
    return 0.01 if result == GOES_ON else result


@inner
def _total(odds: Record, scores: Array, side: int) -> int:
    total: int = odds.totals[side] + scores[side]
    return total // 2 if total == odds.resets_at else total


@inner
def _highest_total(table: Record, odds: Record, scores: Array) -> int:
    high = _total(odds, scores, 0)
    for side in range(1, table.sides):
        high = max(high, _total(odds, scores, side))
    return high


@inner
def _chance_to_win(table: Record, odds: Record, scores: Array, side: int) -> float:
    """Exact if these scores end the match; otherwise a lead counts for more as the end nears."""
    result = result_for(table, odds, scores, side)
    if result != GOES_ON:
        return result
    room = max(odds.ending_total - _highest_total(table, odds, scores), 0)
    to_go = room * table.sides / table.penalty_total
    hands = min(max(1.5 + to_go, odds.hands_open), odds.hands_left)
    spread = _HAND_SPREAD / table.unit * math.sqrt(hands)
    mine, weight = _total(odds, scores, side), 0.0
    for other in range(table.sides):
        weight += math.exp(min((mine - _total(odds, scores, other)) / spread, 50.0))
    return float(1 / weight + _EVEN_SHARE * (1 / table.sides - 1 / weight))
