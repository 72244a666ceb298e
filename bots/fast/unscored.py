"""What the totals lack. In a set they cover only the hands scored, and others may be open."""

from games.engine.rules import Rules
from games.engine.view import View


def unscored_before(view: View) -> int:
    """How many earlier hands the totals lack. With any, nobody knows what this one adds to."""
    assert view.hand is not None
    number = view.hand.number
    return number - max(len(view.scores) + 1, view.rules.set_of(number).start)


def dealt_after(rules: Rules, hand_number: int) -> int:
    """How many later hands were dealt with this one. Each counts, whatever the totals reach."""
    return len(range(hand_number + 1, rules.set_of(hand_number).stop))


def is_last_unscored(view: View) -> bool:
    """Whether the totals lack only this hand, so that its outcome can say if the match ends."""
    assert view.hand is not None
    return not unscored_before(view) and not dealt_after(view.rules, view.hand.number)
