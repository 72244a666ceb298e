"""The policy, with no maxim and no search, plays to the score."""

from dataclasses import replace

import numpy as np
import pytest

from bots.fast.match_odds import match_odds_at
from bots.fast.position import Position, equivalent_option
from games.engine.presets import resolve_rules
from games.engine.tricks import winning_seat
from tests.bots.situations import queen_as_a_discard, situations

RULES = resolve_rules()


def readiness_to_drop_the_queen(winners_total, others_total, own_total):
    """The mean log-odds of discarding her, by the totals of the trick's winner and the rest."""
    odds = []
    for seen, _ in situations(queen_as_a_discard, 20):
        totals = {winning_seat(seen.hand.trick, 4): winners_total, seen.you.seat: own_total}
        seats = tuple(replace(s, total=totals.get(s.seat, others_total)) for s in seen.seats)
        log_chances = Position.of(replace(seen, seats=seats)).log_chances()
        queen = log_chances.pop(equivalent_option("QS", log_chances))
        odds.append(queen - max(log_chances.values()))
    return np.mean(odds)


def test_it_would_rather_give_the_queen_to_the_leader_than_to_a_straggler():
    assert readiness_to_drop_the_queen(40, 75, 45) > readiness_to_drop_the_queen(75, 40, 45) + 1


def test_it_spares_a_seat_that_is_about_to_go_out_unless_that_wins_the_match():
    assert readiness_to_drop_the_queen(90, 60, 30) > readiness_to_drop_the_queen(90, 30, 60) + 1


def test_the_score_counts_for_nothing_at_first_and_in_full_at_the_end():
    urgencies = [match_odds_at(RULES, (high, 0, 0, 0), 2)["urgency"] for high in (0, 25, 50, 90)]

    assert urgencies == pytest.approx([0, 0.5, 1, 1])


def test_points_are_aimed_at_the_nearest_rival():
    aims = match_odds_at(RULES, (45, 40, 70, 90), 9)["aims"][0]

    assert aims[1] > 0 > aims[3]
    assert aims[1] > aims[2]
