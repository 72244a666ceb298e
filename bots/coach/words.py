"""Cards and counts as a person would say them."""

from collections.abc import Sequence

from games.engine.cards import SUIT_NAMES, Card, rank_of, suit_of

_RANK_NAMES = {11: "jack", 12: "queen", 13: "king", 14: "ace"}


def named(card: Card) -> str:
    rank = rank_of(card)
    return f"the {_RANK_NAMES.get(rank, rank)} of {suit_name(card)}"


def suit_name(card: Card) -> str:
    return SUIT_NAMES[suit_of(card)]


def one_of_suit(card: Card) -> str:
    return suit_name(card).removesuffix("s")


def counted(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str]) -> str:
    *first, last = items
    return f"{', '.join(first)} and {last}" if first else last


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
