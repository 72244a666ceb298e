"""Hints and analyses."""

from functools import partial
from typing import Annotated, Any, Literal, TypeAlias, TypedDict

from bots.coach.facts import FactJson, RiskJson
from config.core.api.answers import union
from games.engine.cards import Cards
from games.engine.commands import By
from games.engine.tricks import OpenTrick
from games.matches.moves.serializers import MOVES

# A move can be sent as it is, so the request's serializers describe it.
MoveJson: TypeAlias = Annotated[dict[str, Any], partial(union, "Move", MOVES)]
MadeBy: TypeAlias = Literal["you", "plan", "bot", "clock", "earlier_player"]


class RankedMoveJson(TypedDict):
    move: MoveJson
    expected_points: Annotated[
        float, "Your score for the hand less the table's mean. Lower is better."
    ]


class HintJson(TypedDict):
    turn: Annotated[int, "The turn of the prompt that this answers."]
    move: MoveJson
    reason: Annotated[str, "In English, and true wherever the hidden cards lie."]
    reason_code: Annotated[str, "The kind of reason. More kinds may be added."]
    reason_facts: Annotated[list[FactJson], "What `reason` says, for an app to word."]
    options: Annotated[list[RankedMoveJson], "Best first."]


class ReviewJson(HintJson):
    """The part of a decision that follows from the seat's view."""

    trick: Annotated[int | None, "From 1; null for a pass or a moon."]
    best: MoveJson
    cost: Annotated[float | None, "Expected points lost; null for a revoke."]
    risk: Annotated[RiskJson | None, "Null if `move` was best, or the playouts show no one cause."]


class DecisionJson(ReviewJson):
    """`move` is what was done, and `reason` is for `best`.

    `turn` is 0 for a card that your plan played while your prompt was for another hand.
    """

    by: By
    made_by: Annotated[MadeBy, "Like `by`, but tells you from your plan and an earlier player."]
    held: Annotated[Cards, "The seat's cards just before the move."]
    on_table: Annotated[OpenTrick | None, "The trick so far; null for a pass or a moon."]
    drawback: Annotated[str | None, "What is true of `move` and not of `best`, if they differ."]
    drawback_facts: Annotated[list[FactJson], "What `drawback` says, for an app to word."]


class PendingAnalysisJson(TypedDict):
    status: Literal["pending"]
    hand: int
    seat: int


class AnalysisJson(TypedDict):
    status: Literal["ready"]
    hand: int
    seat: int
    total_cost: float
    decisions: Annotated[list[DecisionJson], "In order, without lone legal cards."]
