"""What is true of the cards in a pass: a fact for each thing that it achieves."""

from collections.abc import Iterator

from bots.coach.facts import FactJson
from bots.strategies.knowledge import Knowledge
from bots.strategies.medium.danger import is_heavy
from games.engine.cards import SUITS, Card, Cards, of_suit, rank_of, sort_cards, suit_of

HIGH_RANK = 10


def pass_facts(known: Knowledge, cards: Cards) -> Iterator[FactJson]:
    """At least one fact, the most important first."""
    plain = []
    for card in dict.fromkeys(reversed(sort_cards(cards))):
        if fact := _costly(known, card) or _catches(known, card):
            yield fact
        else:
            plain.append(card)
    for suit in SUITS:
        if known.mine[suit] and len(of_suit(cards, suit)) == len(known.mine[suit]):
            yield FactJson(code="pass_void", suits=[suit])
            plain = [card for card in plain if suit_of(card) != suit]
    if high := [card for card in plain if rank_of(card) >= HIGH_RANK]:
        yield FactJson(code="pass_high", cards=high)
    if low := list(dict.fromkeys(suit_of(card) for card in plain if rank_of(card) < HIGH_RANK)):
        yield FactJson(code="pass_shortens", suits=low)


def _costly(known: Knowledge, card: Card) -> FactJson | None:
    if not is_heavy(known.rules, card):
        return None
    points = known.rules.points(card)
    return FactJson(code="pass_costly", card=card, points=points, count=lower_held(known, card))


def _catches(known: Knowledge, card: Card) -> FactJson | None:
    other = caught_by(known, card)
    return FactJson(code="pass_catcher", card=card, other_card=other) if other else None


def caught_by(known: Knowledge, card: Card) -> Card | None:
    """A costly card that is out, and that this one would beat."""
    lower = (other for other in known.unseen[suit_of(card)] if rank_of(other) < rank_of(card))
    return next((other for other in lower if is_heavy(known.rules, other)), None)


def lower_held(known: Knowledge, card: Card) -> int:
    return sum(rank_of(own) < rank_of(card) for own in known.mine[suit_of(card)])
