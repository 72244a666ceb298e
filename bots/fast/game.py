"""The rules of a hand on bitboards. A property test holds them equal to the engine's.

Revokes are left out: bots never make one, and nobody is told of one until the hand is scored.
"""

from bots.fast.intrinsics import count, highest, lowest
from bots.fast.jit import Array, Record, compiled, inner
from bots.fast.layout import QUEEN, SCATTERED, SUIT


@inner
def suit_mask(card: int) -> int:
    return SUIT << (card // 13 * 13)


@inner
def wrap(seat: int, seats: int) -> int:
    """`seat % seats`, for less than two turns of the table, without dividing."""
    return seat - seats if seat >= seats else seat


@inner
def worth(table: Record, cards: int) -> int:
    total = 0
    while cards:
        total += table.points[lowest(cards)]
        cards &= cards - 1
    return total


@inner
def give(hand: Record, seat: int, cards: int) -> None:
    hand.twins[seat] |= hand.held[seat] & cards
    hand.held[seat] |= cards


@inner
def unseen_by(hand: Record, seat: int) -> tuple[int, int]:
    """The unplayed cards outside a seat's hand, and those of which both copies are."""
    held = hand.held[seat]
    return (hand.live & ~held) | (hand.live_twins & ~hand.twins[seat]), hand.live_twins & ~held


@inner
def begin(table: Record, hand: Record, pass_offset: int, leader: int) -> None:
    """Start a blank hand once it is dealt. `leader` opens unless a card decides who does."""
    hand.live = table.deck
    hand.live_twins = table.deck if table.decks == 2 else 0
    hand.scatter = pass_offset == SCATTERED
    hand.pass_offset = 1 if hand.scatter else pass_offset
    hand.pass_count = table.players - 1 if hand.scatter else table.pass_count
    hand.turn = hand.leader = leader
    if pass_offset:
        hand.picks_left = table.players * hand.pass_count
    else:
        _find_leader(table, hand)


@inner
def is_over(table: Record, hand: Record) -> bool:
    return bool(hand.tricks_done == table.hand_size)


@inner
def is_settled(table: Record, hand: Record) -> bool:
    """Whether nothing that is left to play can change the score."""
    scoring = (hand.live | hand.trick) & (table.penalties | table.bonuses)
    at_stake = scoring | hand.pot_penalty | hand.pot_bonus | table.sun | table.no_tricks_bonus
    return is_over(table, hand) or not at_stake


@inner
def legal(table: Record, hand: Record) -> int:
    """The cards that the seat to move may play, or add to its pass."""
    seat = hand.turn
    cards: int = hand.held[seat]
    if hand.picks_left:
        allowed = ~table.unpassable
        free = count(cards & allowed) + count(hand.twins[seat] & allowed)
        free += count(hand.passed[seat] & allowed) + count(hand.passed_twins[seat] & allowed)
        return cards & allowed if free >= hand.pass_count else cards
    if hand.trick_size:
        cards = _narrow(cards, hand.led_suit)
        if table.must_beat:
            cards = _narrow(cards, _beating(hand))
    else:
        spared = table.spare_queen != 0 and cards & ~table.locked == QUEEN
        if not hand.tricks_done:
            cards = _narrow(cards, table.opening_leads)
            cards &= -cards if table.opens_lowest else -1
        if not hand.broken and not spared:
            cards = _narrow(cards, ~table.locked)
    if not hand.tricks_done:
        cards = _narrow(cards, ~table.first_trick_ban)
    if hand.trick_size and not hand.broken:
        cards = _narrow(cards, ~table.held_back | hand.led_suit)
    return cards


@inner
def distinct(table: Record, hand: Record, allowed: int) -> int:
    """The allowed cards, keeping only the highest of each run of equivalent ones."""
    if table.decks == 2:
        return allowed
    top = top_card(hand)
    between = hand.live | (1 << top if top >= 0 else 0)
    kept = cards = allowed
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        above = lowest(between & suit_mask(card) & (-2 << card))
        if above < 52 and allowed >> above & 1 and table.points[above] == table.points[card]:
            kept ^= 1 << card
    return kept


@inner
def top_card(hand: Record) -> int:
    """The card that is winning the trick, or -1."""
    return highest(hand.trick & ~hand.trick_twins & hand.led_suit)


@inner
def winning_seat(table: Record, hand: Record) -> int:
    top = top_card(hand)
    for place in range(hand.trick_size):
        if hand.trick_cards[place] == top:
            return wrap(hand.leader + place, table.players)
    return -1


@compiled
def move(table: Record, hand: Record, card: int) -> None:
    """The seat to move plays `card`, or adds it to its pass."""
    seat, bit = hand.turn, 1 << card
    hand.held[seat] &= ~bit | hand.twins[seat]
    hand.twins[seat] &= ~bit
    if hand.picks_left:
        _pick(table, hand, bit)
        return
    _note_play(table, hand, card)
    if not hand.trick_size:
        hand.led_suit = suit_mask(card)
    hand.trick_cards[hand.trick_size] = card
    hand.trick_size += 1
    hand.trick_twins |= hand.trick & bit
    hand.trick |= bit
    hand.broken |= bit & table.breakers
    _add_to_pot(table, hand, bit)
    hand.turn = wrap(seat + 1, table.players)
    if hand.trick_size == table.players:
        _end_trick(table, hand)


@inner
def score(table: Record, hand: Record, scores: Array) -> int:
    """Write each side's score for a played-out hand. Returns the side that shot the moon, or -1."""
    shooter = -1
    for side in range(table.sides):
        relief = 0 if hand.tricks[side] else table.no_tricks_bonus
        scores[side] = hand.penalty[side] + hand.bonus[side] - relief
        if hand.penalty[side] == table.penalty_total and table.moon_add + table.moon_subtract:
            shooter = side
    if shooter >= 0:
        times = 2 if table.sun and hand.tricks[shooter] == table.hand_size else 1
        for side in range(table.sides):
            change = -table.moon_subtract if side == shooter else table.moon_add
            scores[side] = hand.bonus[side] + change * times
    return shooter


@inner
def above_mean(table: Record, scores: Array, side: int) -> float:
    total = 0.0
    for other in range(table.sides):
        total += scores[other]
    return float(scores[side] - total / table.sides)


@inner
def _narrow(cards: int, allowed: int) -> int:
    return cards & allowed if cards & allowed else cards


@inner
def _beating(hand: Record) -> int:
    led: int = hand.led_suit
    return led & (-2 << highest(hand.trick & led))


@inner
def _find_leader(table: Record, hand: Record) -> None:
    dealt = table.opening_card & table.deck & ~hand.held[table.players]
    for seat in range(table.players):
        if hand.held[seat] & dealt & -dealt:
            hand.leader = seat
    hand.turn = hand.leader


@inner
def _pick(table: Record, hand: Record, bit: int) -> None:
    seat = hand.turn
    hand.passed_twins[seat] |= hand.passed[seat] & bit
    hand.passed[seat] |= bit
    taker = wrap(seat + hand.pass_offset, table.players)
    hand.received_twins[taker] |= hand.received[taker] & bit
    hand.received[taker] |= bit
    hand.picks_left -= 1
    if hand.scatter:
        hand.pass_offset = hand.pass_offset % hand.pass_count + 1
    if hand.picks_left % hand.pass_count == 0:
        hand.turn = wrap(seat + 1, table.players)
    if not hand.picks_left:
        for taker in range(table.players):
            give(hand, taker, hand.received[taker])
            give(hand, taker, hand.received_twins[taker])
        _find_leader(table, hand)


@inner
def _note_play(table: Record, hand: Record, card: int) -> None:
    """Remember how a card was played, and what that shows its player not to hold."""
    seat, bit = hand.turn, 1 << card
    hand.played[seat] |= bit
    hand.lacks[seat] &= ~suit_mask(card) if hand.lacks[seat] & bit else -1  # it had revoked
    if not hand.trick_size:
        hand.led[seat] |= bit
        if table.opens_lowest and not hand.tricks_done:
            for other in range(table.players):
                hand.lacks[other] |= table.opening_leads & (bit - 1)
        if bit & table.locked and not hand.broken and (hand.tricks_done or not table.opening_leads):
            hand.lacks[seat] |= ~(table.locked | (QUEEN if table.spare_queen else 0))
    elif not bit & hand.led_suit:
        hand.discarded[seat] |= bit
        hand.lacks[seat] |= hand.led_suit
        if not hand.tricks_done and bit & table.first_trick_ban:
            hand.lacks[seat] |= ~table.first_trick_ban
    elif not bit & _beating(hand):
        hand.ducked[seat] |= bit
        hand.higher_ducks[seat] |= hand.led_suit & ~_beating(hand) & (-2 << card)
        if table.must_beat:
            hand.lacks[seat] |= _beating(hand)
    elif hand.pot_penalty or hand.trick_size < table.players - 1:
        hand.missed_ducks[seat] |= hand.led_suit & ~_beating(hand)


@inner
def _add_to_pot(table: Record, hand: Record, cards: int) -> None:
    hand.live &= ~cards | hand.live_twins
    hand.live_twins &= ~cards
    hand.pot_cards |= cards
    hand.pot_penalty += worth(table, cards & table.penalties)
    hand.pot_bonus += worth(table, cards & table.bonuses)


@inner
def _end_trick(table: Record, hand: Record) -> None:
    winner = winning_seat(table, hand)
    hand.tricks_done += 1
    hand.pot_tricks += 1
    if winner < 0 and is_over(table, hand):
        winner = hand.leader
    if winner >= 0:
        if is_over(table, hand) if table.late_kitty else hand.pot_tricks == hand.tricks_done:
            _add_to_pot(table, hand, hand.held[table.players])
            _add_to_pot(table, hand, hand.twins[table.players])
        side = wrap(winner, table.sides)
        hand.penalty[side] += hand.pot_penalty
        hand.bonus[side] += hand.pot_bonus
        hand.tricks[side] += hand.pot_tricks
        hand.won[side] |= hand.pot_cards
        hand.pot_penalty = hand.pot_bonus = hand.pot_tricks = hand.pot_cards = 0
        hand.leader = winner
    hand.turn = hand.leader
    hand.trick = hand.trick_twins = hand.trick_size = hand.led_suit = 0
