"""Parting players before they play, when a block or a merge comes after a seat or invitation."""

from django.db.models import QuerySet

from games.lobby.substitutes import withdraw_unwelcome
from games.matches.changes import change_each
from games.matches.models import Actor, Away, Match, Seat, SeatKind, Status
from games.matches.seating import (
    change_invite_code,
    empty_seat,
    host_waits_for,
    removed_from,
    tell_host,
)
from games.matches.selectors import matches_of
from games.matches.table import Table
from players.blocks.selectors import blocks_among
from players.models import Player
from players.notifications.models import NotificationType


def part_at_waiting_tables(blocker: Player, blocked: Player) -> None:
    waiting = matches_of(blocker, [Status.WAITING]) & matches_of(blocked, [Status.WAITING])
    change_each(waiting, lambda _: None)  # Any change runs `free_unwelcome_seats`.


def part_from_substitutes(blocker: Player, blocked: Player) -> None:
    change_each(_inviting_substitutes(blocker) & matches_of(blocked), withdraw_unwelcome)


def check_substitutes(player_id: str) -> None:
    """A merge can bring a player a guest's blocks, and a seat that the guest held."""
    change_each(_inviting_substitutes(Player(pk=player_id)), withdraw_unwelcome)


def _inviting_substitutes(player: Player) -> QuerySet[Match]:
    offered = Seat.objects.filter(substitute__isnull=False)
    return matches_of(player, having=[(offered, True)])


def free_unwelcome_seats(table: Table) -> None:
    """Apply any block, or any removal brought by a merge, that is newer than the seats.

    This runs at every change to a waiting table, so no start can come between a block and its
    effect. A tournament parts its players itself, since its tables cannot wait for others.
    """
    seats = {seat.player_id: seat for seat in table.seats if seat.player_id}
    if len(seats) < 2 or table.match.tournament_id:
        return
    for player_id in sorted(removed_from(table.match.pk) & seats.keys()):
        _turn_out(table, seats.pop(player_id), Away.REMOVED.value)
    for blocker, blocked in blocks_among(seats.keys()):
        if seats[blocker].player_id and seats[blocked].player_id:
            _part(table, seats[blocker], seats[blocked])


def _part(table: Table, blocker: Seat, blocked: Seat) -> None:
    """Free the blocker's seat, so that nobody can use a block to remove someone else.

    If the blocker is the host, who may remove players anyway, the other seat is freed. To everyone
    else it looks like an ordinary removal, refusal or departure.
    """
    host = table.match.host_seat
    # A quick match's host only searched first, so they may remove only those whom they invited.
    if blocker.number == host and (blocked.kind == SeatKind.INVITED or not table.match.quick):
        _turn_out(table, blocked, Away.REMOVED.value)
        change_invite_code(table)
        return
    reason = "declined" if blocker.kind == SeatKind.INVITED else Away.LEFT.value
    host_hears = host_waits_for(table, blocker) and blocked.number != host
    who = blocker.player_id
    _turn_out(table, blocker, reason)
    if host_hears:
        tell_host(table, blocker, who, reason=reason)


def _turn_out(table: Table, seat: Seat, reason: str) -> None:
    table.tell(seat, NotificationType.MATCH_STOPPED, reason="seat_freed")
    empty_seat(table, seat, Actor.PLAYER, reason)
