from fractions import Fraction
from random import Random

import pytest

from games.tournaments.duplicate.matchpoints import Field, hand_result
from games.tournaments.swiss.places import half_points, shared_ranks


def by_definition(mine, others, hands, closed):
    """The percentage, by comparing with each rival in turn."""
    earned = most = 0
    for hand in range(hands if closed else len(mine)):
        for theirs in others:
            if closed or hand < len(theirs):
                me, them = ((each[hand:] or [10**6])[0] for each in (mine, theirs))
                earned, most = earned + (me < them) + Fraction(me == them, 2), most + 1
    return float(100 * earned / most) if most else 50


@pytest.mark.parametrize("closed", [False, True])
def test_scores_are_what_comparing_every_pair_gives(closed):
    dice = Random(1)
    for _ in range(150):
        hands = dice.randint(1, 5)
        guest, *everyone = (
            [dice.randint(-3, 3) for _ in range(dice.randint(0, hands))]
            for _ in range(dice.randint(1, 9))
        )
        field = Field(everyone, hands, closed=closed)
        assert field.scores(everyone) == [field.score(each) for each in everyone]
        assert field.score(guest, ranked=False) == by_definition(guest, everyone, hands, closed)
        for place, mine in enumerate(everyone):
            others = everyone[:place] + everyone[place + 1 :]
            assert field.score(mine) == by_definition(mine, others, hands, closed)


def test_a_moon_beats_a_clean_hand_however_it_is_scored():
    clean = hand_result([0, 13, 9, 4], 0)
    assert hand_result([0, 26, 26, 26], 0) == hand_result([-26, 0, 0, 0], 0) < clean


def test_the_worked_example_in_the_docs():
    tables = {
        "Ann": ([0, 26, 26, 26], [13, 4, 9, 0]),
        "Bo": ([0, 13, 9, 4], [2, 13, 7, 4]),
        "Cy": ([0, 5, 17, 4], [5, 0, 8, 13]),
        "Di": ([17, 0, 5, 4],),
    }
    results = [[hand_result(scores, 0) for scores in hands] for hands in tables.values()]
    closed, live = Field(results, 2, closed=True), Field(results, 2, closed=False)
    assert [round(closed.score(each), 1) for each in results] == [66.7, 75, 58.3, 0]
    assert [live.score(each) for each in results] == [60, 70, 50, 0]


@pytest.mark.parametrize(
    ("totals", "away", "points"),
    [
        ([5, 20, 30, 49], (), [3, 2, 1, 0]),
        ([5, 20, 20, 59], (), [3, 1.5, 1.5, 0]),
        ([5, 20, 30, 49], (0,), [0, 3, 2, 1]),
        ([5, 20, 30, 49], (0, 1), [0, 0, 3, 2]),
        ([0, 0, 0], (0, 1, 2), [0, 0, 0]),
    ],
)
def test_a_place_earns_a_point_for_each_seat_beaten(totals, away, points):
    assert [halves / 2 for halves in half_points(totals, away)] == points


def test_equal_results_share_a_rank():
    assert list(shared_ranks([9, 7, 7, 3, 3, 3, 0])) == [1, 2, 2, 4, 4, 4, 7]
