"""Rebuilding a match from its log alone, to check everything that was derived from it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any

import orjson
from django.db import transaction
from django.utils import timezone

from games.engine import events
from games.engine.commands import Act, Command, Deal, End, Refusal
from games.engine.play import advance
from games.engine.state import State
from games.matches import hand_rows
from games.matches.changes import lock_table
from games.matches.formats import UNREADABLE, dump_state, load_event, load_rules
from games.matches.log.reader import all_moves
from games.matches.log.selectors import choice_behind
from games.matches.models import Damage, Match, Move, Pack, Status
from games.matches.table import STATUS_AFTER, DamagedMatch, Table


class _Fault(Exception):
    """The log itself is wrong, so nothing after this point can be compared."""


def differences(match_id: str) -> list[str]:
    """Each way in which the stored match is not what its log says."""
    try:
        with lock_table(match_id) as table:
            return list(_Replay(table).differences())
    except _Fault as fault:
        return [str(fault)]
    except (DamagedMatch, *UNREADABLE) as error:
        return [f"its stored data cannot be read: {(error.__cause__ or error)!r}"]


def rebuild_snapshot(match_id: str) -> None:
    """Replace the snapshot with what the log gives, unless the log is itself at fault."""
    with suppress(_Fault, DamagedMatch, *UNREADABLE), transaction.atomic():
        match = Match.objects.select_for_update().get(pk=match_id)
        match.snapshot = dump_state(State.new(load_rules(match.rules)))
        replay = _Replay(Table(match, []))
        if replay.seq == match.seq:
            Match.objects.filter(pk=match_id).update(snapshot=dump_state(replay.state))
            Damage.objects.filter(pk=match_id).update(retry_at=timezone.now())


class _Replay:
    """What a match's log gives when the engine plays it again from the start."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.state = State.new(table.rules)
        self.seq = 0
        self.status: str = Status.WAITING
        self.seats: dict[int, tuple[str, str]] = {}
        self.hands: list[dict[str, Any]] = []
        for move in all_moves(table.match.pk):
            self._take(move)

    def _take(self, move: Move) -> None:
        logged = tuple(self._numbered(load_event(stored)) for stored in move.events)
        if (move.first_seq, move.last_seq) != (self.seq + 1, self.seq + len(logged)):
            raise _Fault(f"event {self.seq + 1} is missing or misnumbered")
        if (command := self._command(move, logged[0])) is not None:
            self._decide_again(move, command, logged)
        for event in logged:
            self.seq += 1
            self.status = STATUS_AFTER.get(type(event), self.status)
            match event:
                case events.SeatChanged():
                    self.seats[event.seat] = (event.kind, event.away or "")
                case events.HandDealt():
                    self.hands.append(hand_rows.dealt_fields(event, self.seq))
                case events.HandScored():
                    self.hands[event.hand - 1] |= hand_rows.scored_fields(event, self.state)

    def _numbered(self, event: events.Event) -> events.Event:
        if isinstance(event, events.PlayEvent) and event.hand == events.THE_OPEN_HAND:
            return replace(event, hand=len(self.hands))
        return event

    def differences(self) -> Iterator[str]:
        match = self.table.match
        yield from _differ("seq", match.seq, self.seq)
        yield from _differ("status", match.status, self.status)
        # An upgraded snapshot lacks `answered_in`, which only picks the hand to show.
        snapshot = replace(self.table.state, answered_in=self.state.answered_in)
        for field in fields(State):
            if getattr(snapshot, field.name) != getattr(self.state, field.name):
                yield f"the snapshot's {field.name} differs from the log"
        for number, logged in self.seats.items():
            seat = self.table.seats[number]
            yield from _differ(f"seat {number}", (seat.kind, seat.away), logged)
        if match.is_live:
            yield from self._packing_differences()
        stored_hands = list(match.hands.all())
        yield from _differ("the number of hands", len(stored_hands), len(self.hands))
        for hand, rebuilt in zip(stored_hands, self.hands, strict=False):
            for name, value in ({"scores": None} | rebuilt).items():
                yield from _differ(f"hand {hand.number}'s {name}", getattr(hand, name), value)

    def _packing_differences(self) -> Iterator[str]:
        last_turns: dict[str, int] = {}
        for pack in Pack.objects.filter(match=self.table.match).order_by("first_seq").defer("data"):
            last_turns |= pack.last_turns  # Reading the moves has checked these.
        for seat in self.table.seats:
            packed_turn = last_turns.get(str(seat.number), 0)
            yield from _differ(f"seat {seat.number}'s packed_turn", seat.packed_turn, packed_turn)
            yield from _differ(f"seat {seat.number}'s is_past", seat.is_past, False)

    def _command(self, move: Move, first: events.Event) -> Command | None:
        if isinstance(first, events.HandDealt):
            return Deal(first.hands)
        if isinstance(first, events.MatchFinished):
            return End()
        choice = choice_behind(first)
        if choice is None:
            return None
        assert isinstance(first, events.PlayEvent)
        seat, state = move.seat, self.state
        if seat is None or move.turn != state.turn_of_move(seat, first.hand):
            raise _Fault(f"the move at event {move.first_seq} has the wrong seat or turn")
        if isinstance(first, events.CardPlayed):
            return Act(seat, choice, first.by, first.played_out, first.hand, first.planned)
        return Act(seat, choice, getattr(first, "by", "player"), hand=first.hand)

    def _decide_again(self, move: Move, command: Command, logged: tuple[events.Event, ...]) -> None:
        try:
            self.state, decided = advance(self.state, command)
        except Refusal as refusal:
            raise _Fault(f"the move at event {move.first_seq} is illegal: {refusal}") from None
        if decided != logged:
            raise _Fault(f"the move at event {move.first_seq} does not cause the events stored")


def _differ(name: str, stored: object, logged: object) -> Iterator[str]:
    stored_json, logged_json = (
        orjson.dumps(value, option=orjson.OPT_SORT_KEYS).decode() for value in (stored, logged)
    )
    if stored_json != logged_json:
        yield f"{name} is {stored_json}, but the log gives {logged_json}"
