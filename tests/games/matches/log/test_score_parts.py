"""A scored hand accounts for the whole change in every total."""

import json
from collections import Counter
from dataclasses import replace
from typing import get_args

import pytest
from hypothesis import given

from games.engine.cards import DECK, without
from games.engine.events import HandDealt, HandScored
from games.engine.presets import resolve_rules
from games.engine.scoring import PartCode, automatic_moon, score_parts
from games.matches.hand_rows import dealt_fields, scored_fields
from games.matches.log.hands import hand_json
from games.matches.models import Hand
from tests.kit.docs import DOCS
from tests.kit.positions import cards, play_out, random_match, short_position
from tests.kit.random_rules import random_rules, random_set_rules, seeded, seeds
from tests.kit.tables import seat


@seeded(80)
@given(random_rules() | random_set_rules(), seeds)
def test_the_parts_add_up_under_any_rules(rules, seed):
    deals, totals = {}, (0,) * rules.players
    for state, events in random_match(rules, seed, revokes=True):
        for event in events:
            if isinstance(event, HandDealt):
                deals[event.hand] = dealt_fields(event, 0)
            if not isinstance(event, HandScored):
                continue
            row = json.loads(json.dumps(deals[event.hand] | scored_fields(event, state)))
            parts = hand_json(Hand(**row), rules, state.scores)["parts"]

            changes = [sum(part.points for part in own) for own in parts]
            assert event.totals == tuple(map(sum, zip(totals, changes, strict=True)))
            dropped = [at for at, own in enumerate(parts) if "reset" in [p.code for p in own]]
            assert tuple(dropped) == event.resets
            listed = [card for own in parts[: rules.sides] for part in own for card in part.cards]
            assert Counter(listed) == Counter(filter(rules.points, rules.deck))
            totals = event.totals


QUEEN_FALLS = "2C 5C KC 2S AS | 3C 6C 3S QS 2H | 4C 7C 4S 5S 3H"
SWEEP = "TC JC QC KC AC | 2D 3D 4D 5D QS | 6D 7D 8D 9D 2H"


@pytest.mark.parametrize(
    ("hands", "plays", "rules", "expected"),
    [
        (
            QUEEN_FALLS,
            "2C 6C 4C QS 4S AS 2S 3S 5S 7C 5C 3C 3H KC 2H",
            {"card_points": {"KC": -5}, "no_tricks_bonus": 5},
            ["penalty_cards 13", "", "penalty_cards 2, bonus_cards -5"],
        ),
        (
            QUEEN_FALLS,
            "2C 6C 4C QS 3H! AS 2S 3S 5S 7C 5C 3C 4S KC 2H",
            {"revoke": "penalize"},
            ["penalty_cards 14, queen_excused -13", "", "penalty_cards 1, revoke 13"],
        ),
        (
            QUEEN_FALLS,
            "2C 3S! 4C 4S 2S QS 3C 7C 5C 3H KC 2H 5S AS 6C",
            {"revoke": "penalize", "hearts_must_be_broken": False},
            ["", "penalty_cards 13, revoke_with_queen 2", "penalty_cards 2"],
        ),
        (
            SWEEP,
            "",
            {"moon": "off", "no_tricks_bonus": 5},
            ["penalty_cards 14", "no_tricks -5", "no_tricks -5"],
        ),
        (
            SWEEP,
            "",
            {"moon": "subtract", "sun": True, "no_tricks_bonus": 5},
            ["penalty_cards 14, moon_shot -14, moon_subtracted -28", *["no_tricks_denied 0"] * 2],
        ),
        (
            "TC JC QC KC AC | 2C 3D 4D 5D QS | 6D 7D 8D 9D 2H",
            "TC 3D! 6D",
            {"revoke": "penalize", "opening_lead": "TC"},
            ["penalty_cards 14, moon_shot -14", "moon_added 14, revoke_excused 0", "moon_added 14"],
        ),
    ],
)
def test_each_rule_has_its_part(hands, plays, rules, expected):
    state = play_out(short_position(hands, plays, **rules))
    points = state.hand.moon_points
    moon = automatic_moon(state.rules, points, 0, (0, 0, 0), 1) if points else None

    parts = score_parts(state.rules, state.hand, moon, (0, 0, 0))

    assert [", ".join(f"{p.code} {p.points}" for p in own) for own in parts] == expected
    assert all(p.sun == state.rules.sun for own in parts for p in own if "moon" in p.code)


def test_undealt_cards_are_listed_apart_for_whoever_took_them():
    rules = resolve_rules("no_pass", {"players": 3, "kitty": "last_trick", "max_hands": 1})
    rules = replace(rules, card_points=tuple((card, 1) for card in DECK))
    *_, (state, _) = random_match(rules, seed=1)

    parts = score_parts(rules, state.hand, None, (0, 0, 0))

    found = [(p.seat, p.cards) for own in parts for p in own if p.code == "undealt_cards"]
    assert found == [(state.hand.tricks[-1].winner, state.hand.leftovers)]


def test_the_api_shows_a_reset_that_earlier_hands_led_to(api):
    removed = without(DECK, cards(SWEEP.replace("|", " ")))
    rules = {"removed_cards": removed, "moon": "off", "target": 28, "reset_at_target": True}
    deals = [[cards(hand) for hand in SWEEP.split("|")]] * 2
    table = seat(api, 3, bots=0, preset="no_pass", rules=rules, deals=deals)
    table.play_until(lambda view: view["scores"][1:])

    first, second = (table[1].get(f"{table.path}/hands/{number}").ok() for number in (1, 2))

    taken = {"code": "penalty_cards", "points": 14, "seat": 0, "cards": ["2H", "QS"], "sun": False}
    reset = {"code": "reset", "points": -14, "seat": None, "cards": [], "sun": False}
    assert (first["parts"], second["parts"]) == ([[taken], [], []], [[taken, reset], [], []])


def test_the_manual_lists_every_part():
    manual = (DOCS / "coach.md").read_text("utf-8")

    assert [code for code in get_args(PartCode) if f"`{code}`" not in manual] == []
