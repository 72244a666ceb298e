"""State a position in a line: `position("2C 9C | QS 5H | | ", plays="2C")`."""

import random

import pytest

from games.engine.cards import DECK, parse_card, without
from games.engine.commands import Act, Deal, Moon, Pass, Play, Refusal
from games.engine.dealing import shuffled_deal
from games.engine.legality import playable
from games.engine.play import advance, waiting_hand
from games.engine.presets import resolve_rules
from games.engine.state import State
from games.engine.view import MoonPrompt, PassPrompt, view


def cards(text):
    """Cards split by spaces. `2C-5C` is a run, in the deck's order."""
    words = text.split() if isinstance(text, str) else text
    return tuple(card for word in words for card in _run(word))


def _run(word):
    ends = [DECK.index(parse_card(end)) for end in word.split("-")]
    return DECK[ends[0] : ends[-1] + 1]


def deal(rules, hands):
    """Seats are split by `|`, and topped up with the cards that nobody was given, in order."""
    given = [cards(hand) for hand in (hands.split("|") if isinstance(hands, str) else hands)]
    given += [()] * (rules.players - len(given))
    rest = iter(without(rules.deck, (card for hand in given for card in hand)))
    return Deal(
        tuple((*hand, *(next(rest) for _ in range(rules.hand_size - len(hand)))) for hand in given)
    )


def position(hands="", plays="", preset="no_pass", **overrides):
    """The first hand of a match, after `plays`. A card that ends in `!` is a revoke."""
    rules = resolve_rules(preset, overrides)
    state, _ = advance(State.new(rules), deal(rules, hands))
    return play(state, plays)


def play(state, plays):
    for typed in plays.split() if isinstance(plays, str) else plays:
        state = act(state, Play(parse_card(typed.rstrip("!")), revoke=typed.endswith("!")))
    return state


def act(state, choice, seat=None):
    return advance(state, Act(state.waiting_for[0] if seat is None else seat, choice))[0]


def prompt(state):
    """The prompt of the first seat that the match waits for."""
    return view(state, state.waiting_for[0]).you.prompt


def legal(state):
    return prompt(state).legal


def refusal(state, choice, seat=None):
    """The `Refusal` that a choice gets. Text is a card to play."""
    with pytest.raises(Refusal) as refused:
        play(state, choice) if isinstance(choice, str) else act(state, choice, seat)
    return refused.value


def short_position(hands, plays="", preset="no_pass", **overrides):
    """A position whose deck holds only the cards named, which keeps a whole hand readable."""
    named = cards(hands.replace("|", " "))
    table = {"players": hands.count("|") + 1, "removed_cards": without(DECK, named)}
    return position(hands, plays, preset, **table | overrides)


def play_out(state):
    """Play each seat's first legal card until the hand has no card left."""
    while state.hand.phase == "playing":
        state = play(state, prompt(state).legal[0])
    return state


def random_choice(asked, rng):
    if isinstance(asked, PassPrompt):
        return Pass(tuple(rng.sample(asked.legal, asked.count)))
    if isinstance(asked, MoonPrompt):
        return rng.choice([Moon(0, asked.points), Moon(asked.points, 0)])
    return Play(rng.choice(asked.legal))


def random_revoke(state, seat, rng):
    """Now and then a card that stands only as a revoke, where the rules allow one."""
    hand = waiting_hand(state, seat)
    if state.rules.revoke == "refuse" or hand.phase != "playing" or rng.random() > 0.05:
        return None
    return Play(rng.choice(playable(state.rules, hand, seat, revoking=True)[0]), revoke=True)


def random_match(rules, seed, *, revokes=False):
    """Yield the state and the new events after each step of a match of random legal moves."""
    rng = random.Random(seed)
    secret, state = rng.randbytes(32), State.new(rules)
    while state.result is None:
        if state.needs_deal:
            command = shuffled_deal(rules, secret, "", state.next_deal)
        else:
            seat = rng.choice(state.waiting_for)
            revoke = revokes and random_revoke(state, seat, rng)
            command = Act(seat, revoke or random_choice(view(state, seat).you.prompt, rng))
        state, events = advance(state, command)
        yield state, events
