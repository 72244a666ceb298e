"""Seeing a moon coming: one's own, and an opponent's."""

import math

from bots.strategies.knowledge import Knowledge
from bots.strategies.match_sense import own_moon_loses
from bots.strategies.medium.odds import RANK, count_below
from games.engine.cards import Card, Cards, suit_of, without
from games.engine.tricks import winning_card


def moon_threat(known: Knowledge) -> float:
    """A rough chance that an opponent shoots the moon unless somebody stops it."""
    shooter, rules = known.opposing_shooter, known.rules
    if shooter is None:
        return 0.0
    taken = known.penalties_taken[shooter]
    penalty_cards = sum(rules.points(card) > 0 for card in rules.deck)
    progress = (2 * len(taken) / penalty_cards + sum(taken) / rules.penalty_total) / 3
    return math.pow(min(1.0, max(0.0, progress - 0.25) * 1.6), 1.5)


def shooting_card(known: Knowledge, legal: Cards) -> Card | None:
    """The card that carries on a moon, if this seat can expect to take all that is left."""
    rules = known.rules
    if rules.moon == "off" or set(known.penalties_taken) - {known.side}:
        return None
    led = known.trick.cards and suit_of(known.trick.cards[0])
    if led:
        card = max(legal, key=RANK.__getitem__)
        if winning_card((*known.trick.cards, card)) != card:
            return None
        if known.later and not _is_top(known, card):
            return None
        candidates = [card]
        if not known.later:
            candidates = [c for c in legal if winning_card((*known.trick.cards, c)) == c]
    else:
        candidates = [card for card in reversed(legal) if _is_top(known, card)]
    for card in candidates:
        if _runs_the_rest(known, card) and not own_moon_loses(known.view):
            return card
    return None


def _is_top(known: Knowledge, card: Card) -> bool:
    unseen = known.unseen[suit_of(card)]
    return count_below(card, unseen) == len(unseen)


def _runs_the_rest(known: Knowledge, played: Card) -> bool:
    """Whether every penalty card would fall to this seat's winners after `played` wins."""
    losers: Cards = ()
    penalties_out = 0
    for suit, mine in known.mine.items():
        unseen = known.unseen[suit]
        longest = len(unseen)
        if len(known.holders[suit]) > 1 and longest > 3:
            longest = longest * 2 // 3 + 1  # a fair split, not the worst one
        if suit == suit_of(played):
            mine, longest = without(mine, [played]), longest - bool(known.later)
        tops = sum(_is_top(known, card) for card in mine)
        if tops < longest:
            losers += mine[: len(mine) - tops]
        penalties_out += sum(known.rules.points(card) > 0 for card in unseen)
    if any(known.rules.points(card) > 0 for card in losers):
        return False
    return not losers or not penalties_out
