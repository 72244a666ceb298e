"""A beginner: ducks and discards, and notices only a dead suit or a moon near its end."""

import random

from bots.strategies.knowledge import Knowledge
from games.engine.cards import Card, Cards, rank_of, suit_of
from games.engine.commands import Choice, Pass, Play
from games.engine.rules import Rules
from games.engine.tricks import OpenTrick, winning_card, winning_seat
from games.engine.view import PassPrompt, PlayPrompt, View

# A moon is obvious once one side has this share of the penalty cards, or of their points.
_OBVIOUS_CARDS, _OBVIOUS_POINTS = 1 / 2, 2 / 3


def choose(view: View, seed: int) -> Choice:
    assert view.hand is not None
    assert view.you is not None
    rules, prompt, trick = view.rules, view.you.prompt, view.hand.trick
    if isinstance(prompt, PassPrompt):
        worst_first = sorted(prompt.legal, key=lambda card: _burden(rules, card), reverse=True)
        return Pass(tuple(worst_first[: prompt.count]))
    assert isinstance(prompt, PlayPrompt)
    assert trick is not None
    known = Knowledge(view)
    if not trick.cards:
        live = tuple(card for card in prompt.legal if known.unseen[suit_of(card)])
        return Play(_lead(rules, live or prompt.legal, seed))
    if _moon_is_obvious(known) and (card := _against_the_moon(known, prompt.legal)):
        return Play(card)
    partner_wins = winning_seat(trick, rules.players) in rules.team_of(view.you.seat)
    return Play(_follow(rules, trick, prompt.legal, partner_wins))


def _burden(rules: Rules, card: Card) -> int:
    """How much a beginner wants to be rid of a card."""
    return rank_of(card) + 2 * rules.points(card)


def _lead(rules: Rules, legal: Cards, seed: int) -> Card:
    """A low card, and never a costly one or a bonus by choice."""
    shuffled = random.Random(seed).sample(legal, len(legal))
    return min(shuffled, key=lambda card: rank_of(card) + 2 * abs(rules.points(card)))


def _moon_is_obvious(known: Knowledge) -> bool:
    rules, shooter = known.rules, known.opposing_shooter
    if shooter is None:
        return False
    taken = known.penalties_taken[shooter]
    penalty_cards = sum(rules.points(card) > 0 for card in rules.deck)
    many = len(taken) >= _OBVIOUS_CARDS * penalty_cards
    return many or sum(taken) >= _OBVIOUS_POINTS * rules.penalty_total


def _against_the_moon(known: Knowledge, legal: Cards) -> Card | None:
    """Take a point if there is one to take, and otherwise give the shooter none."""
    rules, trick = known.rules, known.trick
    winner = winning_seat(trick, rules.players)
    shooter_wins = winner is not None and winner % rules.sides == known.moon_candidate
    if not shooter_wins and not known.later:
        return None
    on_table = any(rules.points(card) > 0 for card in trick.cards)
    winners = [card for card in legal if known.winner_after(card) == known.seat]
    if stoppers := [card for card in winners if on_table or rules.points(card) > 0]:
        return min(stoppers, key=lambda card: (rules.points(card), -rank_of(card)))
    return min(legal, key=lambda card: _burden(rules, card)) if shooter_wins else None


def _follow(rules: Rules, trick: OpenTrick, legal: Cards, partner_wins: bool) -> Card:
    winners = [card for card in legal if winning_card((*trick.cards, card)) == card]
    losers = [card for card in legal if card not in winners]
    on_table = sum(map(rules.points, trick.cards))
    last = len(trick.cards) == rules.players - 1
    gains = [card for card in winners if on_table + last * rules.points(card) < 0]
    if gains and not partner_wins:
        return min(gains, key=lambda card: (rules.points(card), -rank_of(card)))
    if losers and not partner_wins:
        return max(losers, key=lambda card: _burden(rules, card))
    if losers or last or suit_of(legal[0]) != suit_of(trick.cards[0]):
        return min(legal, key=lambda card: (rules.points(card), card in winners, -rank_of(card)))
    return min(winners, key=lambda card: (max(rules.points(card), 0), rank_of(card)))
