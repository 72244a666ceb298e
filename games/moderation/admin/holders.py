"""Who held each seat, and when. The log names only seats, and a substitute takes over another's."""

from games.matches.models import FormerSeat, Seat
from games.matches.selectors import handovers
from games.matches.table import Table


def seat_name(seat: Seat) -> str:
    if seat.player:
        return seat.player.display_name
    return f"{seat.bot.capitalize()} bot {seat.number}" if seat.bot else "Open seat"


class Holders:
    def __init__(self, table: Table) -> None:
        self._seats = table.seats
        former = handovers(table.match).select_related("player")
        self._former = list(former) if table.has_substitutes else []

    def former(self, seat: int) -> list[FormerSeat]:
        """The earliest first."""
        return [each for each in self._former if each.number == seat]

    def name(self, seat: int, seq: int) -> str:
        """Of whoever held the seat at this event."""
        then = next((each for each in self.former(seat) if seq <= each.until_seq), None)
        return then.player.display_name if then else seat_name(self._seats[seat])
