from django.db.models import Exists, OuterRef, Q, QuerySet

from config.core.errors import Errors
from games.matches.invite_codes import read_code
from games.matches.models import Match, Search, Seat, SeatKind, Status, Visibility
from games.matches.selectors import load_table
from games.matches.table import Table
from players.blocks.selectors import kept_apart
from players.models import Player


def match_id_for_code(typed: str) -> str:
    matches = Match.objects.exclude(invite_code="").filter(invite_code=read_code(typed))
    match_id = matches.values_list("pk", flat=True).first()
    if match_id is None:
        raise Errors.not_found("invite")
    return match_id


def table_of_code(typed: str, player: Player | None) -> Table:
    """Once no seat is open, an invite code is unknown to all who have no place at its table."""
    table = load_table(match_id_for_code(typed))
    has_room = any(seat.kind == SeatKind.OPEN for seat in table.seats)
    if not (has_place(table, player) or (table.match.status == Status.WAITING and has_room)):
        raise Errors.not_found("invite")
    return table


def has_place(table: Table, player: Player | None) -> bool:
    """Whether they have a seat, or are invited to one, also as a substitute."""
    return bool(player and (table.seat_of(player) or table.invitation_of(player)))


def open_tables(player: Player) -> QuerySet[Match]:
    """Public tables with an open seat, less those where `seat_refusal` would refuse this player."""
    seats = Seat.objects.filter(match=OuterRef("pk"))
    apart = Q(kept_apart(player.pk, "player"))
    if player.automated:
        apart |= Q(search=Search.PEOPLE)
    return Match.objects.filter(
        Exists(seats.filter(kind=SeatKind.OPEN)),
        ~Exists(seats.filter(apart)),
        ~Exists(player.removals.filter(match=OuterRef("pk"))),
        status=Status.WAITING,
        visibility=Visibility.PUBLIC,
    )
