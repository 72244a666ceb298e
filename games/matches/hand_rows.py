"""What goes into a `Hand` row, when it is dealt and when it is scored."""

from typing import Any

from games.engine import events
from games.engine.state import State
from games.matches.formats import dump_event, dump_tricks


def dealt_fields(event: events.HandDealt, seq: int) -> dict[str, Any]:
    return {
        "number": event.hand,
        "start_seq": seq,
        "deal": event.hands,
        "leftovers": event.leftovers,
    }


def scored_fields(event: events.HandScored, state: State) -> dict[str, Any]:
    hand = state.find_hand(event.hand)
    assert hand is not None
    return {
        "passes": hand.passed if any(hand.passed) else None,
        "tricks": dump_tricks(hand.tricks),
        "moon": dump_event(event)["moon"],
        "shooter": hand.shooter,
        "revokes": event.revokes,
        "scores": event.scores,
    }
