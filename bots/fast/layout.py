"""The rules and a hand in play, as flat records.

A card is its place in the sorted deck, and a set of cards is a mask of those bits. With two decks,
a second mask of `twins` marks the cards that the set has twice.
"""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from bots.fast.jit import Record, blank
from games.engine import cards
from games.engine.rules import SCATTER, Rules

MAX_SEATS = 11
INDEX = {card: index for index, card in enumerate(cards.DECK)}
SUIT = (1 << 13) - 1
CLUBS, HEARTS, SPADES = SUIT, SUIT << 26, SUIT << 39
QUEEN = 1 << INDEX[cards.QUEEN_OF_SPADES]
SCATTERED = -1  # in place of a pass's offset

TABLE = np.dtype(
    [
        ("players", "i8"),
        ("sides", "i8"),
        ("decks", "i8"),
        ("deck", "i8"),
        ("hand_size", "i8"),
        ("pass_count", "i8"),
        ("unpassable", "i8"),
        ("opening_card", "i8"),  # the lowest of these that was dealt decides who leads first
        ("opening_leads", "i8"),
        ("opens_lowest", "i8"),  # of the `opening_leads`, only the lowest will do
        ("first_trick_ban", "i8"),
        ("locked", "i8"),  # may not be led until one of the `breakers` has been played
        ("breakers", "i8"),
        ("spare_queen", "i8"),
        ("held_back", "i8"),  # may not be discarded until one of the `breakers` has been played
        ("late_kitty", "i8"),  # the cards left over go with the last trick, not the first
        ("must_beat", "i8"),
        ("penalties", "i8"),
        ("bonuses", "i8"),
        ("heavy", "i8"),  # penalty cards that decide a hand, as the queen does
        ("penalty_total", "i8"),
        ("moon_add", "i8"),  # where the shooter chooses, the choice that gains most on the hand
        ("moon_subtract", "i8"),
        ("moon_choice", "i8"),
        ("moon_auto", "i8"),
        ("sun", "i8"),
        ("no_tricks_bonus", "i8"),
        ("unit", "f8"),  # scales points so that a hand has 26 of them at stake
        ("points", "i8", 52),
    ]
)

HAND = np.dtype(
    [
        ("held", "i8", MAX_SEATS + 1),  # after the last seat, the cards left over from the deal
        ("twins", "i8", MAX_SEATS + 1),
        ("styles", "u1", 16),  # by seat, and padded. They are as hidden as the cards.
        # Known to the seat that passed them, and to the seat that received them.
        ("passed", "i8", MAX_SEATS),
        ("passed_twins", "i8", MAX_SEATS),
        ("received", "i8", MAX_SEATS),
        ("received_twins", "i8", MAX_SEATS),
        # Everything below is public.
        ("pass_offset", "i8"),  # in a scatter, that of the next card to be picked
        ("pass_count", "i8"),
        ("scatter", "i8"),
        ("picks_left", "i8"),  # a pass is picked a card at a time, one seat after another
        ("turn", "i8"),
        ("leader", "i8"),
        ("live", "i8"),  # not yet played
        ("live_twins", "i8"),
        ("broken", "i8"),
        ("tricks_done", "i8"),
        ("trick_size", "i8"),
        ("trick", "i8"),
        ("trick_twins", "i8"),
        ("led_suit", "i8"),  # a mask; empty before the lead
        ("pot_penalty", "i8"),  # in this trick and any held over
        ("pot_bonus", "i8"),
        ("pot_tricks", "i8"),
        ("pot_cards", "i8"),
        ("lacks", "i8", MAX_SEATS + 1),  # cards that a seat's plays show it not to hold
        ("played", "i8", MAX_SEATS),
        ("led", "i8", MAX_SEATS),
        ("discarded", "i8", MAX_SEATS),
        ("ducked", "i8", MAX_SEATS),
        ("higher_ducks", "i8", MAX_SEATS),  # would have lost a trick, above the card that did
        ("missed_ducks", "i8", MAX_SEATS),  # would have lost a trick that it played to win
        ("won", "i8", MAX_SEATS),  # by side, as are the next three
        ("penalty", "i4", MAX_SEATS),
        ("bonus", "i4", MAX_SEATS),
        ("tricks", "i4", MAX_SEATS),
        ("trick_cards", "i4", MAX_SEATS),
    ]
)

# The match at the start of a hand, by side. A blank one is a hand played for its points alone.
MATCH_ODDS = np.dtype(
    [
        ("can_end", "i8"),  # whether this hand can end the match
        ("near_target", "i8"),  # whether a reset or `moon: auto` can be seen to apply to it
        ("ending_total", "i8"),
        ("hands_left", "i8"),  # the most that the totals can lack, besides this one
        ("hands_open", "i8"),  # of those, the ones that are dealt, and so are sure to count
        ("plays_on_ties", "i8"),
        ("totals", "i8", MAX_SEATS),
        ("urgency", "f8"),  # the weight of winning the match: 0 early on, 1 if it can end
        ("chances", "f8", MAX_SEATS),  # of winning it, after a typical hand
        ("scales", "f8", MAX_SEATS),  # bring a side's costs back to the usual size of a hand's
        # What a side gains, beyond the points, if another takes most of them, or shoots the moon.
        ("aims", "f4", (MAX_SEATS, MAX_SEATS)),
        ("moons", "f4", (MAX_SEATS, MAX_SEATS)),
        ("resets_at", "i8"),  # the total that is halved, or 0
    ]
)


def mask_of(some: Iterable[cards.Card]) -> int:
    return sum(1 << INDEX[card] for card in set(some))


def twins_of(some: cards.Cards) -> int:
    return mask_of(card for card in some if some.count(card) > 1)


def offset_of(rules: Rules, direction: str) -> int:
    """A pass as `game.begin` takes it: so many seats to the left, or `SCATTERED`."""
    if direction == SCATTER:
        return SCATTERED
    offsets = rules.pass_offsets(direction)
    return offsets[0] % rules.players if offsets else 0


@lru_cache(maxsize=256)
def table_of(rules: Rules) -> Record:
    """The rules as a `TABLE`. It is shared: do not write to it."""
    total = rules.penalty_total
    stake = max(total, -sum(min(rules.points(card), 0) for card in rules.deck))
    penalties = mask_of(card for card in rules.deck if rules.points(card) > 0)
    opening = mask_of([rules.opening_card] if rules.opening_card else [])
    if rules.opening_lead in ("lowest_club", "any_club"):
        opening = CLUBS
    values = {
        "players": rules.players,
        "sides": rules.sides,
        "decks": rules.decks,
        "deck": mask_of(rules.deck),
        "hand_size": rules.hand_size,
        "pass_count": rules.pass_count,
        "unpassable": mask_of(rules.unpassable),
        "opening_card": opening,
        "opening_leads": opening,
        "opens_lowest": rules.opening_lead == "lowest_club",
        "first_trick_ban": 0 if rules.first_trick_points else penalties,
        "locked": HEARTS if rules.hearts_must_be_broken else 0,
        "breakers": HEARTS | (QUEEN if rules.queen_breaks_hearts else 0),
        "spare_queen": rules.lead_hearts_instead_of_queen,
        "held_back": QUEEN if rules.queen_after_hearts else 0,
        "late_kitty": rules.kitty == "last_trick",
        "must_beat": rules.must_beat,
        "penalties": penalties,
        "bonuses": mask_of(card for card in rules.deck if rules.points(card) < 0),
        "heavy": mask_of(
            card for card in rules.deck if rules.points(card) * 7 * rules.decks > total
        ),
        "penalty_total": total,
        "moon_add": 0 if rules.moon in ("subtract", "off") else rules.moon_worth,
        "moon_subtract": rules.moon_worth if rules.moon in ("subtract", "free") else 0,
        "moon_choice": rules.shooter_chooses,
        "moon_auto": rules.moon == "auto",
        "sun": rules.sun,
        "no_tricks_bonus": rules.no_tricks_bonus,
        "unit": 26 / stake,
        "points": [rules.points(card) for card in cards.DECK],
    }
    table = blank(TABLE)[0]
    for name, value in values.items():
        table[name] = value
    return table
