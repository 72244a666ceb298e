from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openskill.models import BradleyTerryFull

from games.ratings.skill import NEWCOMER, Recent, Skill, changes, weight_of
from tests.benchmarks.ratings import Crowd, Unweighted, Weighted, compare

ALONE = [[0], [1], [2], [3]]
skill = st.builds(Skill, st.integers(0, 50_000_000), st.integers(500_000, NEWCOMER.sigma))
tables = st.sampled_from([ALONE, [[0, 2], [1, 3]], [[seat] for seat in range(6)]])


def histories(seats):
    pairs = st.sampled_from([frozenset(pair) for pair in combinations(range(seats), 2)])
    times = st.integers(0, 50)
    return st.builds(
        Recent, st.dictionaries(pairs, times), st.dictionaries(st.integers(0, seats - 1), times)
    )


def test_newcomers_are_rated_as_openskill_rates_them():
    model = BradleyTerryFull()
    expected = model.rate([[model.rating()] for _ in range(4)], ranks=[2, 4, 1, 2])
    for change, (after,) in zip(
        changes([NEWCOMER] * 4, ALONE, [2, 4, 1, 2], (), 1, Recent()), expected, strict=True
    ):
        assert (NEWCOMER.mu + change.mu) / 1e6 == pytest.approx(after.mu)
        assert (NEWCOMER.sigma + change.sigma) / 1e6 == pytest.approx(after.sigma)
    assert NEWCOMER.points == 1000


def test_among_equals_a_better_place_earns_more_however_places_are_shared():
    for totals in product(range(4), repeat=4):
        places = [1 + sum(other < total for other in totals) for total in totals]
        after = [
            Skill(NEWCOMER.mu + change.mu, NEWCOMER.sigma + change.sigma).points
            for change in changes([NEWCOMER] * 4, ALONE, places, (), 1, Recent())
        ]
        assert [1 + sum(other > points for other in after) for points in after] == places


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(tables, st.data())
def test_leaving_never_pays(sides, data):
    """Whoever else leaves, and whatever place staying would have brought."""
    seats = sum(map(len, sides))
    skills = data.draw(st.lists(skill, min_size=seats, max_size=seats))
    places = st.lists(st.integers(1, len(sides)), min_size=len(sides), max_size=len(sides))
    others = data.draw(st.sets(st.integers(1, seats - 1)))
    weight = weight_of(data.draw(st.integers(1, 12)))
    recent = data.draw(histories(seats))
    stayed = changes(skills, sides, data.draw(places), others, weight, recent)[0]
    left = changes(skills, sides, data.draw(places), others | {0}, weight, recent)[0]
    assert left.mu <= min(stayed.mu, 0)
    assert stayed.sigma <= left.sigma == 0


@pytest.mark.parametrize("gone", [{1}, {2}, {1, 3}, {1, 2, 3}])
def test_a_bot_on_either_team_makes_a_win_a_walkover_and_spares_no_loss(gone):
    def change(places, absent):
        return changes([NEWCOMER] * 4, [[0, 2], [1, 3]], places, absent, 1, Recent())[0]

    won, lost = change([1, 2], gone), change([2, 1], gone)
    assert won.mu == pytest.approx(change([1, 2], ()).mu / 10, abs=1)
    assert (won.sigma, won.played, won.walkover) == (0, 0, True)
    assert (lost.mu, lost.walkover) == (change([2, 1], ()).mu, False)


def test_one_leaver_takes_nothing_from_the_duels_between_those_who_stayed():
    first, second, third, _ = changes([NEWCOMER] * 4, ALONE, [1, 2, 3, 4], {3}, 1, Recent())
    duel = changes([NEWCOMER] * 2, [[0], [1]], [1, 2], (), 1, Recent())[0].mu
    assert [first.mu, second.mu, third.mu] == pytest.approx(
        [2.1 * duel, 0.1 * duel, -1.9 * duel], abs=2
    )
    assert first.played == 667


@pytest.mark.parametrize(
    ("crowd", "runs", "most_matches"),
    [(Crowd(40, 1), 1, 12), (Crowd(40, 1, leaving=0.2), 1, 13), (Crowd(4, 7), 15, 18)],
    ids=["pool", "pool with leavers", "friends"],
)
def test_honest_ratings_converge_as_well_as_with_no_weights(crowd, runs, most_matches):
    found = compare(crowd, runs, checkpoints=(3, 40))
    (early, late), matches_to_establish = found[Weighted]
    (_, unweighted), _ = found[Unweighted]
    assert late > max(early, 0.85, unweighted - 0.03)
    assert matches_to_establish <= most_matches
