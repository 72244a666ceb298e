"""Moves in advance. A plan sees only its own seat's view."""

from collections.abc import Mapping
from typing import Any

from games.engine.cards import Card, of_suit, rank_of, suit_of
from games.engine.commands import Play
from games.engine.tricks import winning_card
from games.engine.view import PlayPrompt, View

DUCK = "duck"


def new_plan(play_forced: bool) -> dict[str, Any]:
    return {"play_forced": True} if play_forced else {}


def planned_play(plan: Mapping[str, Any], seen: View) -> Play | None:
    """The card that a plan plays for the open prompt, if it has one."""
    prompt = seen.you and seen.you.prompt
    if not isinstance(prompt, PlayPrompt):
        return None
    trick = seen.hand.trick.cards if seen.hand and seen.hand.trick else ()
    if trick and plan.get("turn") == prompt.turn:
        for entry in plan["if_led"].get(suit_of(trick[0]), ()):
            card = _duck(trick, prompt.legal) if entry == DUCK else entry
            if card in prompt.legal:
                return Play(card)
    return Play(prompt.legal[0]) if plan.get("play_forced") and len(prompt.legal) == 1 else None


def plan_json(plan: Mapping[str, Any], next_turn: int) -> dict[str, Any]:
    """A plan as its owner sees it. The part for a turn that has passed is gone."""
    pending = plan.get("turn", 0) >= next_turn
    return {
        "play_forced": plan.get("play_forced", False),
        "turn": plan["turn"] if pending else None,
        "if_led": plan["if_led"] if pending else {},
    }


def _duck(trick: tuple[Card, ...], legal: tuple[Card, ...]) -> Card | None:
    """The highest card that stays under the one that is winning the trick."""
    best = winning_card(trick)
    if best is None:
        return None
    under = (card for card in of_suit(legal, suit_of(best)) if rank_of(card) < rank_of(best))
    return max(under, key=rank_of, default=None)
