"""`python -m tests.benchmarks.ratings`: whether honest players' ratings find their skill.

It uses the ratings' arithmetic, and no cards or server. A player has a true skill, and a match
ranks four players, or two teams, by that skill plus luck. Each rule is given the same matches.
"""

import argparse
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, combinations, product
from random import Random
from statistics import fmean, median

from openskill.models import BradleyTerryFull

from games.ratings import skill

ALONE = ((0,), (1,), (2,), (3,))
PARTNERS = ((0, 1), (2, 3))
FULL = skill.Length(agreed=100, scored=skill.FULL_MATCH_HANDS)
LUCK = 1.5  # The deviation of one match's luck, where that of the players' skills is 1.


@dataclass(frozen=True)
class Crowd:
    players: int
    days_apart: float  # between rounds, in each of which all play who can be seated
    sides: Sequence[Sequence[int]] = ALONE
    leavers: float = 0  # the share of players who leave whenever they are last
    stay_for: float = 0  # the share of such a match that they play


CROWDS = {
    "200 players, daily": Crowd(200, 1),
    "and a fifth leave on the last card": Crowd(200, 1, ALONE, 0.2, 0.99),
    "or half way": Crowd(200, 1, ALONE, 0.2, 0.5),
    "200 players in partnerships, daily": Crowd(200, 1, PARTNERS),
    "and a fifth of those leave on the last card": Crowd(200, 1, PARTNERS, 0.2, 0.99),
    "or those leave half way": Crowd(200, 1, PARTNERS, 0.2, 0.5),
    "4 friends, weekly": Crowd(4, 7),
    "6 friends, weekly": Crowd(6, 7),
    "4 friends, daily": Crowd(4, 1),
    "5 friends, five times a day": Crowd(5, 0.2),
}


class Unweighted:
    """The rule of 1.1.0: every match counts in full, and ten establish a rating."""

    model = BradleyTerryFull(limit_sigma=True)

    def __init__(self):
        self.ratings, self.matches = defaultdict(self.model.rating), defaultdict(int)

    def rate(self, day, table, sides, absent):
        """`sides` are in the order of the finish, so a leaver's is last."""
        before = [self.ratings[player] for player in table]
        teams = [[self.model.rating(before[n].mu, before[n].sigma) for n in side] for side in sides]
        for seat, after in enumerate(chain(*self.model.rate(teams))):
            sigma = before[seat].sigma if seat in absent else after.sigma
            self.ratings[table[seat]] = self.model.rating(after.mu, sigma)
            self.matches[table[seat]] += 1

    def points(self, player):
        return 1000 + 40 * self.ratings[player].ordinal()

    def is_established(self, player):
        return self.matches[player] >= 10


class Weighted:
    def __init__(self):
        self.skills, self.played = defaultdict(lambda: skill.NEWCOMER), defaultdict(int)
        self.days = defaultdict(deque)  # of a pair's meetings, and of a player's walkovers

    def rate(self, day, table, sides, absent):
        pairs = {
            frozenset(seats): frozenset(table[seat] for seat in seats)
            for duel in combinations(sides, 2)
            for seats in product(*duel)
        }
        recent = skill.Recent(
            meetings={seats: self._recently(pair, day) for seats, pair in pairs.items()},
            walkovers={seat: self._recently(player, day) for seat, player in enumerate(table)},
        )
        before = [self.skills[player] for player in table]
        changes = skill.changes(before, sides, range(1, len(sides) + 1), absent, FULL, recent)
        for player, was, change in zip(table, before, changes, strict=True):
            self.skills[player] = skill.Skill(was.mu + change.mu, was.sigma + change.sigma)
            self.played[player] += change.played
            if change.walkover:
                self.days[player].append(day)
        for pair in pairs.values():
            self.days[pair].append(day)

    def _recently(self, key, day):
        days = self.days[key]
        while days and days[0] < day - skill.REMEMBERED.days:
            days.popleft()
        return len(days)

    def points(self, player):
        return self.skills[player].points

    def is_established(self, player):
        return self.played[player] >= skill.ESTABLISHED


def simulate(rule, crowd, seed, checkpoints):
    """Of the players who never leave: the share of pairs in the right order after each of these
    numbers of rounds, how many matches it took each to be established, and their mean rating."""
    dice, players = Random(seed), range(crowd.players)
    true = [dice.gauss(0, 1) for _ in players]
    honest = players[round(crowd.leavers * crowd.players) :]
    in_order, matches, took = [], defaultdict(int), {}
    for number in range(1, max(checkpoints) + 1):
        seated = dice.sample(players, crowd.players)
        for first in range(0, crowd.players - 3, 4):
            teams = [[seated[first + seat] for seat in side] for side in crowd.sides]
            teams.sort(key=lambda team: -sum(dice.gauss(true[player], LUCK) for player in team))
            table = list(chain(*teams))
            absent = {seat: crowd.stay_for for seat in crowd.sides[-1] if table[seat] not in honest}
            rule.rate(number * crowd.days_apart, table, crowd.sides, absent)
            for player in table:
                matches[player] += 1
                if player in honest and rule.is_established(player):
                    took.setdefault(player, matches[player])
        if number in checkpoints:
            shown = [rule.points(player) for player in sorted(honest, key=true.__getitem__)]
            in_order.append(fmean(weaker < stronger for weaker, stronger in combinations(shown, 2)))
    return in_order, list(took.values()), fmean(map(rule.points, honest))


def compare(crowd, runs, checkpoints):
    """For each rule, the mean shares of those runs, the median matches to be established, and the
    mean rating."""
    found = {}
    for rule in (Unweighted, Weighted):
        results = [simulate(rule(), crowd, seed, checkpoints) for seed in range(runs)]
        in_order, took, ratings = zip(*results, strict=True)
        shares, took = [fmean(each) for each in zip(*in_order, strict=True)], list(chain(*took))
        found[rule] = shares, median(took) if took else None, round(fmean(ratings))
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000, help="in all the runs of each crowd")
    players, checkpoints = parser.parse_args().players, (10, 30, 100)
    print(f"Pairs in the right order after {checkpoints} rounds; matches to be established; rating")
    for name, crowd in CROWDS.items():
        print(name)
        runs = max(1, players // crowd.players)
        for rule, (shares, took, rating) in compare(crowd, runs, checkpoints).items():
            in_order = (f"{share:.1%}" for share in shares)
            print(f"  {rule.__name__:<10}", *in_order, took, rating, flush=True)


if __name__ == "__main__":
    main()
