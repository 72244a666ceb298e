"""Carrying a suspension, a vacation or a deletion into a player's matches, one at a time."""

from django.db.models import F

from config.core.feeds.wakeups import announce
from games.engine.events import DeadlineChanged
from games.matches import timers
from games.matches.changes import change_each
from games.matches.models import LIVE_STATUSES, Actor, Away, Seat
from games.matches.seating import unseat
from games.matches.selectors import matches_of
from games.matches.table import Table
from players.hooks import on_availability_change
from players.models import Player
from players.public.edits import PLAYERS

VISITS_IN_A_REQUEST = 50
MOST_VACATION_EVENTS = 4  # for one clock. Later changes move its deadline with no event.


def visit_urgent_matches(player_id: str) -> None:
    """Those that are due first. If the player has more, `catch_up` visits them within seconds."""
    _visit_matches(player_id, VISITS_IN_A_REQUEST)


def _visit_matches(player_id: str, most: int | None = None) -> None:
    """Update their live matches. If none was left out or locked, mark the change as done."""
    player = Player.objects.get(pk=player_id)
    live = matches_of(player, LIVE_STATUSES).order_by(F("due_at").asc(nulls_last=True))
    is_whole = most is None or live.count() <= most
    if not is_whole:
        live = live.filter(pk__in=list(live.values_list("pk", flat=True)[:most]))
    reached = change_each(live, lambda table: follow_availability(table, player))
    announce({PLAYERS.channel(player_id): 1})  # For feeds whose deadline moved with no event.
    if not (is_whole and reached):
        return
    done = Player.objects.filter(
        pk=player_id, availability_changed_at=player.availability_changed_at
    )
    done.update(availability_changed_at=None)


def catch_up() -> None:
    """Finish the visits that a request left, or that a crash or a held lock cut short."""
    unfinished = Player.objects.filter(availability_changed_at__isnull=False)
    oldest_first = unfinished.order_by("availability_changed_at")
    for player_id in list(oldest_first.values_list("pk", flat=True)):
        on_availability_change(player_id)
        if unfinished.filter(pk=player_id).exists():
            _visit_matches(player_id)


def follow_availability(table: Table, player: Player) -> None:
    seat = table.seat_of(player)
    if seat is None or seat.player is None or not table.match.is_live:
        return
    if seat.player.deleted_at:
        unseat(table, seat, Away.LEFT, Actor.PLAYER)
    elif seat.player.is_suspended:
        unseat(table, seat, Away.REMOVED, Actor.MODERATOR)
    elif timers.has_vacations(table.match):
        _follow_vacation(table, seat)


def _follow_vacation(table: Table, seat: Seat) -> None:
    table.match.revised_at = table.now  # The seat shows it, whether or not an event does.
    if clock := table.clocks.get(seat.number):
        deadline = clock.deadline
        timers.run_clocks(table)
        if clock.deadline != deadline and clock.vacation_events < MOST_VACATION_EVENTS:
            clock.vacation_events += 1
            table.log(Actor.PLAYER, DeadlineChanged("vacation"))
