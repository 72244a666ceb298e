"""Two matches that differ only in what a viewer cannot see must look the same to that viewer."""

import random
from dataclasses import replace

from hypothesis import given

from games.engine.cards import DECK
from games.engine.commands import Act, Moon, Pass, Play, Refusal
from games.engine.early_finish import is_settled
from games.engine.events import CardPlayed, CardsPassed, HandDealt, PassesReceived
from games.engine.play import advance, decide
from games.engine.view import view, view_event
from tests.kit.hidden import other_world, scrambled
from tests.kit.positions import play, position, random_match
from tests.kit.random_rules import random_rules, random_set_rules, seeded, seeds


def other_event(event, viewer, rng):
    match event:
        case HandDealt():
            leftovers = tuple(rng.sample(DECK, len(event.leftovers)))
            return replace(event, hands=scrambled(event.hands, viewer, rng), leftovers=leftovers)
        case CardsPassed() if event.seat != viewer:
            return replace(event, cards=tuple(rng.sample(DECK, len(event.cards))))
        case PassesReceived():
            return replace(event, received=scrambled(event.received, viewer, rng))
        case CardPlayed():
            planned = event.planned if event.seat == viewer else not event.planned
            return replace(event, revoke=not event.revoke, planned=planned)
    return event


def answer(state, seat, choice):
    """All that a seat learns from a refusal, or the event of its own move."""
    try:
        return view_event(decide(state, Act(seat, choice))[0], seat)
    except Refusal as refusal:
        return refusal.code, refusal.detail, refusal.legal


@seeded(40)
@given(random_rules(max_hands=2), seeds)
def test_a_view_is_unchanged_when_hidden_cards_are_swapped(rules, seed):
    rng = random.Random(seed)
    for state, _ in random_match(rules, seed, revokes=True):
        for viewer in (None, rng.randrange(rules.players), *state.waiting_for[:1]):
            assert view(other_world(state, viewer, rng), viewer) == view(state, viewer)
        assert is_settled(rules, other_world(state, None, rng).hand) == is_settled(
            rules, state.hand
        )


@seeded(12)
@given(random_set_rules(max_hands=3), seeds)
def test_every_open_hand_looks_the_same_when_hidden_cards_are_swapped(rules, seed):
    rng = random.Random(seed)
    for state, _ in random_match(rules, seed, revokes=True):
        viewer = rng.choice([None, rng.randrange(rules.players), *state.waiting_for])
        other = other_world(state, viewer, rng)
        for number in (None, *(hand.number for hand in state.hands)):
            assert view(other, viewer, number) == view(state, viewer, number)


@seeded(40)
@given(random_rules(max_hands=2), seeds)
def test_an_event_is_unchanged_when_hidden_cards_are_swapped(rules, seed):
    rng = random.Random(seed)
    for _, events in random_match(rules, seed, revokes=True):
        for event in events:
            for viewer in (None, *range(rules.players)):
                swapped = other_event(event, viewer, rng)
                assert view_event(swapped, viewer, rules) == view_event(event, viewer, rules)


@seeded(40)
@given(random_rules(max_hands=1), seeds)
def test_an_error_is_unchanged_when_hidden_cards_are_swapped(rules, seed):
    rng = random.Random(seed)
    for state, _ in random_match(rules, seed, revokes=True):
        seat = rng.choice([*state.waiting_for, rng.randrange(rules.players)])
        other = other_world(state, seat, rng)
        tried = (*rng.sample(DECK, 2), *state.hand.held[seat][-2:])
        choices = [Play(card, revoke=rng.random() < 0.5) for card in tried]
        for choice in (
            *choices,
            Pass(tried[: rules.pass_count]),
            Pass(state.hand.held[seat][: rules.players - 1]),
            Moon(-1, 0),
        ):
            assert answer(other, seat, choice) == answer(state, seat, choice)


def test_a_revoke_looks_like_a_discard_until_the_hand_is_scored():
    void = position("2C 3C | 2D 3D 4D 5D 6D 7D 8D 9D TD JD QD KD AD", "2C", revoke="penalize")
    holding = position("2C 3C | 2D 3D 4D 5D 6D 7D 8D 9D TD JD QD KD AC", "2C", revoke="penalize")
    discarded, discard = advance(void, Act(1, Play("2D")))
    revoked, revoke = advance(holding, Act(1, Play("2D", revoke=True)))

    assert (discarded.hand.revokers, revoked.hand.revokers) == ((), (1,))
    assert view(revoked, None) == view(discarded, None)
    assert view_event(revoke[0], None) == view_event(discard[0], None)


def test_leftovers_stay_face_down_while_the_first_trick_is_held_over():
    held_over = position("AD 2C | AD | 3D | 3D | 4D | 4D", "AD AD 3D 3D 4D", "cancellation")
    state, events = advance(held_over, Act(5, Play("4D")))

    assert "leftovers" not in view_event(events[-1], None)
    assert view(play(state, "2C"), None).hand.leftovers == ()
