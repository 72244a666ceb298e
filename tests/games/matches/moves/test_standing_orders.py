"""Which cards standing orders play, and what their timing can tell the others."""

import random

import pytest
from hypothesis import given

from games.engine.cards import rank_of, suit_of
from games.engine.commands import Play
from games.engine.state import as_prompt
from games.engine.tricks import winning_card
from games.engine.view import PlayPrompt, view
from games.matches.plans import planned_play
from games.matches.standing_orders import STANDING_ORDERS, duck
from tests.kit.hidden import other_world
from tests.kit.positions import position, random_match
from tests.kit.random_rules import random_rules, random_set_rules, seeded, seeds
from tests.kit.tables import one_set, seat

FREE = {"opening_lead": "left_of_dealer", "first_trick_points": True}
NO_CLUBS = "2D-7D 2H-3H"  # fills a hand, so that it is dealt no club by chance


def ordered(order, state):
    play = planned_play({order: True}, view(state, state.waiting_for[0]))
    return play and play.card


def holding(cards, others="2C | | | "):
    """Seat 1 holds these, and is topped up with diamonds and hearts."""
    first, _, *rest = others.split("|")
    spare = ["2D", "3D", "4D", "5D", "6D", "7D", "8D", "9D", "2H", "3H", "4H", "5H"]
    return "|".join([first, " ".join([cards, *spare[: 13 - len(cards.split())]]), *rest])


@pytest.mark.parametrize(
    ("held", "led", "played"),
    [
        ("9C", "2C", "9C"),
        ("7C 8C 9C", "2C", "7C"),
        ("7C 9C", "2C", None),  # 8C is still out.
        ("7C 9C", "8C", None),  # It is in the trick.
        ("9S TS JS", "2S", "9S"),
        ("JS QS", "2S", None),
    ],
)
def test_one_of_equal_cards_is_played(held, led, played):
    state = position(holding(held, f"{led} | | |"), led, **FREE)

    assert ordered("play_equal", state) == played


def test_cards_become_equal_once_those_between_them_are_gone():
    hands = holding("3C 7C 9C", "AC 2C | | 8C | 4C")

    assert ordered("play_equal", position(hands, "AC 3C 8C 4C 2C", **FREE)) == "7C"


def test_with_two_decks_a_twin_that_is_still_out_makes_cards_unequal():
    alone = position(f"2C | 7C 8C {NO_CLUBS} 2S-8S", "2C", "cancellation")
    with_twins = position(f"2C | 7C 7C 8C 8C {NO_CLUBS} 2S-6S", "2C", "cancellation")

    assert (ordered("play_equal", alone), ordered("play_equal", with_twins)) == (None, "7C")


@pytest.mark.parametrize(
    ("held", "led", "rules", "played"),
    [
        ("3C 7C KC", "9C", {}, "7C"),
        ("JS QS AS", "KS", {}, "QS"),
        ("TC KC", "9C", {}, None),
        ("AS", "9C", {}, None),
        ("3C 7C KC", "9C", {"card_points": {"JC": -10}}, None),
        ("3C 7C KC", "9C", {"card_points": {"JD": -10}}, "7C"),
    ],
)
def test_a_duck_is_the_highest_card_under_the_best(held, led, rules, played):
    state = position(holding(held, f"{led} | | |"), led, **FREE, **rules)

    assert ordered("duck_when_safe", state) == played


@pytest.mark.parametrize(
    ("rules", "played"), [({}, None), ({"moon": "off"}, "7C"), ({"card_points": {"QS": 0}}, "7C")]
)
def test_it_asks_while_one_opponent_has_every_point(rules, played):
    hands = holding("2S 7C KC", "AS 9C | | QS | 3S")

    state = position(hands, "AS 2S QS 3S 9C", **FREE, **rules)

    assert ordered("duck_when_safe", state) == played


def test_a_partner_with_every_point_is_no_threat():
    hands = holding("2S 7C KC", "3S 2C | | QS | AS 9C")
    plays = "3S 2S QS AS 9C 2C"

    assert ordered("duck_when_safe", position(hands, plays, **FREE)) is None
    assert ordered("duck_when_safe", position(hands, plays, teams=True, **FREE)) == "7C"


def test_it_does_not_drop_the_queen_on_a_partner():
    hands, teams = "4S 4C | AS AC | 2S 2C | QS 3S 3C", {"teams": True, **FREE}

    assert ordered("duck_when_safe", position(hands, "4S AS 2S", **teams)) is None
    assert ordered("duck_when_safe", position(hands, "4C AC 2C", **teams))


def test_no_duck_is_safe_under_a_card_that_a_twin_could_cancel():
    state = position("9C | 7C KC", "9C", "cancellation")

    assert ordered("duck_when_safe", state) is None


def prompts(rules, seed):
    """Each play that waits for a seat, in any hand, as if it were that seat's prompt."""
    rng = random.Random(seed)
    for state, _ in random_match(rules, seed, revokes=True):
        if state.waiting_for and rng.random() < 0.5:
            number = rng.choice(state.waiting_for)
            asked = as_prompt(state, number, rng.choice(state.queues[number]))
            if isinstance(view(asked, number).you.prompt, PlayPrompt):
                yield asked, number


@seeded(15)
@given(random_set_rules(max_hands=2), seeds)
def test_an_order_plays_the_same_legal_card_wherever_the_hidden_cards_lie(rules, seed):
    rng = random.Random(seed)
    for state, number in prompts(rules, seed):
        seen, swapped = view(state, number), view(other_world(state, number, rng), number)
        for order in STANDING_ORDERS:
            play = planned_play({order: True}, seen)
            assert play == planned_play({order: True}, swapped)
            assert play is None or play.card in seen.you.prompt.legal


@seeded(40)
@given(random_rules(max_hands=1), seeds)
def test_whether_a_duck_comes_at_once_tells_only_whether_its_owner_could_duck(rules, seed):
    """Of all the hands that the owner might hold and could duck with, all play or none does."""
    rng = random.Random(seed)
    for state, number in prompts(rules, seed):
        outcomes = set()
        for world in (state, *(other_world(state, None, rng) for _ in range(3))):
            seen = view(world, number)
            play = planned_play({"duck_when_safe": True}, seen)
            if card := duck(seen.hand.trick.cards, seen.you.prompt.legal):
                assert play in (None, Play(card))
                outcomes.add(play is None)
            else:
                assert play is None
        assert len(outcomes) <= 1


@seeded(40)
@given(random_rules(max_hands=1), seeds)
def test_a_safe_duck_never_takes_the_trick(rules, seed):
    before = None
    ducked = set()
    for state, events in random_match(rules, seed):
        for event in events:
            if event.type == "card_played":
                play = planned_play({"duck_when_safe": True}, view(before, event.seat))
                ducked |= {event.seat} if play == Play(event.card) else set()
            elif event.type == "trick_ended":
                assert event.winner not in ducked
                ducked = set()
        before = state


@seeded(40)
@given(random_rules(max_hands=1), seeds)
def test_an_equal_card_is_the_lowest_of_cards_that_no_other_card_tells_apart(rules, seed):
    for state, number in prompts(rules, seed):
        seen, hand = view(state, number), state.hand
        if (play := planned_play({"play_equal": True}, seen)) is None:
            continue
        legal = seen.you.prompt.legal
        others = [card for at, held in enumerate(hand.held) if at != number for card in held]
        assert play.card == min(legal, key=rank_of)
        assert len({(suit_of(card), rules.points(card)) for card in legal}) == 1
        for rival in (*others, *hand.trick.cards):
            assert len({winning_card((rival, card)) == rival for card in legal}) == 1


def test_orders_last_until_changed_and_play_in_every_hand_that_waits(api):
    table = seat(api, people=4, preset="no_pass", rules=one_set(2), hands=[holding("3C 4C")] * 2)
    plan = f"{table.path}/plan"
    table[1].put(plan, {"duck_when_safe": True}).ok()
    kept = table[1].put(plan, {"play_equal": True}).ok()
    assert (kept["duck_when_safe"], kept["play_equal"], kept["play_forced"]) == (True, True, False)

    table.answer(0)
    table.answer(0)

    played = [(e["hand"], e["card"]) for e in table.events(type="card_played") if e["seat"] == 1]
    assert played == [(1, "3C"), (2, "3C")]
    assert table[1].put(plan, {"play_equal": False}).ok()["duck_when_safe"] is True


def test_only_its_owner_learns_that_a_plan_played_a_card(api):
    table = seat(api, people=4, preset="no_pass", visibility="public")
    leader = table.view()["hand"]["waiting_for"][0]

    table[leader].put(f"{table.path}/plan", {"play_equal": True}).ok()

    (own,) = table.events(leader, "card_played")
    watched = api.guest().get(f"{table.path}/events").ok()["events"][-1]
    assert own.pop("planned") is True
    assert table.events((leader + 1) % 4, "card_played") == [own] == [watched]


def test_each_order_says_what_it_does_reveals_and_costs(api):
    orders = api.get("/standing-orders").ok()["results"]

    assert [order["name"] for order in orders] == ["play_forced", "play_equal", "duck_when_safe"]
    assert all("tells" in order["reveals"] and "cost" in order["cost"] for order in orders)
