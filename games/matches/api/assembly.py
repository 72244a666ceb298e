"""Joins the engine's view to the table around it, for the API and for the arena.

The arena runs without Django, so the answers' types are imported for mypy only.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from games.engine.view import HandView, SeatView, View, You

if TYPE_CHECKING:
    from games.matches.api.answers import (
        HandJson,
        MatchJson,
        OccupantJson,
        SeatCareJson,
        SeatedTableJson,
        SeatJson,
        TableCareJson,
        TableJson,
        YouJson,
    )


class Care(NamedTuple):
    table: TableCareJson
    seats: Sequence[SeatCareJson]

    @classmethod
    def none(cls, players: int) -> Care:
        """That of a table that nobody looks after, such as the arena's."""
        seat: SeatCareJson = {"waiting_since": None, "time_given": False, "substitute": None}
        table: TableCareJson = {
            "name": None,
            "quick": False,
            "agreed": False,
            "stop_votes": [],
            "series": None,
        }
        return cls(table, [seat] * players)


def assemble_match(
    table: TableJson,
    occupants: Iterable[OccupantJson],
    seen: View,
    hand_start_seq: int,
    read_seq: int = 0,
    care: Care | None = None,
) -> MatchJson:
    return {
        **assemble_table(table, occupants, seen, care or Care.none(len(seen.seats))),
        "hand": _hand_json(seen.hand, hand_start_seq) if seen.hand else None,
        "you": _you_json(seen.you, read_seq) if seen.you else None,
        "scores": seen.scores,
        "open_hands": seen.open_hands,
    }


def assemble_table(
    table: TableJson, occupants: Iterable[OccupantJson], seen: View, care: Care
) -> SeatedTableJson:
    seats = zip(seen.seats, occupants, care.seats, strict=True)
    return {
        **table,
        **care.table,
        "rules": seen.rules.to_full_json(),
        "seats": [_seat_json(*parts) for parts in seats],
        "result": seen.result,
    }


def _seat_json(seat: SeatView, occupant: OccupantJson, care: SeatCareJson) -> SeatJson:
    return {
        "seat": seat.seat,
        "total": seat.total,
        "hand_points": seat.hand_points,
        "tricks_taken": seat.tricks_taken,
        "cards_left": seat.cards_left,
        **occupant,
        **care,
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
