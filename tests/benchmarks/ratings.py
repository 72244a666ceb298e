"""`python -m tests.benchmarks.ratings`: whether honest players' ratings find their skill.

It uses the ratings' arithmetic, and no cards or server. A player has a true skill, and a match
ranks four players by that skill plus luck. Each rule is given the same matches.
"""

import argparse
from collections import defaultdict, deque
from dataclasses import dataclass
from itertools import combinations
from random import Random
from statistics import fmean, median

from openskill.models import BradleyTerryFull

from games.ratings import skill

ALONE = [[0], [1], [2], [3]]
LUCK = 1.5  # The deviation of one match's luck, where that of the players' skills is 1.


@dataclass(frozen=True)
class Crowd:
    players: int
    days_apart: float  # between rounds, in each of which all play who can be seated
    leaving: float = 0  # the chance that whoever is last leaves


CROWDS = {
    "200 players, daily": Crowd(200, 1),
    "200 players, daily, and a fifth of losers leave": Crowd(200, 1, leaving=0.2),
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

    def rate(self, day, table, leaver):
        """`table` is in the order of the finish, so a leaver is last."""
        before = [self.ratings[player] for player in table]
        teams = [[self.model.rating(each.mu, each.sigma)] for each in before]
        for seat, (after,) in enumerate(self.model.rate(teams)):
            sigma = before[seat].sigma if seat == leaver else after.sigma
            self.ratings[table[seat]] = self.model.rating(after.mu, sigma)
            self.matches[table[seat]] += 1

    def points(self, player):
        return self.ratings[player].ordinal()

    def is_established(self, player):
        return self.matches[player] >= 10


class Weighted:
    def __init__(self):
        self.skills, self.played = defaultdict(lambda: skill.NEWCOMER), defaultdict(int)
        self.days = defaultdict(deque)  # of a pair's meetings, and of a player's walkovers

    def rate(self, day, table, leaver):
        pairs = {
            frozenset(seats): frozenset(table[seat] for seat in seats)
            for seats in combinations(range(4), 2)
        }
        recent = skill.Recent(
            meetings={seats: self._recently(pair, day) for seats, pair in pairs.items()},
            walkovers={seat: self._recently(player, day) for seat, player in enumerate(table)},
        )
        before = [self.skills[player] for player in table]
        changes = skill.changes(before, ALONE, [1, 2, 3, 4], {leaver}, 1, recent)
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
    """The share of pairs in the right order after each of these numbers of rounds, and how many
    matches it took each player who became established."""
    dice, players = Random(seed), range(crowd.players)
    true = [dice.gauss(0, 1) for _ in players]
    in_order, matches, took = [], defaultdict(int), {}
    for number in range(1, max(checkpoints) + 1):
        seated = dice.sample(players, crowd.players)
        for first in range(0, crowd.players - 3, 4):
            table = sorted(seated[first : first + 4], key=lambda p: -dice.gauss(true[p], LUCK))
            leaver = 3 if dice.random() < crowd.leaving else None
            rule.rate(number * crowd.days_apart, table, leaver)
            for player in table:
                matches[player] += 1
                if rule.is_established(player):
                    took.setdefault(player, matches[player])
        if number in checkpoints:
            shown = [rule.points(player) for player in sorted(players, key=true.__getitem__)]
            in_order.append(fmean(weaker < stronger for weaker, stronger in combinations(shown, 2)))
    return in_order, list(took.values())


def compare(crowd, runs, checkpoints):
    """For each rule, the mean shares of those runs, and the median matches to be established."""
    found = {}
    for rule in (Unweighted, Weighted):
        results = [simulate(rule(), crowd, seed, checkpoints) for seed in range(runs)]
        shares = [fmean(each) for each in zip(*(shares for shares, _ in results), strict=True)]
        took = [matches for _, each in results for matches in each]
        found[rule] = shares, median(took) if took else None
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000, help="in all the runs of each crowd")
    players, checkpoints = parser.parse_args().players, (10, 30, 100)
    print(f"Pairs in the right order after {checkpoints} rounds; matches to be established")
    for name, crowd in CROWDS.items():
        print(name)
        runs = max(1, players // crowd.players)
        for rule, (shares, took) in compare(crowd, runs, checkpoints).items():
            print(f"  {rule.__name__:<10}", *(f"{share:.1%}" for share in shares), took, flush=True)


if __name__ == "__main__":
    main()
