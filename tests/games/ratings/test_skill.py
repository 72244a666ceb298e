from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openskill.models import BradleyTerryFull

from games.ratings.skill import NEWCOMER, Length, Recent, Skill, changes
from tests.benchmarks.ratings import FULL, PARTNERS, Crowd, Unweighted, Weighted, compare, simulate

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
        changes([NEWCOMER] * 4, ALONE, [2, 4, 1, 2], {}, FULL, Recent()), expected, strict=True
    ):
        assert (NEWCOMER.mu + change.mu) / 1e6 == pytest.approx(after.mu)
        assert (NEWCOMER.sigma + change.sigma) / 1e6 == pytest.approx(after.sigma)
    assert NEWCOMER.points == 1000


def test_among_equals_a_better_place_earns_more_however_places_are_shared():
    for totals in product(range(4), repeat=4):
        places = [1 + sum(other < total for other in totals) for total in totals]
        after = [
            Skill(NEWCOMER.mu + change.mu, NEWCOMER.sigma + change.sigma).points
            for change in changes([NEWCOMER] * 4, ALONE, places, {}, FULL, Recent())
        ]
        assert [1 + sum(other > points for other in after) for points in after] == places


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(tables, st.data())
def test_leaving_never_pays(sides, data):
    """Whoever else leaves, and whatever place staying would have brought."""
    seats = sum(map(len, sides))
    skills = data.draw(st.lists(skill, min_size=seats, max_size=seats))
    places = st.lists(st.integers(1, len(sides)), min_size=len(sides), max_size=len(sides))
    others = data.draw(st.dictionaries(st.integers(1, seats - 1), st.floats(0, 1)))
    agreed = data.draw(st.integers(1, 12))
    length = Length(agreed, scored=data.draw(st.integers(1, agreed)))
    recent = data.draw(histories(seats))
    stayed = changes(skills, sides, data.draw(places), others, length, recent)[0]
    left = changes(skills, sides, data.draw(places), others | {0: 0.99}, length, recent)[0]
    assert left.mu <= min(stayed.mu, 0)
    assert stayed.sigma <= left.sigma == 0


@pytest.mark.parametrize("gone", [{1}, {2}, {1, 3}, {1, 2, 3}])
def test_a_bot_on_either_team_makes_a_win_a_walkover_and_spares_no_loss(gone):
    def change(places, absent):
        return changes(
            [NEWCOMER] * 4, [[0, 2], [1, 3]], places, dict.fromkeys(absent, 0), FULL, Recent()
        )[0]

    won, lost = change([1, 2], gone), change([2, 1], gone)
    assert won.mu == pytest.approx(change([1, 2], ()).mu / 10, abs=1)
    assert (won.sigma, won.played, won.walkover) == (0, 0, True)
    assert (lost.mu, lost.walkover) == (change([2, 1], ()).mu, False)


@pytest.mark.parametrize(("share", "walkover"), [(0.25, True), (0.5, False), (0.99, False)])
def test_only_what_a_bot_played_of_a_duel_is_a_walkover(share, walkover):
    whole, part = (
        changes([NEWCOMER] * 4, PARTNERS, [1, 2], absent, FULL, Recent())[0]
        for absent in ({}, {2: 1, 3: share})
    )
    assert part.mu == pytest.approx(whole.mu * (share + (1 - share) / 10), abs=1)
    assert (part.played, part.walkover) == (1000 * share, walkover)


def test_a_forfeit_goes_by_the_hands_agreed_and_the_rest_by_those_scored():
    whole, short = (
        changes([NEWCOMER] * 4, ALONE, [1, 2, 3, 4], {3: 1}, Length(10, scored), Recent())
        for scored in (10, 4)
    )
    assert (short[0].mu, short[0].played) == (pytest.approx(0.4 * whole[0].mu, abs=1), 400)
    assert short[3] == whole[3]


def test_losers_who_leave_on_the_last_card_do_not_sink_honest_partners():
    crowds = Crowd(40, 1, PARTNERS), Crowd(40, 1, PARTNERS, leavers=0.2, stay_for=0.99)
    alone, among_leavers = (simulate(Weighted(), crowd, 0, [40])[2] for crowd in crowds)
    assert among_leavers > alone - 50


def test_one_leaver_takes_nothing_from_the_duels_between_those_who_stayed():
    first, second, third, _ = changes([NEWCOMER] * 4, ALONE, [1, 2, 3, 4], {3: 0}, FULL, Recent())
    duel = changes([NEWCOMER] * 2, [[0], [1]], [1, 2], {}, FULL, Recent())[0].mu
    assert [first.mu, second.mu, third.mu] == pytest.approx(
        [2.1 * duel, 0.1 * duel, -1.9 * duel], abs=2
    )
    assert first.played == 667


@pytest.mark.parametrize(
    ("crowd", "runs", "most_matches"),
    [(Crowd(40, 1), 1, 12), (Crowd(40, 1, leavers=0.2), 1, 13), (Crowd(4, 7), 15, 18)],
    ids=["pool", "pool with leavers", "friends"],
)
def test_honest_ratings_converge_as_well_as_with_no_weights(crowd, runs, most_matches):
    found = compare(crowd, runs, checkpoints=(3, 40))
    (early, late), matches_to_establish, _ = found[Weighted]
    (_, unweighted), _, _ = found[Unweighted]
    assert late > max(early, 0.85, unweighted - 0.03)
    assert matches_to_establish <= most_matches
