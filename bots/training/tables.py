"""The mix of rules that the networks learn on, weighted to the standard game."""

import random
from contextlib import suppress
from functools import cache

import numpy as np

from bots.fast.jit import Array
from bots.fast.layout import MATCH_ODDS, TABLE, offset_of, table_of
from bots.fast.match_odds import match_odds_at
from games.engine.presets import InvalidRules, resolve_rules
from games.engine.rules import Rules

SETTING = np.dtype([("table", TABLE), ("odds", MATCH_ODDS, 1), ("pass_offset", "i8")])

_SETTINGS = 4096
_STANDARD_SHARE = 0.6
_LEVEL_SHARE = 0.5  # of hands open a match; the rest come later in one
_PRESET_WEIGHTS = {
    "black_lady": 7,
    "classic_hearts": 1,
    "black_maria": 2,
    "omnibus": 3,
    "spot": 2,
    "partnership": 3,
    "cancellation": 1.5,
}
_HOUSE_RULE_CHANCE = 0.035
_HOUSE_RULES: dict[str, list[object]] = {
    "pass_count": [1, 2, 3, 4],
    "unpassable": [["QS"], ["hearts"]],
    "opening_lead": ["any_club", "left_of_dealer", "3S"],
    "first_trick_points": [True, False],
    "hearts_must_be_broken": [False],
    "lead_hearts_instead_of_queen": [True],
    "must_beat": [True],
    "card_points": [{"QS": 5}, {"QS": 0}, {"QH": 13}, {"JD": -10, "TD": 0}, {"KC": 8, "7C": -5}],
    "moon": ["off", "off", "free", "auto"],
    "moon_points": [13, 52, 150],
    "reset_at_target": [True],
    "queen_after_hearts": [True],
    "kitty": ["first_trick", "last_trick"],
    "pass_cycle": [["scatter"]],
    "sun": [True],
    "no_tricks_bonus": [5, 10],
    "teams": [True],
    "max_hands": [1, 4, 8],
}


@cache
def training_settings() -> Array:
    rng = random.Random(0)
    settings = np.zeros(_SETTINGS, SETTING)
    for setting in settings:
        rules = _standard(rng) if rng.random() < _STANDARD_SHARE else _variant(rng)
        setting["table"] = table_of(rules)
        setting["pass_offset"] = offset_of(rules, rng.choice(rules.pass_cycle))
        if rng.random() >= _LEVEL_SHARE:
            setting["odds"][0] = match_odds_at(rules, *_match_so_far(rules, rng))
    return settings


def _match_so_far(rules: Rules, rng: random.Random) -> tuple[tuple[int, ...], int]:
    """Likely totals, and the number of the hand that follows. Late hands come more often."""
    history = [[0] * rules.sides]
    while len(history) < rules.max_hands:
        shares = [rng.gammavariate(0.6, 1) for _ in range(rules.sides)]
        scores = [round(rules.penalty_total * share / sum(shares)) for share in shares]
        totals = [total + score for total, score in zip(history[-1], scores, strict=True)]
        if max(totals) >= rules.target:
            break
        history.append(totals)
    played = int(len(history) * rng.random() ** 0.5)
    return tuple(history[played]), played + 1


def _standard(rng: random.Random) -> Rules:
    return resolve_rules(overrides={"queen_breaks_hearts": rng.random() < 0.6})


def _variant(rng: random.Random) -> Rules:
    (preset,) = rng.choices(list(_PRESET_WEIGHTS), list(_PRESET_WEIGHTS.values()))
    while True:
        overrides = {
            name: rng.choice(values)
            for name, values in _HOUSE_RULES.items()
            if rng.random() < _HOUSE_RULE_CHANCE
        }
        if rng.random() < (0.85 if preset == "black_lady" else 0.25):
            sizes = range(6, 12) if preset == "cancellation" else (3, 3, 3, 5, 5, 6, 6, 7)
            overrides["players"] = rng.choice(sizes)
        with suppress(InvalidRules):
            return resolve_rules(preset, overrides)
