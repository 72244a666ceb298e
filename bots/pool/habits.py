"""A player of fixed habits and no foresight, quick enough to train against by the million."""

import math

import numpy as np

from bots.fast.game import distinct, legal, suit_mask, top_card, unseen_by, winning_seat, wrap
from bots.fast.intrinsics import count, lowest
from bots.fast.jit import Array, Record, inner
from bots.fast.rng import below, uniform

HABITS = np.dtype(
    [
        ("slips", "f8"),  # the share of its cards that are random
        ("greedy", "i8"),  # whether it goes for every moon, until another side takes a point
        # The rest are tastes, from 0 to 1.
        ("voids", "f8"),  # for emptying a suit
        ("shedding", "f8"),  # for being rid of penalty cards before high ones
        ("flushing", "f8"),  # for leading under another's queen
        ("boldness", "f8"),  # for winning a trick that looks clean
        ("alarm", "f8"),  # the share of the points at which it sees a moon coming
    ]
)
_SURELY = 100.0  # outweighs any taste


@inner
def draw_tastes(habits: Record, rng: Array) -> None:
    habits.voids, habits.shedding, habits.flushing = uniform(rng), uniform(rng), uniform(rng)
    habits.boldness, habits.alarm = uniform(rng), 0.2 + uniform(rng)


@inner
def habitual_card(table: Record, hand: Record, habits: Record, rng: Array) -> int:
    cards = legal(table, hand)
    if count(cards) == 1 or uniform(rng) < habits.slips:
        return any_of(cards, rng)
    side, threat, taken = wrap(hand.turn, table.sides), -1, 0
    for other in range(table.sides):
        taken += hand.penalty[other]
        if other != side and hand.penalty[other] > habits.alarm * table.penalty_total:
            threat = other
    threat = threat if taken == hand.penalty[threat] else -1
    shooting = habits.greedy and taken == hand.penalty[side]
    cards, best, most = distinct(table, hand, cards), 0, -math.inf
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        if shooting:
            liking = _for_a_moon(table, hand, card)
        elif hand.picks_left:
            liking = _burden(table, hand, habits, card)
        elif hand.trick_size:
            liking = _as_a_reply(table, hand, habits, threat, card)
        else:
            liking = _as_a_lead(table, hand, habits, card)
        if liking > most:
            best, most = card, liking
    return best


@inner
def any_of(cards: int, rng: Array) -> int:
    for _ in range(below(rng, count(cards))):
        cards &= cards - 1
    return lowest(cards)


@inner
def _burden(table: Record, hand: Record, habits: Record, card: int) -> float:
    """How much it wants to be rid of a card."""
    suit, points = suit_mask(card), table.points[card] * table.unit
    heavy = hand.live & table.heavy & suit
    burden = card % 13 + points * (1 + 5 * habits.shedding)
    burden += 10 * habits.voids / count(hand.held[hand.turn] & suit)
    return float(burden + 9 * (heavy & ((1 << card) - 1) != 0) - 6 * (heavy & (-2 << card) != 0))


@inner
def _as_a_lead(table: Record, hand: Record, habits: Record, card: int) -> float:
    suit = suit_mask(card)
    mine, out = hand.held[hand.turn] & suit, unseen_by(hand, hand.turn)[0] & suit
    under = out & ((1 << card) - 1)
    fresh = max(count(out) - 6, 0) / 4 * (table.points[card] == 0)
    liking = -10 * (count(under) + 0.1) / (count(out) + 0.1) * (1 - habits.boldness * min(fresh, 1))
    liking += 6 * habits.voids / count(mine) - abs(table.points[card] * table.unit)
    if out & table.heavy:
        liking += -13 if under & table.heavy else 8 * habits.flushing
    return float(liking - 4 * (mine & table.heavy != 0))


@inner
def _as_a_reply(table: Record, hand: Record, habits: Record, threat: int, card: int) -> float:
    burden, points = _burden(table, hand, habits, card), table.points[card] * table.unit
    winner = wrap(winning_seat(table, hand), table.sides)
    if not (hand.led_suit >> card & 1 and card > top_card(hand)):
        spared = winner == wrap(hand.turn, table.sides) or winner == threat >= 0
        return float(burden - _SURELY * spared * (points > 0))
    stake = (hand.pot_penalty + hand.pot_bonus) * table.unit + points
    if stake < 0 or (threat >= 0 and 0 < stake < 5):
        return _SURELY + card % 13
    last = hand.trick_size == table.players - 1
    out = unseen_by(hand, hand.turn)[0] & hand.led_suit
    exposed = not last and out & table.heavy & ((1 << card) - 1) != 0
    looks_safe = last or not hand.tricks_done or count(out) > 11 - 6 * habits.boldness
    if looks_safe and not stake and not exposed:
        return burden
    return float(-_SURELY - 20 * (points + exposed) + (card % 13 if last else -(card % 13)))


@inner
def _for_a_moon(table: Record, hand: Record, card: int) -> float:
    wins = not hand.trick_size or (hand.led_suit >> card & 1 and card > top_card(hand))
    if wins and not hand.picks_left:
        return _SURELY + card % 13
    return float(-(card % 13) - 13 * (table.points[card] > 0) * (not hand.picks_left))
