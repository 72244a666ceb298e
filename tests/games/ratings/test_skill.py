from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openskill.models import BradleyTerryFull

from games.ratings.skill import NEWCOMER, Skill, changes, weight_of

ALONE = [[0], [1], [2], [3]]
skill = st.builds(Skill, st.integers(0, 50_000_000), st.integers(500_000, NEWCOMER.sigma))
tables = st.sampled_from([ALONE, [[0, 2], [1, 3]], [[seat] for seat in range(6)]])


def test_newcomers_are_rated_as_openskill_rates_them():
    model = BradleyTerryFull()
    expected = model.rate([[model.rating()] for _ in range(4)], ranks=[2, 4, 1, 2])
    for change, (after,) in zip(
        changes([NEWCOMER] * 4, ALONE, [2, 4, 1, 2], away=(), weight=1), expected, strict=True
    ):
        assert (NEWCOMER.mu + change.mu) / 1e6 == pytest.approx(after.mu)
        assert (NEWCOMER.sigma + change.sigma) / 1e6 == pytest.approx(after.sigma)
    assert NEWCOMER.points == 1000


def test_among_equals_a_better_place_earns_more_however_places_are_shared():
    for totals in product(range(4), repeat=4):
        places = [1 + sum(other < total for other in totals) for total in totals]
        after = [
            Skill(NEWCOMER.mu + change.mu, NEWCOMER.sigma + change.sigma).points
            for change in changes([NEWCOMER] * 4, ALONE, places, away=(), weight=1)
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
    stayed = changes(skills, sides, data.draw(places), others, weight)[0]
    left = changes(skills, sides, data.draw(places), others | {0}, weight)[0]
    assert left.mu <= min(stayed.mu, 0)
    assert stayed.sigma <= left.sigma == 0
