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


def season(count, size, rounds, blocks=(), seed=0, sit_out=0):
    """Each round's ranks and tables. `sit_out` is the chance that an entrant skips a round."""
    dice, points, earlier = Random(seed), Counter(dict.fromkeys(range(count), 0)), []
    for number in range(rounds):
        order = points.most_common()
        ranks = dict(zip(dict(order), shared_ranks(score for _, score in order), strict=True))
        if sit_out:
            ranks = {who: rank for who, rank in ranks.items() if dice.random() >= sit_out}
        lineups = pair(ranks, size, earlier, blocks, f"{seed}:{number}")
        yield ranks, lineups
        earlier += [lineups] if lineups else []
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


def with_more_bots(lineups):
    fewest = min(lineup.count(None) for lineup in lineups)
    return [who for lineup in lineups if lineup.count(None) > fewest for who in people(lineup)]


def apart(counts):
    return max(counts.values()) - min(counts.values())


@pytest.mark.parametrize("size", [3, 4])
def test_five_entrants_share_the_table_with_more_bots_whatever_the_standings(size):
    dice = Random(size)
    for seed in range(300):
        had, earlier = Counter(dict.fromkeys(range(5), 0)), []
        for number in range(5):
            # Any standings at all, or those that put the same two together again.
            ranks = {who: had[who] if seed % 3 == 0 else dice.randrange(5) for who in had}
            earlier.append(pair(ranks, size, earlier, (), f"{seed}:{number}"))
            had.update(with_more_bots(earlier[-1]))
            assert apart(had) <= 2
        assert had.total() == 10


@pytest.mark.parametrize("size", SIZES)
def test_rounds_with_more_bots_are_at_most_two_apart_in_any_field(size):
    for count in (*range(size + 1, 3 * size), 61):
        had = Counter(dict.fromkeys(range(count), 0))
        for _, lineups in season(count, size, 10, seed=count):
            had.update(with_more_bots(lineups))
            assert apart(had) <= 2, count


@pytest.mark.parametrize("size", [3, 4, 5, 7])
def test_with_sitting_out_each_has_near_their_share_of_the_tables_with_more_bots(size):
    for count in range(1, 4 * size):
        over = Counter()
        for ranks, lineups in season(count, size, 12, seed=count, sit_out=0.3):
            assert sorted(who for lineup in lineups for who in people(lineup)) == sorted(ranks)
            assert len(lineups) == math.ceil(len(ranks) / size)
            if ranks:
                short = with_more_bots(lineups)
                over.update({who: (who in short) - len(short) / len(ranks) for who in ranks})
        assert max(map(abs, over.values())) < 2, count


def test_a_newcomer_is_not_left_with_the_bots_to_catch_up():
    earlier = [lineups for _, lineups in season(5, 4, 20)]
    for number in range(10):
        earlier.append(pair(dict.fromkeys((0, 1, 2, 3, 9), 1), 4, earlier, (), str(number)))
    assert sum(9 in with_more_bots(lineups) for lineups in earlier) in (3, 4, 5)  # 4 is fair.


def test_sharing_the_bots_never_seats_a_blocked_pair_together():
    blocks = [(0, 1), (0, 2), (0, 3)]
    for lineup in all_tables(5, 4, 10, blocks):
        assert not any(one in lineup and two in lineup for one, two in blocks)


def test_a_lone_entrant_plays_with_bots():
    [lineup] = pair({7: 1}, 4, [[[7, 8, None, None]]], (), "seed")
    assert (people(lineup), len(lineup)) == ([7], 4)


def test_seats_rotate():
    for count in (4, 40):
        rounds = [lineups for _, lineups in season(count, 4, 4)]
        past = histories(range(count), rounds).values()
        assert sum(len(each.seats) for each in past) / count > 3.4  # At random it would be 2.7.


def test_the_same_seed_gives_the_same_tables():
    assert all_tables(30, 4, 3, seed=1) == all_tables(30, 4, 3, seed=1)
    assert all_tables(30, 4, 3, seed=1) != all_tables(30, 4, 3, seed=2)
