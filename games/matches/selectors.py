"""Finding matches and seats, and who may see them."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db.models import F, Prefetch, Q, QuerySet, prefetch_related_objects

from config.core.errors import Errors
from config.core.rows import Lookup
from games.engine.hand import HandState
from games.matches import damage
from games.matches.hooks import billing_columns, given_places
from games.matches.models import LIVE_STATUSES, Away, FormerSeat, Match, Seat, SeatKind, Visibility
from games.matches.table import Billing, DamagedMatch, Table
from players.models import Player

# The `until_seq` of a `FormerSeat` that was never handed over: its player merged its guest.
MERGED_GUESTS_SEAT = 0

_Shown = TypeVar("_Shown")
_MATCH = Lookup(Match.objects.filter(pk=""))
_LOCKED_MATCH = Lookup(Match.objects.select_for_update().filter(pk=""))
_LOCKED_AT_ONCE = Lookup(Match.objects.select_for_update(nowait=True).filter(pk=""))
_SEATS = Lookup(Seat.objects.filter(match=""), related="player")


def load_table(match_id: str, *, lock: bool = False, wait: bool = True) -> Table:
    lookup = _MATCH if not lock else _LOCKED_MATCH if wait else _LOCKED_AT_ONCE
    if not (found := lookup(match_id)):
        raise Errors.not_found("match")
    is_billed = bool(found[0].tournament_id)
    try:
        table = Table(found[0], (_billed_seats() if is_billed else _SEATS)(match_id))
    except DamagedMatch as error:
        # Under a lock this would be rolled back, so `lock_table` does it after the transaction.
        if not lock:
            damage.set_aside(match_id, error)
        raise
    # A feed reads these where it can make no query. An ordinary match has none.
    if offered := [seat for seat in table.seats if seat.substitute_id]:
        prefetch_related_objects(offered, "substitute")
    if table.has_substitutes:
        table.former_players = frozenset(table.match.former_seats.values_list("player", flat=True))
    table.tournament_places = tournament_places([table.match]).get(match_id)
    table.billing = _billing_of(table.seats[0]) if is_billed else None
    return table


@cache
def _billed_seats() -> Lookup[Seat]:
    """The billing comes with the seats, so that a move in a tournament takes no further query."""
    return Lookup(Seat.objects.filter(match="").annotate(**billing_columns()), related="player")


def _billing_of(seat: Seat) -> Billing:
    found = vars(seat)
    return Billing(found["name"], found["round"], found["organiser_id"])


def tournament_billings(matches: Iterable[Match]) -> dict[str, Billing]:
    """For those that are part of a tournament. Any other takes no query."""
    entered = [match.pk for match in matches if match.tournament_id]
    if not entered:
        return {}
    seats = Seat.objects.filter(match__in=entered, number=0).annotate(**billing_columns())
    return {seat.match_id: _billing_of(seat) for seat in seats}


def tournament_places(matches: Iterable[Match]) -> dict[str, list[int | None]]:
    """For those that are Swiss tables and have ended. Any other takes no query."""
    ended = [match.pk for match in matches if match.is_swiss_table and not match.is_live]
    return given_places(ended) if ended else {}


def lock_matches(matches: QuerySet[Match]) -> list[str]:
    """Their ids. The older is locked first, as a match always is before its rematch."""
    locked = matches.select_for_update().order_by("created_at", "pk")
    return list(locked.values_list("pk", flat=True))


def sound_table(match_id: str) -> Table | None:
    """None if the match is damaged."""
    try:
        return load_table(match_id)
    except DamagedMatch:
        return None


def table_for(player: Player, match_id: str) -> Table:
    """A match that this player may see."""
    table = load_table(match_id)
    require_visible(table, player)
    return table


def require_visible(table: Table, player: Player) -> None:
    """A substitute who has yet to sit, and whoever one replaced, see it as spectators."""
    if not (
        table.match.visibility == Visibility.PUBLIC
        or table.seat_of(player)
        or table.invitation_of(player)
        or player.pk in table.former_players
    ):
        raise Errors.not_found("match")


def require_seat(table: Table, player: Player) -> Seat:
    """The seat that a player has taken. A stranger gets 404, and a spectator 403."""
    require_visible(table, player)
    seat = table.seat_of(player)
    if seat is None or seat.kind != SeatKind.PLAYER:
        raise Errors.not_seated()
    return seat


def require_playing(table: Table, player: Player) -> Seat:
    """The seat of a player who makes their own moves, in an active match."""
    seat = require_seat(table, player)
    if not table.is_active:
        raise Errors.match_not_active(status=table.match.status)
    if seat.away:
        raise Errors.seat_away("timed_out" if seat.away == Away.TIMEOUT else "for_good")
    return seat


def require_host(table: Table, player: Player) -> None:
    require_visible(table, player)
    seat = table.seat_of(player)
    if seat is None or seat.number != table.match.host_seat or seat.is_given_up:
        raise Errors.not_host()


def numbered_seat(table: Table, number: int) -> Seat:
    if number >= len(table.seats):
        raise Errors.not_found("seat", last=len(table.seats) - 1)
    return table.seats[number]


def require_live(table: Table) -> None:
    if not table.match.is_live:
        raise Errors.match_not_active(status=table.match.status)


def require_hand(table: Table, number: int) -> HandState:
    """A hand of the latest set."""
    if (hand := table.state.find_hand(number)) is None:
        raise Errors.not_found("open_hand", hand=number)
    return hand


def matches_of(
    player: Player,
    statuses: Sequence[str] = (),
    your_turn: bool | None = None,
    having: Sequence[tuple[QuerySet[Any], bool]] = (),
) -> QuerySet[Match]:
    """The matches in which a player has a seat or an invitation.

    `having` pairs some rows, such as seats, with whether a match must have one or must not. They
    are combined by INTERSECT and EXCEPT, which run each query once. With joins, PostgreSQL runs
    one again for every row of another whenever its statistics say that the tables are empty.
    """
    seats = Seat.objects.filter(Q(player=player) | Q(substitute=player))
    if your_turn is not None:
        having = [*having, (_with_to_move(seats).filter(to_move=1), your_turn)]
    ids = seats.order_by().values("match")
    for rows, wanted in having:
        ids = (ids.intersection if wanted else ids.difference)(rows.order_by().values("match"))
    matches = Match.objects.filter(pk__in=ids)
    return matches.filter(status__in=statuses) if statuses else matches


def matches_ever_of(player: Player) -> QuerySet[Match]:
    """With those in which a substitute has taken the player's seat."""
    ids = matches_of(player).values("pk").union(player.former_seats.values("match"))
    return Match.objects.filter(pk__in=ids)


def handovers(match: Match) -> QuerySet[FormerSeat]:
    """Each time that a seat went to a substitute, or back to whoever left it, in order."""
    return match.former_seats.exclude(until_seq=MERGED_GUESTS_SEAT).order_by("until_seq")


def seats_needing(player_id: str) -> QuerySet[Seat]:
    """Seats that wait for the player: to move, to accept or to return. No seat is two of these."""
    offered = Q(substitute=player_id)
    seats = Seat.objects.filter(Q(player=player_id) | offered, match__status__in=LIVE_STATUSES)
    needed = Q(to_move=1) | Q(kind=SeatKind.INVITED) | Q(away=Away.TIMEOUT) | offered
    return _with_to_move(seats).filter(needed)


def _with_to_move(seats: QuerySet[Seat]) -> QuerySet[Any]:
    """`to_move` is the seat's bit of `Match.prompted`."""
    bit = F("match__prompted").bitrightshift(F("number")).bitand(1)  # type: ignore[arg-type]
    return seats.alias(to_move=bit)


def with_seats(matches: QuerySet[Match]) -> QuerySet[Match]:
    """For lists: each row can become a table with `listed_table`, at no further query."""
    seats = Seat.objects.select_related("player", "substitute")
    return matches.prefetch_related(Prefetch("seats", seats))


def listed_table(match: Match) -> Table:
    return Table(match, list(match.seats.all()))


def shown_unless_damaged(match: Match, show: Callable[[Table], _Shown]) -> _Shown | None:
    """None if showing the match fails, so that the rest of a list can still be shown."""
    shown = None
    with damage.setting_aside_on_failure(match.pk):
        shown = show(listed_table(match))
    forget_prefetched(match, "seats")
    return shown


def forget_prefetched(match: Match, rows: str) -> None:
    """They point back at it, so only a full garbage collection, which stops all, would free it."""
    match.refresh_from_db(fields=[rows])  # For prefetched rows, this makes no query.
