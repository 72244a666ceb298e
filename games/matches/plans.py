"""Moves in advance. A plan sees only its own seat's view.

It is stored with each standing order that is on, `if_led` for one `turn`, and `hands`: by a hand's
number, `if_led` for one `trick`.
"""

from collections.abc import Mapping
from typing import Any, TypeAlias

from games.engine.cards import Card, Cards, suit_of
from games.engine.commands import Play
from games.engine.hand import HandState
from games.engine.rules import Rules
from games.engine.state import State
from games.engine.view import HandView, PlayPrompt, View
from games.matches.standing_orders import STANDING_ORDERS, duck

DUCK = "duck"

Plan: TypeAlias = Mapping[str, Any]


def new_plan(play_forced: bool) -> dict[str, Any]:
    return {"play_forced": True} if play_forced else {}


def planned_play(plan: Plan, seen: View) -> Play | None:
    """The card that a plan plays for the open prompt, if it has one."""
    prompt, hand = seen.you and seen.you.prompt, seen.hand
    if not isinstance(prompt, PlayPrompt) or hand is None:
        return None
    if card := _if_led_card(plan, hand, prompt.turn, prompt.legal):
        return Play(card)
    for name, order in STANDING_ORDERS.items():
        if plan.get(name) and (card := order.card(seen, hand, prompt.legal)):
            return Play(card)
    return None


def next_trick(rules: Rules, hand: HandState, seat: int) -> int:
    """The trick of the seat's next play in this hand, or one past the last if it has none."""
    return 1 if hand.phase == "passing" else rules.hand_size - len(hand.held[seat]) + 1


def pending_hands(plan: Plan, state: State, seat: int) -> dict[str, Any]:
    """The plan's `hands`, less those whose trick has passed."""
    return {
        number: entry
        for number, entry in plan.get("hands", {}).items()
        if (hand := state.find_hand(int(number)))
        and entry["trick"] == next_trick(state.rules, hand, seat)
    }


def plan_json(plan: Plan, state: State, seat: int, hand: int | None) -> dict[str, Any]:
    """A plan as its owner sees it, with `if_led` for this hand or else for a turn."""
    shown = {name: plan.get(name, False) for name in STANDING_ORDERS}
    shown |= {"turn": None, "hand": hand, "trick": None, "if_led": {}}
    if hand is not None:
        return shown | dict(pending_hands(plan, state, seat).get(str(hand), {}))
    if plan.get("turn", 0) >= state.turn(seat):
        return shown | {"turn": plan["turn"], "if_led": plan["if_led"]}
    return shown


def _if_led_card(plan: Plan, hand: HandView, turn: int, legal: Cards) -> Card | None:
    trick = hand.trick.cards if hand.trick else ()
    for_hand = plan.get("hands", {}).get(str(hand.number))
    if for_hand and for_hand["trick"] == len(hand.tricks) + 1:
        if_led = for_hand["if_led"]
    else:
        if_led = plan["if_led"] if plan.get("turn") == turn else {}
    entries = if_led.get(suit_of(trick[0]), ()) if trick else ()
    cards = (duck(trick, legal) if entry == DUCK else entry for entry in entries)
    return next((card for card in cards if card in legal), None)
