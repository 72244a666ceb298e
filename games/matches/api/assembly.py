"""Joins the engine's view to the table around it, for the API and for the arena.

The arena runs without Django, so the answers' types are imported for mypy only.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from games.engine.view import HandView, SeatView, View, You

if TYPE_CHECKING:
    from games.matches.api.answers import (
        HandJson,
        MatchJson,
        OccupantJson,
        SeatedTableJson,
        SeatJson,
        TableJson,
        YouJson,
    )


def assemble_match(
    table: TableJson,
    occupants: Iterable[OccupantJson],
    seen: View,
    hand_start_seq: int,
    read_seq: int = 0,
) -> MatchJson:
    return {
        **assemble_table(table, occupants, seen),
        "hand": _hand_json(seen.hand, hand_start_seq) if seen.hand else None,
        "you": _you_json(seen.you, read_seq) if seen.you else None,
        "scores": seen.scores,
        "open_hands": seen.open_hands,
    }


def assemble_table(
    table: TableJson, occupants: Iterable[OccupantJson], seen: View
) -> SeatedTableJson:
    return {
        **table,
        "rules": seen.rules.to_full_json(),
        "seats": [_seat_json(*pair) for pair in zip(seen.seats, occupants, strict=True)],
        "result": seen.result,
    }


def _seat_json(seat: SeatView, occupant: OccupantJson) -> SeatJson:
    return {
        "seat": seat.seat,
        "total": seat.total,
        "hand_points": seat.hand_points,
        "tricks_taken": seat.tricks_taken,
        "cards_left": seat.cards_left,
        **occupant,
    }


def _you_json(you: You, read_seq: int) -> YouJson:
    return {
        "seat": you.seat,
        "cards": you.cards,
        "passed": you.passed,
        "received": you.received,
        "next_turn": you.next_turn,
        "prompt": you.prompt,
        "waiting": you.waiting,
        "read_seq": read_seq,
    }


def _hand_json(hand: HandView, start_seq: int) -> HandJson:
    return {
        "number": hand.number,
        "dealer": hand.dealer,
        "phase": hand.phase,
        "pass_direction": hand.pass_direction,
        "hearts_broken": hand.hearts_broken,
        "waiting_for": hand.waiting_for,
        "tricks": hand.tricks,
        "trick": hand.trick,
        "leftovers": hand.leftovers,
        "start_seq": start_seq,
    }
