"""Every deal of the hidden cards that fits what the mover has seen, one after another."""

import numpy as np

from bots.fast.belief import hidden_cards, hidden_count, placed_with
from bots.fast.game import give
from bots.fast.jit import Array, Record, inner
from bots.fast.layout import MAX_SEATS
from bots.fast.rng import below

# An odometer with a wheel for each hidden card. The seat after the last is the face-down cards.
DEALER = np.dtype(
    [
        ("cards", "i8", 104),
        ("firsts", "i8", 104),  # the seat that each wheel starts from
        ("turned", "i8", 104),  # how far it has turned since; -1 before its card is dealt
        ("room", "i8", MAX_SEATS + 1),
        ("size", "i8"),
        ("place", "i8"),
        ("steps", "i8"),  # left to take; the limit ends the search when no deal fits the play
    ]
)


@inner
def restart(table: Record, hand: Record, rng: Array, dealer: Record) -> None:
    """Start again from the first deal, in a new random order."""
    hidden, twins = hidden_cards(table, hand)
    size = 0
    for card in range(52):
        for _ in range((hidden >> card & 1) + (twins >> card & 1)):
            place = below(rng, size + 1)
            dealer.cards[size] = dealer.cards[place]
            dealer.cards[place] = card
            dealer.firsts[size], dealer.turned[size] = below(rng, table.players + 1), -1
            size += 1
    dealer.size, dealer.place = size, 0
    for seat in range(table.players):
        dealer.room[seat] = 0 if seat == hand.turn else hidden_count(table, hand, seat)
        size -= dealer.room[seat]
    dealer.room[table.players] = size


@inner
def deal_next(table: Record, hand: Record, dealer: Record) -> bool:
    """Deal into a copy of the mover's view. False once the deals, or the steps, have run out."""
    place = dealer.place
    while 0 <= place < dealer.size and dealer.steps > 0:
        dealer.steps -= 1
        place += 1 if _turn(table, hand, dealer, place) else -1
    if place != dealer.size:
        return False
    dealer.place = place - 1
    hand.held[table.players] = hand.twins[table.players] = 0
    for seat in range(table.players):
        give(hand, seat, 0 if seat == hand.turn else placed_with(hand, seat))
    for place in range(dealer.size):
        give(hand, _seat(table, dealer, place), 1 << dealer.cards[place])
    return True


@inner
def _turn(table: Record, hand: Record, dealer: Record, place: int) -> bool:
    """Move one card on to the next seat that may hold it, if there is one."""
    if dealer.turned[place] >= 0:
        dealer.room[_seat(table, dealer, place)] += 1
    while dealer.turned[place] < table.players:
        dealer.turned[place] += 1
        seat = _seat(table, dealer, place)
        if dealer.room[seat] > 0 and not hand.lacks[seat] >> dealer.cards[place] & 1:
            dealer.room[seat] -= 1
            return True
    dealer.turned[place] = -1
    return False


@inner
def _seat(table: Record, dealer: Record, place: int) -> int:
    seat: int = dealer.firsts[place] + dealer.turned[place]
    return seat - table.players - 1 if seat > table.players else seat
