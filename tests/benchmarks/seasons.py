"""`python -m tests.benchmarks.seasons`: how often the stronger bot level finishes ahead.

It uses the engine, the pairing and the scoring, and no server. Every entrant plays 12 hands.
"""

import argparse
import statistics
from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

from bots.strategies import choose
from games.engine.commands import Act
from games.engine.dealing import shuffled_deal
from games.engine.play import advance
from games.engine.presets import resolve_rules
from games.engine.state import State
from games.engine.view import view
from games.tournaments.duplicate.matchpoints import Field, hand_result
from games.tournaments.swiss.pairing import pair
from games.tournaments.swiss.places import half_points, shared_ranks

LEVELS = ("hard", "medium", "easy")
RIVALS = (("hard", "medium"), ("medium", "easy"), ("hard", "easy"))
ROUNDS, HANDS = 3, 4
LENGTH = ROUNDS * HANDS
CLUB = LEVELS * 4


def play(levels, hands, deals, *, each_by_itself=False):
    """The scores of each hand of one match."""
    rules = resolve_rules(overrides={"max_hands": hands, "target": 1000})
    state, endless = State.new(rules), replace(rules, max_hands=100)
    while state.result is None:
        number = len(state.scores) + 1
        state, _ = advance(state, shuffled_deal(rules, b"seasons", deals, number))
        while state.waiting_for:
            seat = state.waiting_for[0]
            alone = replace(state, rules=endless, totals=(0,) * len(levels), scores=())
            seed = Random(f"{deals}:{seat}:{state.turn(seat)}").getrandbits(32)
            choice = choose(levels[seat], view(alone if each_by_itself else state, seat), seed)
            state, _ = advance(state, Act(seat, choice))
    return state.scores


def totals_of(scores):
    return [sum(column) for column in zip(*scores, strict=True)]


def ahead(one, two):
    """Lower is better, and a tie counts half."""
    return (one < two) + (one == two) / 2


def duplicate_season(seed):
    """Each level's results on the same hands, against three `hard` bots."""
    return {
        level: [
            hand_result(scores, 0)
            for scores in play((level, *["hard"] * 3), LENGTH, seed, each_by_itself=True)
        ]
        for level in LEVELS
    }


def as_duplicates(seasons, hands):
    for results in seasons:
        for first in range(0, LENGTH, hands):
            part = {level: each[first : first + hands] for level, each in results.items()}
            field = Field(part.values(), hands, closed=True)
            yield {level: [-field.score(each)] for level, each in part.items()}


def as_ordinary_matches(seasons, hands):
    """The same play, but each level is given the deals of a different season."""
    for number in range(len(seasons)):
        for first in range(0, LENGTH, hands):
            yield {
                level: [sum(seasons[number - shift][level][first : first + hands])]
                for shift, level in enumerate(LEVELS)
            }


def swiss_season(seed):
    merit, card_points, earlier = Counter(), Counter(), []

    def standing(entrant):
        return -merit[entrant], card_points[entrant]

    for number in range(ROUNDS):
        order = sorted(range(len(CLUB)), key=standing)
        ranks = dict(zip(order, shared_ranks(map(standing, order)), strict=True))
        lineups = pair(ranks, 4, earlier, (), f"{seed}:{number}")
        for table, lineup in enumerate(lineups, sum(map(len, earlier))):
            totals = totals_of(play([CLUB[who] for who in lineup], HANDS, f"{seed}:{table}"))
            merit.update(dict(zip(lineup, half_points(totals, ()), strict=True)))
            card_points.update(dict(zip(lineup, totals, strict=True)))
        earlier.append(lineups)
    return by_level((CLUB[entrant], standing(entrant)) for entrant in range(len(CLUB)))


def club_night(seed):
    """The same club, drawn to three tables for one long match, and ranked by total."""
    drawn, marks = Random(seed).sample(CLUB, len(CLUB)), []
    for first in range(0, len(drawn), 4):
        table = drawn[first : first + 4]
        marks += zip(table, totals_of(play(table, LENGTH, f"{seed}:night:{first}")), strict=True)
    return by_level(marks)


def by_level(marks):
    found = {level: [] for level in LEVELS}
    for level, mark in marks:
        found[level].append(mark)
    return found


def report(title, events):
    events, cells = list(events), []
    for stronger, weaker in RIVALS:
        shares = [
            statistics.mean(ahead(*two) for two in product(event[stronger], event[weaker]))
            for event in events
        ]
        error = statistics.stdev(shares) / len(shares) ** 0.5
        cells.append(f"{statistics.mean(shares):.0%} ± {100 * error:.0f}")
    print(f"| {title} | {len(events)} | {' | '.join(cells)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--duplicates", type=int, default=120, help="duplicate events")
    parser.add_argument("--seasons", type=int, default=30, help="Swiss seasons")
    options = parser.parse_args()
    if min(options.duplicates, options.seasons) < len(LEVELS):
        parser.error(f"Each count must be at least {len(LEVELS)}.")
    print(f"| Format | Events | {' | '.join(f'`{a}` over `{b}`' for a, b in RIVALS)} |")
    played = [duplicate_season(str(seed)) for seed in range(options.duplicates)]
    for hands in (HANDS, LENGTH):
        report(f"Duplicate, {hands} hands", as_duplicates(played, hands))
        report(f"Own deals, {hands} hands", as_ordinary_matches(played, hands))
    seeds = [str(seed) for seed in range(options.seasons)]
    report(f"Swiss, {ROUNDS} rounds of {HANDS} hands", map(swiss_season, seeds))
    report(f"One match of {LENGTH} hands", map(club_night, seeds))


if __name__ == "__main__":
    main()
