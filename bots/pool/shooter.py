"""Goes for the moon with any hand that is higher than most, and otherwise plays as `medium`."""

from statistics import mean

from bots.strategies import medium
from bots.strategies.knowledge import Knowledge
from games.engine.cards import Card, Cards, rank_of, suit_of
from games.engine.commands import Choice, Pass, Play
from games.engine.view import PassPrompt, PlayPrompt, View

_EDGE = 0.5  # ranks by which its cards must beat the unseen ones, on average


def choose(view: View, seed: int) -> Choice:
    known = Knowledge(view)
    prompt = known.you.prompt
    if not _is_keen(known):
        return medium.choose(view, seed)
    if isinstance(prompt, PassPrompt):
        weakest_first = sorted(prompt.legal, key=lambda card: _use(known, card))
        return Pass(tuple(weakest_first[: prompt.count]))
    assert isinstance(prompt, PlayPrompt)
    return Play(_card(known, prompt.legal))


def _is_keen(known: Knowledge) -> bool:
    if known.rules.moon == "off" or set(known.penalties_taken) - {known.side}:
        return False
    unseen = [rank_of(card) for cards in known.unseen.values() for card in cards]
    edge = mean(map(rank_of, known.you.cards)) - mean(unseen or [0])
    return edge > (0 if known.penalties_taken else _EDGE)


def _use(known: Knowledge, card: Card) -> float:
    """High cards and long suits win tricks. A penalty card that cannot win is a liability."""
    higher = sum(rank_of(other) > rank_of(card) for other in known.unseen[suit_of(card)])
    return len(known.mine[suit_of(card)]) - higher * (1 + (known.rules.points(card) > 0))


def _card(known: Knowledge, legal: Cards) -> Card:
    """Lose the clean tricks with its worst cards, and win the rest."""
    clean = tuple(card for card in legal if known.rules.points(card) <= 0)
    at_stake = any(known.rules.points(card) > 0 for card in known.at_stake)
    winners = [card for card in legal if known.winner_after(card) == known.seat]
    if len(known.hand.tricks) < 2 and not at_stake:
        winners = []
    if not winners:
        return min(clean or legal, key=lambda card: _use(known, card))
    if not known.later:
        return min(winners, key=rank_of)
    return max(winners, key=lambda card: _use(known, card))
