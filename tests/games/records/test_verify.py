"""A true record holds, and a false or malformed one is refused at the place of its fault."""

import copy
import json

import pytest
from hypothesis import given

from games.engine.commands import Moon, Play
from games.engine.presets import resolve_rules
from games.records.moves import moves
from games.records.verify import InvalidRecord, verify_record
from tests.kit.docs import code_blocks
from tests.kit.positions import cards
from tests.kit.random_rules import random_rules, seeded, seeds
from tests.kit.records import random_record
from tests.kit.shared_data import shared_lines

TWO_HANDS = random_record(resolve_rules(overrides={"max_hands": 2}), seed=1)
MISSING = object()
JUNK = [-1.5, float("nan"), 10**30, "\x1b[2J", [[]], {"\x1b": {}, "secret": 1}]


def moon_record(**rules):
    """Each seat holds one suit, so seat 0 takes every trick."""
    deal = [list(cards(f"2{suit}-A{suit}")) for suit in "CDHS"]
    plays = [card for trick in zip(*deal, strict=True) for card in trick]
    return {
        "format": "blacklady-record",
        "version": 1,
        "preset": "no_pass",
        "rules": rules,
        "hands": [{"deal": deal, "passes": None, "plays": plays, "scores": [0, 26, 26, 26]}],
        "totals": [0, 26, 26, 26],
    }


def changed(record, path, value):
    record = copy.deepcopy(record)
    *parents, last = (int(step) if step.isdigit() else step for step in path.split("."))
    parent = record
    for step in parents:
        parent = parent[step]
    if value is MISSING:
        del parent[last]
    else:
        parent[last] = value
    return record


def fault(record):
    with pytest.raises(InvalidRecord) as refused:
        verify_record(record)
    return str(refused.value)


def paths(value, prefix=""):
    """The path of every field, and of the first item of every list."""
    steps = value if isinstance(value, dict) else [0] if value and isinstance(value, list) else []
    for step in steps:
        yield f"{prefix}{step}"
        yield from paths(value[step], f"{prefix}{step}.")


def test_another_programs_matches_replay_to_the_same_scores():
    records = shared_lines("outside-matches.jsonl")
    assert len(records) >= 409
    for record in records:
        verify_record(record)


@seeded(40)
@given(random_rules(), seeds)
def test_a_match_under_any_rules_holds_until_a_score_is_changed(rules, seed):
    record = json.loads(json.dumps(random_record(rules, seed)))
    verify_record(record)
    record["hands"][-1]["scores"][-1] += 1
    assert fault(record).startswith(f"hand {len(record['hands'])}, scores: ")


def test_a_record_may_stop_early_or_have_no_hands():
    first = TWO_HANDS["hands"][0]
    verify_record(TWO_HANDS | {"hands": [first], "totals": first["scores"]})
    verify_record(TWO_HANDS | {"hands": [], "totals": [0, 0, 0, 0]})


def test_a_hand_after_the_end_is_refused():
    assert fault(changed(TWO_HANDS, "rules.max_hands", 1)) == "hand 2: The match ended with hand 1."
    assert fault(changed(TWO_HANDS, "rules.target", 1)) == "hand 2: The match ended with hand 1."


def test_cards_may_be_typed_loosely_and_dealt_in_any_order():
    record = moon_record()
    record["hands"][0]["deal"][0].reverse()
    record["hands"][0]["plays"][:4] = ["2♣", " 2d ", "♥️2", "S2"]
    record["hands"][0]["plays"][32] = "10c"
    verify_record(record | {"preset": "No Pass", "comment": "unknown fields are ignored"})


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("format", "pgn", 'This is not a record, which has "format": "blacklady-record".'),
        ("version", 2, "version: Expected version 1, not 2."),
        ("preset", "whist", "preset: Must be one of: black_lady"),
        ("rules", [], "rules: Expected an object, not a list."),
        ("rules.target", 0, "rules.target: Must be a whole number"),
        ("hands", MISSING, "hands: This field is missing."),
        ("hands.0", "AS", 'hand 1: Expected an object, not "AS".'),
        ("hands.0.deal.3", MISSING, "hand 1, deal: A deal needs 4 hands, not 3."),
        ("hands.0.deal.1.0", "2C", "hand 1, deal: 2C is dealt too often."),
        ("hands.0.deal.1.0", "1X", "hand 1, deal, seat 1: '1X' is not a card."),
        ("hands.0.passes", [["2C"]] * 4, "hand 1, passes: Nobody passes in this hand"),
        ("rules.pass_cycle", ["left"], "hand 1, passes: This hand passes left"),
        ("hands.0.plays.4", 7, "hand 1, play 5: A card is a string"),
        ("hands.0.plays.0", "3C", "hand 1, play 1 (3C by seat 0 in trick 1): The first trick"),
        ("hands.0.plays.5", "AS", "hand 1, play 6 (AS by seat 1 in trick 2): You do not hold AS."),
        ("hands.0.plays.51", MISSING, "hand 1, play 52: A hand has 52 plays, but this one has 51."),
        ("hands.0.moon", {"subtract": 26, "add": 0}, "hand 1, moon: These rules subtract 0 and"),
        ("hands.0.moon", {"add": 26}, "hand 1, moon, subtract: This field is missing."),
        ("rules.moon", "split", "hand 1, moon: Seat 0 shot the moon, but its choice is missing."),
        ("hands.0.scores.0", 1, "hand 1, scores: The cards give [0, 26, 26, 26], not [1, 26, 26"),
        ("hands.0.scores.0", False, "hand 1, scores: Expected a whole number, not false."),
        ("totals.3", MISSING, "totals: The cards give [0, 26, 26, 26], not [0, 26, 26]."),
    ],
)
def test_a_fault_is_named_with_its_place(path, value, message):
    assert fault(changed(moon_record(), path, value)).startswith(message)


def test_a_play_past_the_last_is_refused():
    record = moon_record()
    record["hands"][0]["plays"].append("2C")
    assert fault(record) == "hand 1, play 53: A hand has 52 plays, but this one has 53."


def test_each_pass_is_checked():
    not_held = TWO_HANDS["hands"][1]["deal"][0][0]
    assert fault(changed(TWO_HANDS, "hands.1.passes.2.0", not_held)).startswith(
        f"hand 2, passes, seat 2: You do not hold {not_held}."
    )


def test_a_shooters_choice_is_checked_against_the_rule():
    record = changed(moon_record(moon="split"), "hands.0.moon", {"subtract": 0, "add": 26})
    verify_record(record)
    assert "sum to 26" in fault(changed(record, "hands.0.moon.add", 25))
    assert "Nobody shot the moon" in fault(changed(record, "rules.moon", "off"))


def test_a_revoke_holds_only_where_it_is_penalized():
    record = random_record(resolve_rules(overrides={"revoke": "penalize", "max_hands": 4}), seed=1)
    verify_record(record)
    assert "You must follow" in fault(changed(record, "rules.revoke", "refuse"))


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("fairness.secret", "00" * 32, "fairness: The commitment is not the SHA-256"),
        ("fairness.secret", "xyz", "fairness, secret: Expected 64 hexadecimal digits"),
        ("fairness.commitment", MISSING, "fairness, commitment: This field is missing."),
        ("fairness.salt", "a|||", "hand 1, deal: The secret and salt deal seat 0 "),
        ("fairness.salt", "\ud800", "fairness, salt: Expected the seats' entropy"),
    ],
)
def test_a_secret_must_fit_the_commitment_and_the_deals(path, value, message):
    assert fault(changed(TWO_HANDS, path, value)).startswith(message)


def test_a_well_played_hand_that_the_secret_did_not_deal_is_refused():
    other = random_record(resolve_rules(overrides={"max_hands": 2}), seed=2)["hands"][1]
    assert fault(changed(TWO_HANDS, "hands.1", other)).startswith("hand 2, deal: The secret")


def test_deals_are_not_checked_without_a_secret():
    verify_record(changed(changed(TWO_HANDS, "fairness.salt", "x"), "fairness.secret", None))


@pytest.mark.parametrize("junk", JUNK)
def test_junk_in_any_field_is_a_printable_fault(junk):
    with_moon = changed(moon_record(), "hands.0.moon", {"subtract": 0, "add": 26})
    for record in (TWO_HANDS, with_moon):
        for path in paths(record):
            assert fault(changed(record, path, junk)).isprintable(), path


def test_the_manuals_example_holds():
    verify_record(json.loads(code_blocks("records.md", "json")[0]))


def test_a_record_may_start_at_a_later_hand():
    second = TWO_HANDS["hands"][1]
    later = TWO_HANDS | {"first_hand": 2, "hands": [second], "totals": second["scores"]}
    verify_record(later)

    for first_hand in (None, 3):
        with pytest.raises(InvalidRecord, match=f"hand {first_hand or 1}, deal"):
            verify_record(later | {"first_hand": first_hand})
    for first_hand in (0, 101, *JUNK):
        with pytest.raises(InvalidRecord, match="first_hand: Expected"):
            verify_record(later | {"first_hand": first_hand})
    with pytest.raises(InvalidRecord, match="first_hand: A match of sets"):
        verify_record(later | {"rules": {"hands_at_once": 2}})


@pytest.mark.parametrize("rules", [{}, {"hands_at_once": 2}, {"revoke": "penalize"}])
def test_moves_come_with_what_their_seats_could_see(rules):
    record = random_record(resolve_rules(overrides={"max_hands": 2} | rules), seed=1)

    made = list(moves(record))

    plays = [(view, choice.card) for view, choice in made if isinstance(choice, Play)]
    assert [card for _, card in plays] == [c for hand in record["hands"] for c in hand["plays"]]
    assert all(card in view.you.cards for view, card in plays)
    assert [view.you.cards for view, _ in made[:4]] == list(map(tuple, record["hands"][0]["deal"]))


@pytest.mark.parametrize(("rule", "last"), [("choose", Moon(0, 26)), ("add", Play("AS"))])
def test_a_moon_is_a_move_only_where_the_shooter_chooses(rule, last):
    record = changed(moon_record(moon=rule), "hands.0.moon", {"subtract": 0, "add": 26})

    assert list(moves(record))[-1][1] == last
