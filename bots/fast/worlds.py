"""Imagining the hidden cards: deals that fit the play so far, the likelier ones more often.

A Metropolis walk trades cards among the seats. Its steps are limited, so it cannot
stall. A card that a seat has shown it lacks gets a tiny weight, not 0, so that there is still a
deal when a revoke has made the play contradict itself.
"""

import numpy as np

from bots.fast.belief import GUESS, guess, hidden_cards, hidden_count, placed_with
from bots.fast.game import give, wrap
from bots.fast.jit import Array, Record, compiled, inner
from bots.fast.layout import MAX_SEATS
from bots.fast.rng import below, uniform

_FORBIDDEN = 1e-15
# Added to every chance, since the network learned from its own play and other players differ.
_DOUBT = 0.03
_FIRST_WALKS = 16  # at most, in search of a deal that fits
_FIRST_STEPS_A_CARD, _STEPS_A_CARD = 15, 6

SHUFFLE = np.dtype(
    [
        ("guess", GUESS),
        ("weights", "f8", (MAX_SEATS + 1, 52)),
        ("cards", "i8", 104),
        ("seats", "i8", 104),  # who holds each of `cards`
        ("size", "i8"),
    ]
)


@compiled
def prepare(belief: Record, table: Record, hand: Record, rng: Array, shuffle: Record) -> None:
    """Weigh each hidden card for each seat, and walk to a first deal that fits."""
    weights = shuffle.weights
    if not hand.picks_left:
        guess(belief, table, hand, shuffle.guess, weights)
    hidden, twins = hidden_cards(table, hand)
    size = 0
    for card in range(52):
        for seat in range(table.players):
            weights[seat, card] += _DOUBT
            if hand.lacks[seat] >> card & 1:
                weights[seat, card] = _FORBIDDEN
        weights[table.players, card] = 1 / table.players
        for _ in range((hidden >> card & 1) + (twins >> card & 1)):
            shuffle.cards[size], shuffle.seats[size] = card, table.players
            size += 1
    shuffle.size, dealt = size, 0
    for seat in range(table.players):
        for _ in range(0 if seat == hand.turn else hidden_count(table, hand, seat)):
            shuffle.seats[dealt] = seat
            dealt += 1
    for _ in range(_FIRST_WALKS):
        fitted = _fits(shuffle)
        _walk(shuffle, rng, _FIRST_STEPS_A_CARD * size)
        if fitted:
            break


@compiled
def imagine(table: Record, hand: Record, rng: Array, shuffle: Record) -> None:
    """Deal the next world into a copy of the prepared hand."""
    _walk(shuffle, rng, _STEPS_A_CARD * shuffle.size)
    hand.held[table.players] = hand.twins[table.players] = 0
    for distance in range(1, table.players):
        seat = wrap(hand.turn + distance, table.players)
        give(hand, seat, placed_with(hand, seat))
    for place in range(shuffle.size):
        give(hand, shuffle.seats[place], 1 << shuffle.cards[place])


@inner
def _fits(shuffle: Record) -> bool:
    for place in range(shuffle.size):
        if shuffle.weights[shuffle.seats[place], shuffle.cards[place]] == _FORBIDDEN:
            return False
    return True


@inner
def _walk(shuffle: Record, rng: Array, steps: int) -> None:
    """Rotate three cards at a time, since voids can leave no two that may be swapped."""
    cards, seats, weights = shuffle.cards, shuffle.seats, shuffle.weights
    for _ in range(steps):
        a, b, c = below(rng, shuffle.size), below(rng, shuffle.size), below(rng, shuffle.size)
        if a in (b, c):
            continue
        now = weights[seats[a], cards[a]] * weights[seats[b], cards[b]]
        then = weights[seats[a], cards[b]] * weights[seats[b], cards[a if b == c else c]]
        if b != c:
            now *= weights[seats[c], cards[c]]
            then *= weights[seats[c], cards[a]]
        if uniform(rng) * now < then:
            first = cards[a]
            cards[a] = cards[b]
            cards[b] = cards[c]
            cards[c] = first
