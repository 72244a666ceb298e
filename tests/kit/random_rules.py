"""A Hypothesis strategy for any rules that can be played.

@seeded(50)
@given(random_rules(max_hands=1), seeds)
def test_something(rules, seed):
    for state, events in random_match(rules, seed): ...
"""

from dataclasses import replace

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from games.engine.cards import DECK, SUIT_NAMES
from games.engine.options import OPTIONS, Flag
from games.engine.presets import MIN_HAND_SIZE, PLAYERS_BY_DECKS, PRESETS, resolve_rules

seeds = st.integers(0, 2**32)

FLAGS = [name for name, option in OPTIONS.items() if isinstance(option, Flag) and name != "teams"]


def seeded(examples):
    """Settings under which a property tries the same examples on every run and machine."""
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


@st.composite
def random_rules(draw, max_hands=3):
    """Every option is drawn. `max_hands` bounds the length of a match."""
    preset = draw(st.sampled_from(list(PRESETS)))
    decks = draw(st.sampled_from([1, 1, 1, 2]))
    players = draw(st.sampled_from(PLAYERS_BY_DECKS[decks]))
    kitty = draw(st.sampled_from(OPTIONS["kitty"].choices)) if decks == 1 else "off"
    removed = draw(_removed_cards(players)) if decks == 1 and kitty == "off" else []
    deck = [card for card in DECK if card not in removed]
    teams = decks == 1 and players in (4, 6) and draw(st.booleans())
    points = draw(st.dictionaries(st.sampled_from(DECK), st.integers(-100, 100), max_size=3))
    points[draw(st.sampled_from(deck))] = draw(st.integers(1, 13))
    can_penalize = decks == 1 and not teams and "QS" in deck and points.get("QS", 1) > 0
    if draw(st.booleans()):  # few penalty cards, so that random play shoots moons
        points = {card: 0 for card in DECK if card != "QS"} | points
    directions = _directions(players)
    if len(deck) * decks // players >= players - 1:
        directions = ["scatter", *directions]
    overrides = {
        "players": players,
        "decks": decks,
        "removed_cards": removed,
        "kitty": kitty,
        "teams": teams,
        "card_points": points,
        "pass_count": draw(st.integers(1, 4)),
        "pass_cycle": draw(st.lists(st.sampled_from(directions), min_size=1, max_size=4)),
        "unpassable": draw(st.lists(st.sampled_from(["QS", *SUIT_NAMES.values()]), max_size=3)),
        "opening_lead": draw(_opening_lead(deck, kitty)) if decks == 1 else "left_of_dealer",
        "revoke": "penalize" if can_penalize and draw(st.booleans()) else "refuse",
        "no_tricks_bonus": draw(st.integers(0, 26)),
        "target": draw(st.integers(1, 150)),
        "max_hands": draw(st.integers(1, max_hands)),
    }
    overrides |= {name: draw(st.booleans()) for name in FLAGS}
    for name in ("moon", "end_when", "ties"):
        overrides[name] = draw(st.sampled_from(OPTIONS[name].choices))
    if overrides["moon"] != "off":
        overrides["moon_points"] = draw(st.just(0) | st.integers(1, 200))
    if overrides["reset_at_target"]:  # a total that one hand can give, so that some land on it
        overrides["target"] = draw(
            st.sampled_from([value for value in points.values() if value > 0])
        )
    return resolve_rules(preset, overrides)


@st.composite
def random_set_rules(draw, max_hands=4):
    """As `random_rules`, with two or three hands at once."""
    rules = draw(random_rules())
    hands, at_once = draw(st.integers(2, max_hands)), draw(st.integers(2, 3))
    return replace(rules, max_hands=hands, hands_at_once=at_once)


@st.composite
def _removed_cards(draw, players):
    most = len(DECK) // players
    hand_size = draw(st.just(most) | st.integers(MIN_HAND_SIZE, most))
    count = len(DECK) - hand_size * players
    return draw(st.lists(st.sampled_from(DECK), min_size=count, max_size=count, unique=True))


def _directions(players):
    far = [f"{side}{n}" for n in range(2, min(players, 6)) for side in ("left", "right")]
    return ["left", "right", "hold", *far, *([] if players % 2 else ["across"])]


def _opening_lead(deck, kitty):
    clubs = ["lowest_club", "any_club"] if deck[0].endswith("C") else []
    named = st.sampled_from(deck) if kitty == "off" else st.nothing()
    return st.sampled_from([*clubs, "left_of_dealer"]) | named
