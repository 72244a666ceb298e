"""Hands that are dealt together: the queues, scoring in order, and the end."""

import random
from dataclasses import replace
from functools import reduce

import pytest
from hypothesis import given

from games.engine import early_finish
from games.engine.commands import Act, End, Moon, OutOfTurn, Play
from games.engine.dealing import shuffled_deal
from games.engine.play import advance
from games.engine.presets import resolve_rules
from games.engine.state import State, apply, as_prompt
from games.engine.view import view
from games.records.verify import verify_record
from tests.kit.positions import act, deal, random_choice, random_match
from tests.kit.random_rules import random_set_rules, seeded, seeds
from tests.kit.records import random_record

A_SUIT_EACH = "2C-AC | 2D-AD | 2H-AH | 2S-AS"  # Seat 0 takes every trick.


def dealt_set(*deals, **overrides):
    rules = resolve_rules(
        "no_pass", {"hands_at_once": len(deals), "max_hands": len(deals)} | overrides
    )
    state = State.new(rules)
    for hands in deals:
        state, _ = advance(state, deal(rules, hands))
    return state


def play_out(state, number):
    """Play one hand to its last trick, wherever it is in the queues. Also gives the last events."""
    while (hand := state.find_hand(number)).phase == "playing":
        play = early_finish.next_automatic_play(state.rules, hand, "settled")
        state, events = advance(state, play)
    return state, [(event.type, getattr(event, "hand", None)) for event in events]


def test_the_longest_wait_is_first_and_a_prompt_stays_until_it_is_answered():
    state = dealt_set("3D | 2C", "2C | 3C", "2C | 3C")
    asked = view(state, 1).you.prompt
    assert (state.queues, asked.hand) == (((2, 3), (1,), (), ()), 1)

    state = act(act(state, Play("2C"), 0), Play("2C"), 0)

    assert (view(state, 1).you.waiting, view(state, 1).you.prompt) == ((1, 2, 3), asked)


def test_a_hand_that_your_own_move_leaves_waiting_stays_first():
    state = dealt_set("2C | 3C | 4C | AC", "3C | 4C | 5C | 2C")
    for seat, card in enumerate(["2C", "3C", "4C"]):
        state = act(state, Play(card), seat)
    state = as_prompt(state, 3, 1)

    assert act(state, Play("AC"), 3).queues[3] == (1, 2)


def test_a_card_further_down_the_queue_leaves_the_prompt_and_its_turn_alone():
    state = dealt_set("2C", "2C", "2C")
    asked = view(state, 0).you.prompt

    state, _ = advance(state, Act(0, Play("2C"), hand=2))

    assert (view(state, 0).you.prompt, view(state, 0).you.waiting) == (asked, (1, 3))
    with pytest.raises(OutOfTurn):
        advance(state, Act(0, Play("3C"), hand=2))


def test_with_no_prompt_a_seat_sees_the_hand_that_it_last_moved_in():
    state = dealt_set("3C | 2C", "2C | 3C")
    assert [view(state, seat).hand.number for seat in (None, 0, 1, 2)] == [1, 2, 1, 1]

    state = act(state, Play("2C"), 0)

    assert (view(state, 0).hand.number, view(state, 0).you.prompt) == (2, None)
    assert view(play_out(state, 2)[0], 0).hand.phase == "played"


def test_another_hand_shows_its_cards_and_has_a_prompt_only_if_it_is_first():
    state = dealt_set("2C QS", "2C AH")

    second = view(state, 0, 2)

    assert ("AH" in second.you.cards, second.you.prompt, second.you.waiting) == (True, None, (1, 2))
    assert view(state, 0, 1) == view(state, 0)


def test_a_hand_that_is_played_out_early_waits_to_be_scored():
    state, last = play_out(dealt_set(A_SUIT_EACH, A_SUIT_EACH), 2)
    assert (last, state.scores) == ([("card_played", 2), ("trick_ended", 2)], ())
    assert [hand.phase for hand in view(state, None).open_hands] == ["playing", "played"]

    state, last = play_out(state, 1)

    assert last[2:] == [
        ("moon_shot", 1),
        ("hand_scored", 1),
        ("moon_shot", 2),
        ("hand_scored", 2),
        ("match_finished", None),
    ]
    assert (state.totals, view(state, None).open_hands) == ((0, 52, 52, 52), ())


def test_a_moon_is_chosen_once_the_hands_before_it_are_scored():
    state, _ = play_out(dealt_set(A_SUIT_EACH, A_SUIT_EACH, moon="choose"), 2)
    state, _ = play_out(state, 1)
    assert view(state, 0).you.waiting == (1,)

    state = act(state, Moon(0, 26))

    assert (view(state, 0).you.prompt.hand, state.totals) == (2, (0, 26, 26, 26))
    assert act(state, Moon(26, 0)).totals == (-26, 26, 26, 26)


@pytest.mark.parametrize(("target", "hands"), [(1, 3), (1000, 7)])
def test_the_target_is_looked_at_when_a_set_ends_and_the_last_set_is_short(target, hands):
    rules = {"hands_at_once": 3, "max_hands": 7, "target": target, "ties": "shared"}

    *_, (state, _) = random_match(resolve_rules(overrides=rules), seed=1)

    assert len(state.scores) == hands


def test_an_agreed_end_counts_only_the_hands_scored():
    state, _ = play_out(dealt_set(A_SUIT_EACH, "2C"), 1)

    state, (finished,) = advance(state, End())

    assert (finished.agreed, finished.winners, finished.places) == (True, (0,), (1, 2, 2, 2))
    assert (state.waiting_for, view(state, 0).you.prompt) == ((), None)


def played_by_hand(rules, seed, in_any_order):
    """Each hand's moves come from a generator of its own, so the order cannot change them."""
    state, order = State.new(rules), random.Random(seed)
    rngs = {}
    while state.result is None:
        if state.needs_deal:
            command = shuffled_deal(rules, b"secret", str(seed), state.next_deal)
        else:
            seat = order.choice(state.waiting_for)
            number = order.choice(state.queues[seat]) if in_any_order else state.queues[seat][0]
            rng = rngs.setdefault((number, seat), random.Random(f"{seed} {number} {seat}"))
            asked = view(as_prompt(state, seat, number), seat).you.prompt
            command = Act(seat, random_choice(asked, rng), hand=number)
        state, _ = advance(state, command)
    return state


@seeded(30)
@given(random_set_rules(), seeds)
def test_a_set_scores_as_the_same_hands_do_one_at_a_time(rules, seed):
    singly = played_by_hand(replace(rules, hands_at_once=1), seed, in_any_order=False)

    together = played_by_hand(rules, seed, in_any_order=True)

    assert together.scores[: len(singly.scores)] == singly.scores
    assert len(together.scores) == rules.set_of(len(together.scores))[-1]


@seeded(20)
@given(random_set_rules(), seeds)
def test_the_queues_hold_what_waits_and_only_a_seats_own_move_changes_its_prompt(rules, seed):
    replayed, asked = State.new(rules), {}
    for state, events in random_match(rules, seed, revokes=True):
        before, replayed = replayed, reduce(apply, events, replayed)
        assert replayed == state
        for seat, queue in enumerate(state.queues):
            assert sorted(queue) == [h.number for h in state.hands if seat in h.waiting_for]
            prompt = view(state, seat).you.prompt
            if asked.get(seat) and state.turn(seat) == before.turn(seat):
                assert prompt == asked[seat]
            asked[seat] = prompt


@seeded(20)
@given(random_set_rules(), seeds)
def test_the_record_of_a_set_verifies(rules, seed):
    record = random_record(rules, seed)

    verify_record(record)

    assert record["rules"]["hands_at_once"] == rules.hands_at_once
