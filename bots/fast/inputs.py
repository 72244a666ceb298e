"""The mover's options, and the facts that every row of features draws on."""

import numpy as np

from bots.fast.game import distinct, unseen_by, winning_seat, wrap
from bots.fast.intrinsics import count, lowest
from bots.fast.jit import Record, inner
from bots.fast.layout import MATCH_ODDS, MAX_SEATS, SUIT

TABLE_FEATURES, SUIT_FEATURES, CARD_FEATURES = 96, 64, 56
MAX_OPTIONS = 18
# Places among the table's features that the cards' features build on: our moon, and another's.
SHOOTING, THREAT, THREAT_IS_WINNING = 40, 41, 61
# Likewise: how much, at this score, it helps to give the trick's winner points, or to spare it.
AIM, SPARE = 68, 69

INPUTS = np.dtype(
    [
        ("table", "f4", TABLE_FEATURES),
        ("suits", "f4", (4, SUIT_FEATURES)),
        ("cards", "f4", (MAX_OPTIONS, CARD_FEATURES)),
        ("options", "i8", MAX_OPTIONS),
        ("size", "i8"),
        ("odds", MATCH_ODDS, 1),  # set by the caller
        # Worked out once, for all the rows.
        ("mine", "i8"),
        ("my_twins", "i8"),
        ("unseen", "i8"),
        ("unseen_twins", "i8"),
        ("placed", "i8"),  # cards that the mover passed, and that are still out
        ("received", "i8"),
        ("target_later", "i8"),  # the seat passed to has yet to play to this trick
        ("later", "i8"),
        ("winner", "i8"),  # seats to the left of the mover; 0 for nobody
        ("partner", "i8"),
        ("shooter", "i8"),  # the only side with penalty points; -1 for none, -2 for several
        ("holders", "i8", 4),  # other seats that may hold each suit
        ("later_holders", "i8", 4),
        ("padding", "i8", 2),  # to the end of a cache line
    ]
)

# The chance that `seats` of `holders` seats have none of `cards` cards: [holders, seats, cards].
_SEATS = np.arange(MAX_SEATS)
MISS = (1 - _SEATS / np.maximum(_SEATS, 1)[:, None]).clip(0)[:, :, None] ** np.arange(27)


@inner
def list_options(table: Record, hand: Record, allowed: int, inputs: Record) -> None:
    size, cards = 0, distinct(table, hand, allowed)
    while cards:
        inputs.options[size] = lowest(cards)
        cards &= cards - 1
        size += 1
    inputs.size = size


@inner
def option_for(inputs: Record, card: int) -> int:
    """The place of a card among the options, or of its equivalent, which is the next one up."""
    option: int = inputs.size - 1
    while option and inputs.options[option - 1] >= card:
        option -= 1
    return option


@inner
def prefill(table: Record, hand: Record, inputs: Record) -> None:
    """Work out the facts that the rows of features share."""
    seat, players, offset = hand.turn, table.players, hand.pass_offset
    inputs.mine, inputs.my_twins = hand.held[seat], hand.twins[seat]
    inputs.unseen, inputs.unseen_twins = unseen_by(hand, seat)
    inputs.placed = hand.passed[seat] & inputs.unseen & ~hand.played[wrap(seat + offset, players)]
    inputs.received = 0 if hand.picks_left else hand.received[seat]
    inputs.later = players - 1 - hand.trick_size
    inputs.target_later = 0 < offset <= inputs.later
    winner = winning_seat(table, hand)
    inputs.winner = 0 if winner < 0 else wrap(winner + players - seat, players)
    inputs.partner = table.sides if table.sides < players else -1
    inputs.shooter = -1
    for side in range(table.sides):
        if hand.penalty[side]:
            inputs.shooter = side if inputs.shooter == -1 else -2
    if not table.moon_add + table.moon_subtract:
        inputs.shooter = -2
    for suit in range(4):
        out = inputs.unseen & (SUIT << 13 * suit)
        holders = later = 0
        for distance in range(1, players):
            holds = out & ~hand.lacks[wrap(seat + distance, players)] != 0
            holders += holds
            later += holds & (distance <= inputs.later)
        inputs.holders[suit], inputs.later_holders[suit] = holders, later


@inner
def neighbour(table: Record, distance: int) -> tuple[int, float]:
    """Which of the three neighbours a seat is part of, and how large a part."""
    if distance == 1:
        return 0, 1.0
    if distance == table.players - 1:
        return 2, 1.0
    return 1, 1 / (table.players - 3)


@inner
def count_unseen(inputs: Record, cards: int) -> int:
    return count(inputs.unseen & cards) + count(inputs.unseen_twins & cards)


@inner
def count_mine(inputs: Record, cards: int) -> int:
    return count(inputs.mine & cards) + count(inputs.my_twins & cards)
