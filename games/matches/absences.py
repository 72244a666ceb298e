"""Stand-ins: a bot plays for whoever has timed out, left, or been removed."""

from games.engine.commands import By
from games.matches.models import Actor, Away, Seat, SeatKind
from games.matches.table import Table
from players.notifications.models import NotificationType

TIMEOUTS_BEFORE_STAND_IN = 2
LARGEST_SHARE_FOR_A_BOT = 0.25  # of a seat's moves, for its result to be its player's own


def note_move(table: Table, seat: Seat, by: By) -> None:
    """Count a bot's moves for a person, and timeouts in a row.

    Planned moves skip this, as they do not show that anyone is here.
    """
    if by != "player" and seat.kind == SeatKind.PLAYER:
        table.update_seat(seat, bot_moves=seat.bot_moves + 1)
    if by == "player" and seat.timeouts_in_a_row:
        table.update_seat(seat, timeouts_in_a_row=0)
    elif by == "clock":
        if clock := table.clocks.get(seat.number):
            if clock.timed_out:  # One deadline is one timeout, however many hands were waiting.
                return
            clock.timed_out = True
        table.update_seat(
            seat, timeouts=seat.timeouts + 1, timeouts_in_a_row=seat.timeouts_in_a_row + 1
        )
        if seat.timeouts_in_a_row >= TIMEOUTS_BEFORE_STAND_IN and table.match.is_live:
            stand_in(table, seat, Away.TIMEOUT, Actor.CLOCK)


def absent_seats(table: Table) -> set[int]:
    """Seats whose result is a bot's, and so earns nothing. Returning for the end is not enough."""
    return {
        seat.number
        for seat in table.seats
        if seat.away or seat.bot_moves > LARGEST_SHARE_FOR_A_BOT * table.state.answered[seat.number]
    }


def stand_in(table: Table, seat: Seat, away: Away, actor: Actor) -> None:
    table.change_seat(seat, actor, away.value, away=away)
    if away != Away.LEFT:
        table.tell(seat, NotificationType.STOOD_IN, away=away.value)


def take_back(table: Table, seat: Seat) -> None:
    table.change_seat(seat, Actor.PLAYER, "returned", away="", timeouts_in_a_row=0)
