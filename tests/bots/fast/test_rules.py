"""The bitboard rules against the engine's."""

import numpy as np
import pytest
from hypothesis import given

from bots.fast import game
from bots.fast.jit import blank, compiled
from bots.fast.layout import HAND, INDEX, MAX_SEATS, mask_of, offset_of, table_of, twins_of
from bots.fast.match_odds import match_odds_at, score_in_match
from bots.fast.position import Position
from games.engine import events
from games.engine.legality import passable, playable
from games.engine.presets import resolve_rules
from games.engine.view import view
from tests.kit.positions import random_match, short_position
from tests.kit.random_rules import FLAGS, random_rules, seeded, seeds


@compiled
def begin(table, hand, pass_offset, leader):
    game.begin(table, hand, pass_offset, leader)


@compiled
def legal(table, hand):
    return game.legal(table, hand)


@compiled
def score(table, odds, hand, scores):
    return score_in_match(table, odds, hand, scores)


def dealt(rules, event):
    hand = blank(HAND)[0]
    for seat, cards in enumerate((*event.hands, event.leftovers)):
        hand["held"][seat], hand["twins"][seat] = mask_of(cards), twins_of(cards)
    offset = offset_of(rules, event.pass_direction)
    begin(table_of(rules), hand, offset, (event.dealer + 1) % rules.players)
    return hand


def pass_all(rules, hand, held, passed):
    while hand["picks_left"]:
        seat = hand["turn"]
        allowed = list(passable(rules, held[seat], len(passed[seat])))
        for card in passed[seat]:
            assert legal(table_of(rules), hand) == mask_of(allowed)
            game.move(table_of(rules), hand, INDEX[card])
            allowed.remove(card)


@pytest.mark.parametrize(
    ("mode", "totals", "scores"),
    [
        ("choose", (0, 0, 0), [0, 14, 14]),
        ("choose", (50, 90, 40), [0, 14, 14]),
        ("choose", (70, 90, 40), [-14, 0, 0]),
        ("free", (0, 0, 0), [-14, 14, 14]),
        ("free", (80, 90, 40), [-14, 0, 0]),
    ],
)
def test_a_shooter_that_chooses_adds_unless_that_loses_the_match(mode, totals, scores):
    rules = short_position("TC JC QC KC AC | 2D 3D 4D 5D QS | 6D 7D 8D 9D 2H", moon=mode).rules
    hand, found = blank(HAND)[0], np.zeros(MAX_SEATS, np.int64)
    hand["penalty"][0], hand["tricks"][0] = 14, 5

    score(table_of(rules), match_odds_at(rules, totals, 1), hand, found)

    assert found[:3].tolist() == scores


def compare_with_the_engine(rules, seed):
    table, scores = table_of(rules), np.zeros(MAX_SEATS, np.int64)
    hands, deals = {}, {}  # by number
    for state, happened in random_match(rules, seed):
        for event in happened:
            match event:
                case events.HandDealt():
                    hands[event.hand], deals[event.hand] = dealt(rules, event), event.hands
                case events.PassesReceived():
                    passed = state.find_hand(event.hand).passed
                    pass_all(rules, hands[event.hand], deals[event.hand], passed)
                case events.CardPlayed():
                    game.move(table, hands[event.hand], INDEX[event.card])
                case events.HandScored():
                    before = tuple(np.subtract(event.totals, event.scores).tolist())
                    odds = match_odds_at(rules, before, event.hand)
                    shooter = score(table, odds, hands[event.hand], scores)
                    shot_by = state.find_hand(event.hand).shooter
                    assert shooter == (-1 if shot_by is None else shot_by)
                    if shooter < 0 or not rules.shooter_chooses:
                        assert tuple(scores[: rules.sides]) == event.scores[: rules.sides]
        moved_in = state.find_hand(happened[0].hand)
        if moved_in.trick is not None:
            hand, (seat,) = hands[moved_in.number], moved_in.waiting_for
            assert hand["turn"] == seat
            allowed = playable(rules, moved_in, seat)[0]
            assert legal(table, hand) == mask_of(allowed), f"`game.legal` must give {allowed}."
            assert not (hand["lacks"] & hand["held"]).any(), "`_note_play` ruled out a held card."


@seeded(150)
@given(random_rules(max_hands=2), seeds)
def test_turns_legal_cards_and_scores_equal_the_engines(rules, seed):
    compare_with_the_engine(rules, seed)


@pytest.mark.parametrize("rule", [{"moon": "auto"}, {"reset_at_target": True}], ids=str)
def test_the_rules_that_look_at_totals_apply_hand_by_hand_in_a_set(rule):
    one_set = {"hands_at_once": 6, "max_hands": 6, "target": 14}
    rules = short_position(
        "TC JC QC KC AC | 2D 3D 4D 5D QS | 6D 7D 8D 9D 2H", **one_set | rule
    ).rules
    for seed in range(20):
        compare_with_the_engine(rules, seed)


@pytest.mark.parametrize("flag", FLAGS)
def test_each_flag_alone_with_hands_so_short_that_plays_are_forced(flag):
    usual = {"players": 7, "max_hands": 1}
    flipped = not getattr(resolve_rules("no_pass", usual), flag)
    rules = resolve_rules("no_pass", usual | {flag: flipped})
    for seed in range(300):
        compare_with_the_engine(rules, seed)


@seeded(40)
@given(random_rules(max_hands=1), seeds)
def test_a_view_gives_the_same_legal_cards_and_no_other_hand(rules, seed):
    for state, _ in random_match(rules, seed, revokes=True):
        if state.hand.phase in ("passing", "playing"):
            seen = view(state, state.waiting_for[0])
            position = Position.of(seen)
            assert legal(position.table, position.hand) == mask_of(seen.you.prompt.legal)
            assert np.flatnonzero(position.hand["held"][: rules.players]) == [seen.you.seat]
