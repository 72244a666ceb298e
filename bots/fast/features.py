"""What the policy is shown: the table, each suit, and each card that it might choose.

Only the mover's own cards and passes and the public record are read. No feature is negative.
Ranks count among the cards still in play, and points are scaled, so one network fits all rules.
Other seats appear as three neighbours: the left, the right, and the mean of those between.
"""

from bots.fast.card_features import (
    describe_card,
    describe_holding,
    describe_neighbours,
    describe_outcome,
    describe_ranks,
)
from bots.fast.game import top_card, worth, wrap
from bots.fast.inputs import MISS, THREAT_IS_WINNING, count_mine, count_unseen, neighbour, prefill
from bots.fast.intrinsics import count, highest, lowest, write
from bots.fast.jit import Array, Record, inner
from bots.fast.layout import SUIT
from bots.fast.match_features import describe_match, describe_stakes


@inner
def fill_features(table: Record, hand: Record, moon_bonus: float, inputs: Record) -> None:
    """Fill in the features for the listed options. `moon_bonus` is 0 except in training."""
    prefill(table, hand, inputs)
    _describe_rules(table, hand, moon_bonus, inputs.table)
    _describe_trick(table, hand, inputs)
    _describe_takings(table, hand, inputs)
    _describe_house_rules(table, hand, inputs.table)
    describe_match(table, hand, inputs)
    for suit in range(4):
        describe_holding(table, hand, inputs, suit)
        describe_ranks(inputs, suit)
        describe_neighbours(table, hand, inputs, suit)
    for option in range(inputs.size):
        describe_card(table, hand, inputs, option)
        describe_outcome(table, hand, inputs, option)
        describe_stakes(table, hand, inputs, option)


@inner
def _describe_rules(table: Record, hand: Record, moon_bonus: float, row: Array) -> None:
    players, offset = table.players, hand.pass_offset
    picks = (hand.picks_left - 1) % hand.pass_count + 1 if hand.picks_left else 0
    left = table.hand_size - hand.tricks_done
    features = (
        1.0,
        players == 3,
        max(players - 4, 0) / 3,
        table.decks == 2,
        table.sides < players,
        (table.moon_add > 0) & (table.moon_subtract > 0),
        moon_bonus,
        table.sun,
        min(table.no_tricks_bonus * table.unit / 10, 3.0),
        table.must_beat,
        picks > 0,
        picks > 1,
        picks > 2,
        offset == 1,
        (offset > 1) & (offset < players - 1),
        offset == players - 1,
        (hand.tricks_done == 0) & (table.first_trick_ban != 0),
        (table.locked != 0) & (hand.broken == 0),
        left / 8,
        max(6 - left, 0) / 3,
    )
    write(row, 0, features)


@inner
def _describe_house_rules(table: Record, hand: Record, row: Array) -> None:
    moon = max(table.moon_add, table.moon_subtract) / table.penalty_total
    features = (
        max(1 - 1 / max(moon, 1.0), 0.0) * 2,
        max(1 - moon, 0.0) * (moon > 0),
        (table.held_back != 0) & (hand.broken == 0),
        table.late_kitty,
    )
    write(row, 64, features)


@inner
def _describe_trick(table: Record, hand: Record, inputs: Record) -> None:
    winner, top = inputs.winner, top_card(hand)
    over = count_unseen(inputs, hand.led_suit & (-2 << max(top, 0)))
    suit = lowest(hand.led_suit) // 13 & 3
    following = hand.trick_size > 0
    features = (
        (not following) & (hand.picks_left == 0),
        inputs.later == 0,
        inputs.later == 1,
        following * inputs.later / 3,
        following & (inputs.mine & hand.led_suit == 0),
        hand.pot_penalty > 0,
        hand.pot_penalty * table.unit / 10,
        min(hand.pot_penalty * table.unit, 4.0) / 3,
        -hand.pot_bonus * table.unit / 10,
        winner == 1,
        (winner > 1) & (winner < table.players - 1),
        winner == table.players - 1,
        winner == inputs.partner,
        (inputs.partner > 0) & (inputs.partner <= inputs.later),
        inputs.target_later,
        following * MISS[inputs.holders[suit], inputs.later_holders[suit], over],
        following & (inputs.later_holders[suit] < inputs.later),
        worth(table, inputs.mine & table.heavy) * table.unit / 13,
        worth(table, inputs.unseen & table.heavy) * table.unit / 13,
    )
    write(inputs.table, 20, features)


@inner
def _describe_takings(table: Record, hand: Record, inputs: Record) -> None:
    row, players, shooter = inputs.table, table.players, inputs.shooter
    side = wrap(hand.turn, table.sides)
    threat = (shooter >= 0) & (shooter != side)
    taken = hand.penalty[max(shooter, 0)] / table.penalty_total
    winners = losers = 0
    for suit in range(4):
        cards = SUIT << 13 * suit
        out = inputs.unseen & cards
        winners += count_mine(inputs, cards & (-1 << highest(out) + 1))
        losers += count_mine(inputs, cards & ((1 << lowest(out)) - 1)) if out else 0
    left = table.hand_size - hand.tricks_done
    features = (
        shooter == -1,
        shooter == side,
        threat,
        (shooter == side) * taken,
        threat * taken,
        threat * hand.tricks[max(shooter, 0)] / 6,
        hand.penalty[side] * table.unit / 13,
        hand.tricks[side] == 0,
        hand.tricks[side] == hand.tricks_done,
        winners / left,
        losers / left,
        losers == 0,
        (shooter == -1 or shooter == side) * winners / left,
    )
    write(row, 39, features)
    write(row, 52, (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0))
    for distance in range(1, players):
        other = wrap(wrap(hand.turn + distance, players), table.sides)
        place, share = neighbour(table, distance)
        row[52 + place] += share * hand.penalty[other] * table.unit / 13
        row[55 + place] += share * hand.tricks[other] / 4
        if threat and other == shooter:
            row[58 + place] = 1
            row[THREAT_IS_WINNING] += distance == inputs.winner
            row[62] += distance <= inputs.later
            row[63] += count(hand.led[wrap(hand.turn + distance, players)] & table.penalties) / 2
