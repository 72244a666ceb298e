"""Where passed cards go."""

from collections.abc import Sequence

from games.engine.cards import Cards, sort_cards
from games.engine.rules import SCATTER, Rules


def recipients(rules: Rules, hand_number: int, seat: int) -> tuple[int, ...]:
    """The seat that each card of this seat's pass goes to, in order."""
    offsets = rules.pass_offsets(rules.pass_direction(hand_number))
    return tuple((seat + offset) % rules.players for offset in offsets)


def as_logged(rules: Rules, hand_number: int, cards: Cards) -> Cards:
    """A pass as it is stored: sorted, except in a scatter, whose order says who gets each card."""
    return cards if rules.pass_direction(hand_number) == SCATTER else sort_cards(cards)


def received(rules: Rules, hand_number: int, passed: Sequence[Cards]) -> tuple[Cards, ...]:
    """What each seat is given: its left neighbour's cards first, and so on round."""
    seats = range(rules.players)
    gifts = [list(zip(recipients(rules, hand_number, s), passed[s], strict=True)) for s in seats]
    return tuple(
        tuple(card for giver in gifts[seat:] + gifts[:seat] for to, card in giver if to == seat)
        for seat in seats
    )
