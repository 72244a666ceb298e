"""Seasons are paired round by round, with random results, at every table size."""

import math
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from games.tournaments.swiss.pairing import histories, pair
from games.tournaments.swiss.places import half_points, shared_ranks

SIZES = range(3, 12)


def people(lineup):
    return [entrant for entrant in lineup if entrant is not None]


def season(count, size, rounds, blocks=(), seed=0):
    """Each round's ranks and tables."""
    dice, points, earlier = Random(seed), Counter(dict.fromkeys(range(count), 0)), []
    for number in range(rounds):
        order = points.most_common()
        ranks = dict(zip(dict(order), shared_ranks(score for _, score in order), strict=True))
        lineups = pair(ranks, size, earlier, blocks, f"{seed}:{number}")
        yield ranks, lineups
        earlier += lineups
        for lineup in lineups:
            earned = half_points([dice.randrange(60) for _ in lineup], ())
            points.update({who: earned[seat] for seat, who in enumerate(lineup) if who is not None})


def all_tables(*args, **kwargs):
    return [lineup for _, lineups in season(*args, **kwargs) for lineup in lineups]


@pytest.mark.parametrize("size", SIZES)
def test_everyone_is_seated_once_at_as_few_and_as_even_tables_as_possible(size):
    # Between them, the sizes cover every count from 3 to 200.
    for count in (*range(3, 25), *range(22 + size, 200, len(SIZES)), 200):
        for _, lineups in season(count, size, 2, seed=count):
            sizes = [len(people(lineup)) for lineup in lineups]
            assert sorted(who for lineup in lineups for who in people(lineup)) == [*range(count)]
            assert {len(lineup) for lineup in lineups} == {size}
            assert len(lineups) == math.ceil(count / size)
            assert max(sizes) - min(sizes) <= 1


@pytest.mark.parametrize("size", SIZES)
def test_blocked_pairs_are_apart_however_many_there_are(size):
    dice = Random(size)
    for count in (3, 4, 5, size, size + 1, *dice.sample(range(6, 100), 2), 200):
        many = dice.choice([1, count // 2, count * 3])
        blocks = {tuple(dice.sample(range(count), 2)) for _ in range(many)}
        for _, lineups in season(count, size, 2, blocks, seed=count):
            assert sorted(who for lineup in lineups for who in people(lineup)) == [*range(count)]
            for lineup in lineups:
                assert len(lineup) == size
                assert people(lineup)
                assert not any(one in lineup and two in lineup for one, two in blocks)


def test_a_block_that_takes_another_table_leaves_the_tables_even():
    assert [len(people(lineup)) for lineup in all_tables(4, 4, 1, [(0, 1)])] == [2, 2]


def test_someone_who_blocks_everybody_is_the_only_one_left_alone():
    lineups = all_tables(9, 4, 1, [(0, other) for other in range(1, 9)])
    assert [people(lineup) for lineup in lineups if len(people(lineup)) == 1] == [[0]]


@pytest.mark.parametrize("size", SIZES)
def test_repeats_are_few_where_the_field_leaves_room(size):
    for count in {min(200, 2 * size * size), 199}:
        met = Counter(
            meeting
            for lineup in all_tables(count, size, 4, seed=count)
            for meeting in combinations(sorted(people(lineup)), 2)
        )
        repeats = 1 - len(met) / met.total()
        assert repeats <= (0.01 if size <= 5 else 0.06), (count, repeats)


def test_entrants_sit_with_others_of_like_standing():
    ranks = {entrant: entrant + 1 for entrant in range(12)}
    tables = [sorted(lineup) for lineup in pair(ranks, 4, [], [], "seed")]
    assert tables == [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]
    *_, (ranks, lineups) = season(200, 4, 6)
    spreads = [max(map(ranks.get, lineup)) - min(map(ranks.get, lineup)) for lineup in lineups]
    assert sum(spreads) / len(spreads) < 15  # At random it would be 120.


@pytest.mark.parametrize(("count", "size"), [(7, 4), (13, 4), (22, 4), (11, 3), (23, 5)])
def test_bots_are_spread_over_the_rounds(count, size):
    met = [past.bots for past in histories(range(count), all_tables(count, size, 8)).values()]
    assert max(met) - min(met) <= 3


def test_seats_rotate():
    for count in (4, 40):
        past = histories(range(count), all_tables(count, 4, 4)).values()
        assert sum(len(each.seats) for each in past) / count > 3.4  # At random it would be 2.7.


def test_the_same_seed_gives_the_same_tables():
    assert all_tables(30, 4, 3, seed=1) == all_tables(30, 4, 3, seed=1)
    assert all_tables(30, 4, 3, seed=1) != all_tables(30, 4, 3, seed=2)
