"""Rules of thumb that correct the policy's blind spots.

Breaking one costs a card some log-odds, so only a policy that is very sure does it. Where the
policy keeps a maxim, the search must too: people expect it, even when it is worth next to nothing.
In an ending, a card that another is sure to beat is ruled out before any maxim is applied.
"""

from collections.abc import Callable
from dataclasses import replace

from bots.fast.jit import Record
from bots.fast.position import Position
from bots.fast.search import Candidates, leading_lines
from bots.strategies.endings import beaten_cards
from bots.strategies.knowledge import Knowledge
from bots.strategies.match_sense import moons_open_to, own_moon_loses, totals_after_moon, verdict
from bots.strategies.medium.danger import is_heavy
from games.engine.cards import Card, suit_of
from games.engine.view import View

_BLUNDER, _MOON_CONCEDED, _LOST_MATCH, _BEATEN = 20.0, 40.0, 100.0, 1000.0
# The shares of all the penalty points at which one side's moon is under way, and close.
_MOON_STARTED, _MOON_CLOSE = 1 / 7, 2 / 3
_WORTH_SPARING = -0.5  # of `MATCH_ODDS.aims`


def candidates(
    view: View, position: Position, passes: int, *, first_only: bool = False
) -> tuple[Candidates, Candidates]:
    """The policy's leading `passes`, or its cards, best first; then the cards that are barred.

    With `first_only`, an ending is solved just far enough to check the first card.
    """
    if position.picks_left:
        return leading_lines(position, passes), {}
    known, guide = Knowledge(view), position
    if known.moon_candidate == known.side and own_moon_loses(view):
        guide = Position.of(replace(view, rules=replace(view.rules, moon="off")), position.weights)
    logits = guide.log_chances()
    fines = {card: _fine(Outcome(known, card, position.odds)) for card in logits}
    favourite = min(logits, key=lambda card: fines[card] - logits[card]) if first_only else None
    for card in beaten_cards(view, position, favourite) & fines.keys():
        fines[card] += _BEATEN
    order = sorted(logits, key=lambda card: fines[card] - logits[card])
    allowed: Candidates = {}
    barred: Candidates = {}
    for card in order:
        (barred if fines[card] > fines[order[0]] else allowed)[(card,)] = logits[card] - fines[card]
    return allowed, barred


class Outcome:
    """The trick as a card would leave it."""

    def __init__(self, known: Knowledge, card: Card, odds: Record) -> None:
        self.known, self.card, rules = known, card, known.rules
        self.winner = winner = known.winner_after(card)
        self.side = None if winner is None else winner % rules.sides
        self.ours = self.side == known.side
        self.aims = odds["aims"][known.side]
        taken = known.penalties_taken.values() if known.moon_candidate is not None else ()
        self.moon_progress = sum(map(sum, taken)) / (rules.penalty_total or 1)
        self.no_moon = self.moon_progress < _MOON_STARTED
        self.heavy = is_heavy(rules, card)
        self.heavy_at_stake = any(is_heavy(rules, each) for each in known.at_stake)
        self.values = [rules.points(each) for each in (*known.at_stake, card)]
        self.points = sum(self.values)

    @property
    def spared(self) -> bool:
        """Whether, at this score, giving points to the trick's winner is useless or harmful."""
        return bool(self.aims[self.side] < _WORTH_SPARING)

    @property
    def sure(self) -> bool:
        return self.known.sure_winner_after(self.card) is not None


def _fine(outcome: Outcome) -> float:
    return sum(fine for breaks, fine in _MAXIMS.items() if breaks(outcome))


def _takes_the_queen(outcome: Outcome) -> bool:
    """Whether the card takes the queen, or gives her to a partner."""
    known = outcome.known
    if not (outcome.no_moon and outcome.ours and outcome.points > 0):
        return False
    if outcome.winner == known.seat:  # Cashing her early is how some moons begin.
        kept = not known.later or (outcome.sure and len(known.penalties_taken) > 1)
    else:
        kept = outcome.sure or suit_of(outcome.card) == suit_of(known.trick.cards[0])
    return outcome.heavy_at_stake or (outcome.heavy and kept)


def _keeps_the_queen(outcome: Outcome) -> bool:
    """True unless the card safely drops the queen on an opponent, so that dropping her wins."""
    dropped = outcome.heavy and not outcome.ours
    known = outcome.known
    safe = outcome.no_moon or known.moon_candidate not in (outcome.side, known.side)
    return known.rules.decks == 1 and not (dropped and safe and not outcome.spared)


def _completes_a_moon(outcome: Outcome) -> bool:
    known, rules = outcome.known, outcome.known.rules
    if outcome.side is None or len(known.penalties_taken) > 1 or max(outcome.values) <= 0:
        return False
    if not (known.completes_moon(outcome.card) and outcome.sure):
        return False
    welcome = all(
        verdict(known.view, totals, known.side) > 0
        for moon in moons_open_to(known.view, outcome.side)
        for totals in [totals_after_moon(known.view, outcome.side, moon)]
    )
    return not welcome and outcome.points <= _MOON_CLOSE * rules.moon_worth


def _lets_a_moon_go_on(outcome: Outcome) -> bool:
    known = outcome.known
    if outcome.ours or outcome.side is None or outcome.side != known.moon_candidate:
        return False
    close = outcome.moon_progress >= _MOON_CLOSE
    return close and not known.later and any(value > 0 for value in outcome.values[:-1])


def _leaves_the_bonus(outcome: Outcome) -> bool:
    return not outcome.known.later and not outcome.ours and outcome.points < 0


def _leads_a_dead_suit(outcome: Outcome) -> bool:
    known = outcome.known
    if known.trick.cards or not outcome.no_moon or known.unseen[suit_of(outcome.card)]:
        return False
    out = [known.rules.points(card) for cards in known.unseen.values() for card in cards]
    return outcome.points >= 0 and sum(out) > 0 and min(out) >= 0


def _loses_the_match(outcome: Outcome) -> bool:
    known = outcome.known
    if outcome.side is None or (outcome.ours and known.moon_candidate == known.side):
        return False
    totals = known.running_totals.copy()
    totals[outcome.side] += outcome.points
    # A last hand ends the match whatever is played, so no card is to blame for it.
    can_go_on = known.hand.number < known.rules.max_hands
    return can_go_on and verdict(known.view, totals, known.side) < 0


_MAXIMS: dict[Callable[[Outcome], bool], float] = {
    _takes_the_queen: _BLUNDER,
    _keeps_the_queen: _BLUNDER,
    _lets_a_moon_go_on: _MOON_CONCEDED,
    _completes_a_moon: _MOON_CONCEDED,
    _leaves_the_bonus: _BLUNDER,
    _leads_a_dead_suit: _BLUNDER,
    _loses_the_match: _LOST_MATCH,
}
