"""When the last tricks are solved, and how much work that may take."""

from bots.fast.endings import weigh_ending
from bots.fast.position import Position
from bots.strategies.knowledge import Knowledge
from games.engine.cards import Card
from games.engine.view import View

# By the cards left in all the hands: every deal is tried, or as many as a small budget allows.
SOLVED_CARDS, SAMPLED_CARDS = 12, 16
_SOLVED_NODES, _SAMPLED_NODES = 1_000_000, 20_000
_THOROUGH = 8  # times the small budget


def cards_left(view: View) -> int:
    return sum(seat.cards_left for seat in view.seats)


def is_ending(view: View) -> bool:
    """Whether few enough cards are left to solve. The last two tricks count at any table."""
    assert view.hand is not None
    assert view.you is not None
    late = cards_left(view) <= SAMPLED_CARDS or len(view.you.cards) <= 2
    return late and view.hand.phase == "playing"


def beaten_cards(
    view: View, position: Position | None = None, favourite: Card | None = None
) -> frozenset[Card]:
    """The legal cards that another beats or equals in every deal that fits, and beats in some.

    With a `favourite` it is quicker, and names none unless that card is among them.
    """
    if not is_ending(view):
        return frozenset()
    nodes = _SAMPLED_NODES * (1 if favourite else _THOROUGH)
    if cards_left(view) <= SOLVED_CARDS:
        nodes = _SOLVED_NODES
    ending = weigh_ending(position or Position.of(view), nodes, favourite)
    if ending.beaten and not ending.exact and _faces_a_moon(Knowledge(view)):
        return frozenset()  # Distrust a sample here: it misses the rare hand that a shooter holds.
    return ending.beaten


def _faces_a_moon(known: Knowledge) -> bool:
    if known.opposing_shooter is None:
        return False
    return 2 * sum(known.penalties_taken[known.opposing_shooter]) > known.rules.penalty_total
