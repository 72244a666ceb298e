"""A match in memory: its row, its seats and its state, and the log entries not yet stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, assert_never

from django.utils import timezone

from config.core.errors import Errors
from config.core.problems import Conflict
from games.engine import events
from games.engine.commands import Act, Command, Deal, End
from games.engine.events import Event
from games.engine.play import advance
from games.engine.state import State
from games.engine.view import View, from_seat, hand_in_view, public_view
from games.matches import hand_rows
from games.matches.clock import Clock, load_clocks
from games.matches.formats import (
    UNREADABLE,
    dump_event,
    load_rules,
    load_state,
    most_events_in_a_move,
)
from games.matches.models import Actor, Away, Match, Move, Seat, SeatKind, Status
from players.models import Player
from players.notifications.inbox import Notice
from players.notifications.models import INVITATION, NotificationType

STATUS_AFTER: dict[type[Event], Status] = {
    events.MatchStarted: Status.ACTIVE,
    events.MatchResumed: Status.ACTIVE,
    events.MatchPaused: Status.PAUSED,
    events.MatchFinished: Status.FINISHED,
    events.MatchCancelled: Status.CANCELLED,
    events.MatchAnnulled: Status.ANNULLED,
}


class DamagedMatch(Conflict):
    def __init__(self, match_id: str) -> None:
        super().__init__(Errors.match_damaged)
        self.match_id = match_id


@dataclass(frozen=True)
class Billing:
    """What a tournament's table is known by."""

    name: str
    round: int | None  # A duplicate has none.
    organiser_id: str | None  # who wrote the name


class Table:
    """Read one with `selectors.table_for`. Change one only inside `changes.changing`."""

    def __init__(self, match: Match, seats: Sequence[Seat]) -> None:
        self.match = match
        self.seats = seats
        self.former_players: frozenset[str] = frozenset()  # by id; `load_table` fills it in
        self.tournament_places: list[int | None] | None = None  # and this, for an ended Swiss table
        self.billing: Billing | None = None  # and this, for any table of a tournament
        try:
            self.rules = load_rules(match.rules)
            self.state = load_state(self.rules, match.snapshot)
            self.clocks: dict[int, Clock] = load_clocks(match.clocks)
        except UNREADABLE as error:
            raise DamagedMatch(match.pk) from error
        self.now = timezone.now()
        self._public: tuple[State, bool, dict[int, View]] | None = None
        self.new_moves: list[Move] = []
        self.new_events: list[Event] = []
        self.hand_updates: list[tuple[int, dict[str, Any]]] = []
        self.hands_to_settle: set[int] = set()
        self.changed_seats: set[Seat] = set()
        self.notices: list[Notice] = []

    @property
    def is_active(self) -> bool:
        return self.match.status == Status.ACTIVE

    @property
    def is_full(self) -> bool:
        return not any(seat.is_vacant for seat in self.seats)

    @property
    def waiting_for(self) -> tuple[int, ...]:
        return self.state.waiting_for if self.is_active else ()

    @property
    def prompts(self) -> dict[int, int]:
        """The open turn of each person who is to move, by seat."""
        return {
            seat: self.state.turn(seat) for seat in self.waiting_for if self.seats[seat].is_present
        }

    @property
    def bot_seats_due(self) -> list[int]:
        """Seats that a bot is to move for: its own, an absent player's, or one out of time."""
        return [
            seat
            for seat in self.waiting_for
            if not self.seats[seat].is_present
            or (seat in self.clocks and self.clocks[seat].expired)
        ]

    @property
    def seats_out_of_time(self) -> list[int]:
        return [seat for seat in self.bot_seats_due if self.seats[seat].is_present]

    @property
    def has_substitutes(self) -> bool:
        return any(seat.held_after_seq for seat in self.seats)

    @property
    def stop_votes(self) -> list[int]:
        return [seat.number for seat in self.seats if seat.wants_stop and self.match.is_live]

    def waiting_since(self, seat: int) -> float | None:
        """Since when the table has waited for a person, in seconds since the epoch."""
        if clock := self.clocks.get(seat):
            return clock.waiting_since
        if self.match.turn_seconds or not (
            self.seats[seat].is_present and seat in self.waiting_for
        ):
            return None
        by_hand = (self.match.waits or {}).get(str(seat))
        # No wait is stored for someone who plays alone, or was prompted under 1.1.0.
        since: float = min(by_hand.values()) if by_hand else self.match.moved_at.timestamp()
        return since

    def hands_left_waiting(self, seat: int) -> set[int]:
        """The seat's queue, less the hands in which it has just moved: those wait anew."""
        return set(self.state.queues[seat]).difference(
            event.hand
            for event in self.new_events
            if isinstance(event, events.CardPlayed | events.CardsPassed) and event.seat == seat
        )

    def invitation_of(self, player: Player) -> Seat | None:
        """The seat that a player is invited to take over, as a substitute."""
        return next((seat for seat in self.seats if seat.substitute_id == player.pk), None)

    def seat_of(self, player: Player) -> Seat | None:
        """The seat that a player holds, or is invited to."""
        return next((seat for seat in self.seats if seat.player_id == player.pk), None)

    def is_search(self, seat: Seat) -> bool:
        """Whether quick match found the seat, rather than its player choosing this table."""
        return bool(seat.search) or self.match.quick

    def viewpoint(self, player: Player) -> int | None:
        """The seat whose cards this player may see.

        A removed player sees none until the match ends, as they could tell the other players.
        """
        seat = self.seat_of(player)
        if seat is None or seat.kind != SeatKind.PLAYER:
            return None
        return None if seat.away == Away.REMOVED and self.match.is_live else seat.number

    def view(self, seat: int | None, hand: int | None = None) -> View:
        """What a seat sees, or for None a spectator. The public part is cached for each hand."""
        state, active, cached = self.state, self.is_active, self._public
        if cached is None or cached[0] is not state or cached[1] != active:
            cached = self._public = state, active, {}
        shown = hand_in_view(state, seat, hand)
        number, by_hand = shown.number if shown else 0, cached[2]
        if number not in by_hand:
            by_hand[number] = public_view(state, shown, active=active)
        return from_seat(by_hand[number], state, seat)

    def start_seq(self, hand_number: int) -> int:
        """Where a hand of the latest set was dealt. A set's deals follow one another in the log."""
        return self.match.hand_start_seq - (self.state.next_deal - 1 - hand_number)

    def read_seq(self, seat: int) -> int:
        marker: int = self.match.read_seqs.get(str(seat), 0)
        return marker

    def mark_read(self, seat: int, seq: int) -> None:
        """Move a seat's read marker forward, but not past the end of the log."""
        self.match.read_seqs[str(seat)] = max(self.read_seq(seat), min(seq, self.match.seq))

    def run(self, command: Command) -> None:
        """Have the engine carry out a command, and log it. It may raise `Refusal`."""
        before = self.state
        self.state, caused = advance(before, command)
        match command:
            case Act(seat=seat):
                hand = command.hand or before.queues[seat][0]
                self._append(Actor(command.by), caused, seat, before.turn_of_move(seat, hand))
                self.hands_to_settle.add(hand)
            case Deal():
                self._append(Actor.SYSTEM, caused)
                self.hands_to_settle.add(before.next_deal)
            case End():
                self._append(Actor.PLAYER, caused)
            case _:
                assert_never(command)

    def log(self, actor: Actor, event: Event) -> None:
        """Log something that happened to the table. A change of status follows from it."""
        self._append(actor, [event])

    def change_seat(self, seat: Seat, actor: Actor, reason: str, **fields: Any) -> None:
        was_present = seat.is_present
        self.update_seat(seat, **fields)
        if seat.is_present and not was_present:  # Taking a seat from its stand-in is joining too.
            seat.note_joining()
        away = str(seat.away) or None
        self.log(actor, events.SeatChanged(seat.number, str(seat.kind), away, reason))

    def update_seat(self, seat: Seat, **fields: Any) -> None:
        """Change what is private to a seat, with no event."""
        for name, value in fields.items():
            setattr(seat, name, value)
        self.changed_seats.add(seat)

    def tell(self, seat: Seat, kind: NotificationType, /, about: str = "", **details: Any) -> None:
        """Notify a seat's player when this change is stored."""
        assert seat.player_id is not None
        details["turn_seconds"] = self.match.turn_seconds
        about = INVITATION if seat.kind == SeatKind.INVITED else about
        self.notices.append(Notice(seat.player_id, kind, self.match.pk, details, about))

    def tell_substitute(self, seat: Seat, kind: NotificationType, /, **details: Any) -> None:
        assert seat.substitute_id is not None
        details["turn_seconds"] = self.match.turn_seconds
        self.notices.append(Notice(seat.substitute_id, kind, self.match.pk, details, INVITATION))

    def _append(
        self,
        actor: Actor,
        caused: Sequence[Event],
        seat: int | None = None,
        turn: int | None = None,
    ) -> None:
        assert len(caused) <= most_events_in_a_move(self.rules)
        first_seq = self.match.seq + 1
        for event in caused:
            self.match.seq += 1
            self._follow(event)
        self.new_events += caused
        self.new_moves.append(
            Move(
                match_id=self.match.pk,
                first_seq=first_seq,
                last_seq=self.match.seq,
                actor=actor,
                seat=seat,
                turn=turn,
                events=[dump_event(event) for event in caused],
                at=self.now,
            )
        )

    def _follow(self, event: Event) -> None:
        """Update the columns and the `Hand` rows that are derived from this event."""
        match = self.match
        if isinstance(event, events.HandDealt):
            match.hand_start_seq = match.seq
            self.hand_updates.append((event.hand, hand_rows.dealt_fields(event, match.seq)))
        elif isinstance(event, events.HandScored):
            self.hand_updates.append((event.hand, hand_rows.scored_fields(event, self.state)))
        elif type(event) in STATUS_AFTER:
            match.status = STATUS_AFTER[type(event)]
            match.pause_reason = event.reason if isinstance(event, events.MatchPaused) else ""
            match.fill_at = match.expires_at = None
            match.ended_at = None if match.is_live else match.ended_at or self.now
