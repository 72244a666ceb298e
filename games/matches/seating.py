"""Who sits where, at a table that is already locked."""

import secrets
from collections.abc import Collection, Sequence
from typing import Any

from config.core.errors import Errors
from config.core.problems import Problem
from games.matches import caps
from games.matches.absences import stand_in
from games.matches.invite_codes import new_code
from games.matches.models import Actor, Away, Removal, Search, Seat, SeatKind, Status, Visibility
from games.matches.plans import new_plan
from games.matches.selectors import require_live
from games.matches.table import Table
from players.blocks.selectors import kept_apart_among
from players.models import Player
from players.notifications.models import NotificationType

_EMPTY: dict[str, Any] = {"player": None, "bot": "", "entropy": "", "search": "", "plan": {}}


def seat_refusal(
    player: Player, seats: Sequence[Seat], removed: Collection[str] = ()
) -> Problem | None:
    """Why a player may not sit with these seats. Every join and every invitation asks this."""
    if kept_apart_among(player.pk, (seat.player_id for seat in seats)):
        return Errors.blocked("table")
    if player.pk in removed:
        return Errors.removed_from_table("joining")
    if player.automated and any(seat.search == Search.PEOPLE for seat in seats):
        return Errors.people_only("to_a_program")
    return None


def removed_from(*match_ids: str) -> set[str]:
    return set(Removal.objects.filter(match__in=match_ids).values_list("player", flat=True))


def take_seat(table: Table, player: Player, entropy: str = "") -> None:
    """Seat a player where they are invited, or else in an open seat. It can be repeated."""
    seat = table.seat_of(player)
    if seat and seat.kind == SeatKind.PLAYER:
        return
    require_live(table)
    seat = seat or _open_seat(table)
    if refusal := seat_refusal(player, table.seats, removed_from(table.match.pk)):
        raise refusal
    caps.require_room_for_a_match(player)
    if seat.kind == SeatKind.OPEN:  # An invitation was counted as the host's change.
        caps.count_table_change(table, player)
    table.change_seat(
        seat,
        Actor.PLAYER,
        "joined",
        kind=SeatKind.PLAYER,
        player=player,
        entropy=entropy,
        plan=new_plan(table.match.play_forced),
    )


def unseat(table: Table, seat: Seat, away: Away, actor: Actor) -> None:
    """Take a player out of a live match for good: the seat is freed, or a bot stands in."""
    if table.match.status != Status.WAITING:
        if seat.is_kept or (away == Away.REMOVED and seat.away == Away.LEFT):
            stand_in(table, seat, away, actor)
    elif seat.kind == SeatKind.INVITED and away == Away.LEFT:
        decline(table, seat, actor)
    else:
        host_waited, who = host_waits_for(table, seat), seat.player_id
        free_seat(table, seat, actor, away.value)
        if host_waited:
            tell_host(table, seat, who, reason="left")


def decline(table: Table, seat: Seat, actor: Actor, reason: str | None = None) -> None:
    who = seat.player_id
    free_seat(table, seat, actor, "declined")
    why = {"decline_reason": reason} if reason else {}
    tell_host(table, seat, who, reason="declined", **why)


def fill_seat(table: Table, seat: Seat, actor: Actor, occupant: Player | str) -> None:
    """Give a vacant seat to a bot of this level, or keep it for this player."""
    if seat.kind == SeatKind.INVITED:
        table.tell(seat, NotificationType.MATCH_STOPPED, reason="seat_filled")
    if isinstance(occupant, Player):
        table.match.removals.filter(player=occupant).delete()
        table.change_seat(seat, actor, "filled", kind=SeatKind.INVITED, player=occupant)
        table.tell(seat, NotificationType.INVITED)
    else:
        table.change_seat(seat, actor, "filled", kind=SeatKind.BOT, **(_EMPTY | {"bot": occupant}))


def free_seat(table: Table, seat: Seat, actor: Actor, reason: str) -> None:
    """Empty a seat. A player who is removed is also told, and kept from joining again."""
    if reason == Away.REMOVED and seat.player:
        table.match.removals.create(player=seat.player)
        table.tell(seat, NotificationType.MATCH_STOPPED, reason="seat_freed")
        change_invite_code(table)
    empty_seat(table, seat, actor, reason)


def change_invite_code(table: Table) -> None:
    """Replace the code, so that a removed player cannot use it to come back as a new guest."""
    if table.match.invite_code:
        table.match.invite_code = new_code()


def fill_with_bots(table: Table, level: str, actor: Actor) -> None:
    for seat in table.seats:
        if seat.is_vacant:
            fill_seat(table, seat, actor, level)


def empty_seat(table: Table, seat: Seat, actor: Actor, reason: str) -> None:
    """If it was the host's, the player in the lowest seat becomes the host."""
    table.change_seat(seat, actor, reason, kind=SeatKind.OPEN, **_EMPTY)
    if table.match.host_seat == seat.number:
        seated = (other.number for other in table.seats if other.kind == SeatKind.PLAYER)
        table.match.host_seat = next(seated, None)


def host_waits_for(table: Table, seat: Seat) -> bool:
    """Whether the host is told if this player leaves. At a public table the lobby finds another."""
    return seat.kind == SeatKind.INVITED or table.match.visibility == Visibility.PRIVATE


def tell_host(table: Table, opened: Seat, who: str | None, **details: Any) -> None:
    if (host := table.match.host_seat) is not None:
        details |= {"open_seat": opened.number, "other_player": who}
        table.tell(table.seats[host], NotificationType.MATCH_STOPPED, **details)


def _open_seat(table: Table) -> Seat:
    open_seats = [seat for seat in table.seats if seat.kind == SeatKind.OPEN]
    if not open_seats:
        raise Errors.match_full()
    # At a rated table, friends must not be able to choose who passes to whom.
    return secrets.choice(open_seats) if table.match.rated else open_seats[0]
