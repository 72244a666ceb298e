"""The compiled solver against a slow one that uses the engine alone."""

from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given

from bots.fast.endings import weigh_ending
from bots.fast.position import Position
from bots.strategies import choose
from bots.strategies.match_sense import rank_moons
from games.engine.cards import sort_cards, without
from games.engine.commands import Play
from games.engine.legality import playable
from games.engine.presets import resolve_rules
from games.engine.view import view
from tests.bots.fast.test_worlds import cards_of
from tests.kit.positions import act, random_match, short_position
from tests.kit.random_rules import random_rules, seeded, seeds


def fitting_deals(state, seat):
    """`state` with each way to share out the cards that `seat` cannot place."""
    hand, seen = state.hand, view(state, seat)
    known = Position.of(seen).hand
    places = [*hand.held, () if seen.hand.leftovers else hand.leftovers]
    others = [other for other in range(len(places)) if other != seat]

    def fits(other, cards):
        if other == state.rules.players:
            return True
        placed = known["passed"][seat] & known["received"][other] & ~known["played"][other]
        lacks = set(cards_of(known["lacks"][other]))
        return set(cards_of(placed)) <= set(cards) and not lacks & set(cards)

    def share(pool, others):
        if not others:
            yield {}
            return
        for cards in set(combinations(pool, len(places[others[0]]))):
            if fits(others[0], cards):
                for rest in share(without(pool, cards), others[1:]):
                    yield {others[0]: cards} | rest

    for deal in share(sort_cards(card for other in others for card in places[other]), others):
        *held, leftovers = (deal.get(at, cards) for at, cards in enumerate(places))
        dealt = replace(hand, held=tuple(held), leftovers=leftovers or hand.leftovers)
        yield replace(state, hands=(dealt,))


def final_costs(state):
    rules, shooter = state.rules, state.hand.shooter
    scores = state.scores[-1][: rules.sides]
    stake = max(rules.penalty_total, -sum(min(rules.points(card), 0) for card in rules.deck))
    costs = []
    for side, score in enumerate(scores):
        cost = score - sum(scores) / rules.sides
        cost += rules.moon_worth / 8 * (shooter not in (None, side))
        if result := state.result:
            share = (side in result.winners) * len(rules.team_of(side)) / len(result.winners)
            cost -= (share - 1 / rules.sides) * 4 * stake
        costs.append(round(cost, 5))
    return costs


def solve(state, me):
    if not state.waiting_for:
        return final_costs(state)
    (seat,) = state.waiting_for
    if state.hand.phase == "moon":
        seen = view(state, seat)
        return solve(act(state, rank_moons(seen, seen.you.prompt)[0]), me)
    legal, _ = playable(state.rules, state.hand, seat)
    lines = (solve(act(state, Play(card)), me) for card in legal)
    return min(lines, key=lambda costs: (costs[seat % state.rules.sides], -costs[me]))


def slowly_beaten(state):
    (seat,) = state.waiting_for
    me, (legal, _) = seat % state.rules.sides, playable(state.rules, state.hand, seat)
    deals = list(fitting_deals(state, seat))
    costs = {card: [solve(act(deal, Play(card)), me)[me] for deal in deals] for card in legal}
    return {
        card
        for card, mine in costs.items()
        for theirs in costs.values()
        if theirs != mine and all(a <= b for a, b in zip(theirs, mine, strict=True))
    }


def small_endings(rules, seed, most_cards=7):
    for state, _ in random_match(rules, seed):
        if state.hand.phase == "playing" and state.waiting_for:
            seen = view(state, state.waiting_for[0])
            hidden = len(state.hand.leftovers) - len(seen.hand.leftovers)
            cards = sum(map(len, state.hand.held)) + hidden
            if cards <= most_cards and len(seen.you.prompt.legal) > 1:
                yield state, seen


@cache
def traps(preset):
    rules = resolve_rules(preset, {"max_hands": 1})
    found = [
        (seen, slowly_beaten(state))
        for seed in range(12)
        for state, seen in small_endings(rules, seed)
    ]
    return [(seen, beaten) for seen, beaten in found if beaten]


@seeded(60)
@given(random_rules(max_hands=2), seeds)
def test_the_beaten_cards_are_those_that_the_engine_finds(rules, seed):
    if rules.shooter_chooses:  # The solver weighs only two of the ways to score a moon.
        rules = replace(rules, moon="auto")
    for state, seen in small_endings(rules, seed):
        ending = weigh_ending(Position.of(seen), nodes=1_000_000)
        assert ending.exact
        assert ending.beaten == slowly_beaten(state)


@pytest.mark.parametrize("preset", ["black_lady", "black_maria", "omnibus", "partnership"])
@pytest.mark.parametrize("level", ["medium", "hard", "expert"])
def test_no_level_above_easy_plays_a_beaten_card(level, preset):
    assert traps(preset)
    for seen, beaten in traps(preset):
        assert choose(level, seen, 0).card not in beaten


def test_an_ending_that_no_deal_fits_rules_nothing_out():
    hands = "2C 5C 9C 2D 3D | 3C 4D 5D 6D QS | 4C 7D 8D 9D 2H"
    seen = view(short_position(hands, "2C 4D! 7D!", revoke="penalize"), 0)

    assert weigh_ending(Position.of(seen), nodes=1_000_000).beaten == set()


def test_a_spent_budget_is_owned_up_to():
    seen, _ = traps("black_lady")[0]

    assert not weigh_ending(Position.of(seen), nodes=1).exact


def test_the_command_counts_traps_and_blunders(capsys):
    call_command("blunders", "--deals=3", '--rules={"players": 6}')

    row = next(line for line in capsys.readouterr().out.splitlines() if "Up to 12" in line)
    endings, unsolved, traps, _easy, *others = map(int, row.replace("│", " ").split()[3:])
    assert endings >= traps > 0
    assert [unsolved, *others] == [0, 0, 0, 0]
    with pytest.raises(CommandError, match="--rules: players"):
        call_command("blunders", '--rules={"players": 99}')
