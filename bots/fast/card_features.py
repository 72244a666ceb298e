"""The features of each suit, and of each card that the mover might choose."""

from bots.fast.game import suit_mask, top_card, worth, wrap
from bots.fast.inputs import (
    MISS,
    SHOOTING,
    THREAT,
    THREAT_IS_WINNING,
    count_mine,
    count_unseen,
    neighbour,
)
from bots.fast.intrinsics import count, highest, lowest, write
from bots.fast.jit import Record, inner
from bots.fast.layout import SUIT


@inner
def describe_holding(table: Record, hand: Record, inputs: Record, suit: int) -> None:
    cards = SUIT << 13 * suit
    length, out = count_mine(inputs, cards), count_unseen(inputs, cards)
    mine, unseen = inputs.mine & cards, inputs.unseen & cards
    # The suit's key card: its lowest heavy or bonus card still in play, such as the queen.
    key = lowest((hand.live | hand.trick) & cards & (table.heavy | table.bonuses))
    under = cards & ((1 << key) - 1) if key < 52 else 0
    over = cards & (-2 << key) if key < 52 else 0
    features = (
        1.0,
        cards & table.locked != 0,
        cards == hand.led_suit,
        (hand.tricks_done == 0) & (cards & table.opening_leads != 0),
        length == 0,
        length == 1,
        length == 2,
        length / 4,
        out == 0,
        out / (2 * table.players - 2),
        MISS[inputs.holders[suit], 1, out],
        inputs.later_holders[suit] < inputs.later,
        worth(table, mine & table.penalties & ~table.heavy) * table.unit / 4,
        worth(table, unseen & table.penalties & ~table.heavy) * table.unit / 8,
        worth(table, mine & table.heavy) * table.unit / 13,
        worth(table, unseen & table.heavy) * table.unit / 13,
        -worth(table, mine & table.bonuses) * table.unit / 10,
        -worth(table, unseen & table.bonuses) * table.unit / 10,
        count_mine(inputs, under) / 3,
        count_mine(inputs, over),
        count_unseen(inputs, under) / 6,
        count_unseen(inputs, over) / 2,
        inputs.placed & cards & (table.heavy | table.bonuses) != 0,
        count(inputs.placed & cards) / 2,
        count(inputs.received & cards) / 2,
        count(inputs.my_twins & cards) / 2,
    )
    write(inputs.suits[suit], 0, features)


@inner
def describe_ranks(inputs: Record, suit: int) -> None:
    """How the mover's four lowest and four highest cards stand among the unseen."""
    row, cards = inputs.suits[suit], SUIT << 13 * suit
    rising = falling = inputs.mine & cards
    scale = 1 / max(count_unseen(inputs, cards), 1)
    for place in range(4):
        if not rising:
            write(row, 26 + 5 * place, (0, 0, 0, 0, 0))
            continue
        low, high = lowest(rising), highest(falling)
        rising, falling = rising ^ 1 << low, falling ^ 1 << high
        under = count_unseen(inputs, cards & ((1 << low) - 1))
        over = count_unseen(inputs, cards & (-2 << high))
        safety = max(2 * place + 3 - under, 0) / (2 * place + 3)
        features = (under * scale, safety, under <= place, over * scale, over <= place)
        write(row, 26 + 5 * place, features)


@inner
def describe_neighbours(table: Record, hand: Record, inputs: Record, suit: int) -> None:
    row, cards = inputs.suits[suit], SUIT << 13 * suit
    write(row, 46, (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0))
    out = inputs.unseen & cards
    if not out:
        return
    for distance in range(1, table.players):
        other = wrap(hand.turn + distance, table.players)
        place, share = neighbour(table, distance)
        start = 46 + 6 * place
        if not out & ~hand.lacks[other]:
            row[start] += share
            continue
        played = hand.played[other] & cards
        row[start + 1] += share * count(hand.led[other] & cards) / 2
        row[start + 2] += share * count(hand.discarded[other] & cards) / 2
        row[start + 3] += share * count(played & ~hand.ducked[other]) / 2
        if played:
            # Players shed their high cards first, so these hint at how short a seat is.
            row[start + 4] += share * count(out & ((1 << lowest(played)) - 1)) / count(out)
            row[start + 5] += share * count(out & (-2 << highest(played))) / count(out)


@inner
def describe_card(table: Record, hand: Record, inputs: Record, option: int) -> None:
    card = inputs.options[option]
    bit, cards = 1 << card, suit_mask(card)
    below, above = cards & (bit - 1), cards & (-2 << card)
    under, over = count_unseen(inputs, below), count_unseen(inputs, above)
    next_down = highest(inputs.mine & below)
    run = count_mine(inputs, below & (-1 << highest(inputs.unseen & below) + 1))
    points = table.points[card] * table.unit
    features = (
        1.0,
        card % 13 / 12,
        under / 6,
        under == 0,
        under <= 1,
        under <= 2,
        over / 6,
        over == 0,
        over <= 1,
        under / max(under + over, 1),
        count_mine(inputs, below) / 3,
        count_mine(inputs, above) / 3,
        count_mine(inputs, below) == run,
        inputs.mine & above == 0,
        run / 2,
        count_unseen(inputs, below & (-1 << next_down + 1)) / 4,
        points > 0,
        max(points, 0.0) / 10,
        max(-points, 0.0) / 10,
        inputs.unseen & below & table.heavy != 0,
        inputs.mine & below & table.heavy != 0,
        (inputs.unseen | hand.trick) & below & table.bonuses != 0,
        inputs.received & bit != 0,
        count(inputs.placed & below) / 2,
        count(inputs.placed & above) / 2,
        inputs.my_twins & bit != 0,
        inputs.unseen & bit != 0,
        hand.trick & bit != 0,
    )
    write(inputs.cards[option], 0, features)


@inner
def describe_outcome(table: Record, hand: Record, inputs: Record, option: int) -> None:
    """What the card would do to this trick, with rough chances for the seats still to play."""
    card = inputs.options[option]
    bit, cards, suit = 1 << card, suit_mask(card), card // 13
    playing = hand.picks_left == 0
    leads = playing & (hand.trick_size == 0)
    follows = bit & hand.led_suit != 0
    ahead = leads | (follows & (card > top_card(hand)) & (hand.trick & bit == 0))
    holders, later = inputs.holders[suit], inputs.later_holders[suit]
    void = MISS[holders, 1, count_unseen(inputs, cards)]
    forced = MISS[holders, 1, count_unseen(inputs, cards & (bit - 1))] - void
    may_win, all_follow = 1.0 * ahead, 1.0 * (later == inputs.later)
    for _ in range(later):
        may_win *= 1 - forced
        all_follow *= 1 - void
    must_win = ahead * MISS[holders, later, count_unseen(inputs, cards & (-1 << card))]
    points = table.points[card] * table.unit
    stake = hand.pot_penalty * table.unit + max(points, 0.0)
    bonus = max(-points, 0.0) - hand.pot_bonus * table.unit
    heavy = worth(table, inputs.unseen & table.heavy) * table.unit / 13
    gives = playing & (not ahead)
    features = (
        not playing,
        leads,
        follows & ahead,
        follows & (not ahead),
        gives & (not follows),
        may_win,
        must_win,
        may_win * stake / 10,
        may_win * min(stake, 3.0) / 2,
        must_win * bonus / 10,
        may_win * (1 - all_follow),
        may_win * (1 - all_follow) * heavy,
        may_win * (later > 0) * (inputs.unseen & cards & (bit - 1) & table.heavy != 0),
        leads & (holders == 0),
        gives * max(points, 0.0) / 10,
        gives * (inputs.winner == inputs.partner) * max(points, 0.0) / 10,
        gives * inputs.table[THREAT_IS_WINNING] * (points > 0),
        may_win * (stake > 0) * inputs.table[THREAT],
        may_win * inputs.table[SHOOTING],
        playing & (hand.broken == 0) & (bit & table.breakers != 0),
    )
    write(inputs.cards[option], 28, features)
