"""Tricks: who is winning one, and what each seat has taken. All of this is public."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from games.engine.cards import Card, Cards, of_suit, rank_of, suit_of
from games.engine.commands import PlayedOut


@dataclass(frozen=True, slots=True)
class OpenTrick:
    leader: int
    cards: Cards = ()


@dataclass(frozen=True, slots=True)
class Trick:
    """A finished trick. `winner` is None if it was held over; `points` are its own cards'."""

    leader: int
    cards: Cards
    winner: Annotated[int | None, "Null if the trick was held over."]
    points: int
    played_out: Annotated[PlayedOut | None, "Why the server played it, if it did."] = None


@dataclass(frozen=True, slots=True)
class Pile:
    """What one seat has taken."""

    cards: Cards
    tricks: int


def winning_card(cards: Cards) -> Card | None:
    """The highest card of the led suit that no twin cancels."""
    if not cards:
        return None
    uncancelled = (card for card in of_suit(cards, suit_of(cards[0])) if cards.count(card) == 1)
    return max(uncancelled, key=rank_of, default=None)


def winning_seat(trick: OpenTrick, players: int) -> int | None:
    card = winning_card(trick.cards)
    return None if card is None else (trick.leader + trick.cards.index(card)) % players


def piles(
    tricks: Sequence[Trick], leftovers: Cards, players: int, leftovers_trick: int
) -> tuple[Pile, ...]:
    """Each seat's takings. A held-over trick goes with the next one taken."""
    cards: list[Cards] = [()] * players
    counts = [0] * players
    pot: Cards = ()
    tricks_in_pot = 0
    for number, trick in enumerate(tricks, 1):
        pot += leftovers + trick.cards if number == leftovers_trick else trick.cards
        tricks_in_pot += 1
        if trick.winner is not None:
            cards[trick.winner] += pot
            counts[trick.winner] += tricks_in_pot
            pot, tricks_in_pot = (), 0
    return tuple(map(Pile, cards, counts))


def leftovers_taken(tricks: Sequence[Trick], leftovers_trick: int) -> bool:
    """Whether the undealt cards have gone with a trick, and so lie face up."""
    return any(trick.winner is not None for trick in tricks[leftovers_trick - 1 :])
