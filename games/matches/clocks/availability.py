"""Carrying a suspension, a vacation or a deletion into a player's matches, one at a time."""

from games.engine.events import DeadlineChanged
from games.matches import timers
from games.matches.changes import change_each
from games.matches.models import LIVE_STATUSES, Actor, Away
from games.matches.seating import unseat
from games.matches.selectors import matches_of
from games.matches.table import Table
from players.hooks import on_availability_change
from players.models import Player


def visit_matches(player_id: str) -> None:
    """Update each of their live matches. If none was locked, mark the change as done."""
    player = Player.objects.get(pk=player_id)
    live = matches_of(player, LIVE_STATUSES)
    if not change_each(live, lambda table: follow_availability(table, player)):
        return
    done = Player.objects.filter(
        pk=player_id, availability_changed_at=player.availability_changed_at
    )
    done.update(availability_changed_at=None)


def catch_up() -> None:
    """Finish the visits that a crash or a held lock cut short."""
    unfinished = Player.objects.filter(availability_changed_at__isnull=False)
    for player_id in list(unfinished.values_list("pk", flat=True)):
        on_availability_change(player_id)


def follow_availability(table: Table, player: Player) -> None:
    seat = table.seat_of(player)
    if seat is None or seat.player is None or not table.match.is_live:
        return
    if seat.player.deleted_at:
        unseat(table, seat, Away.LEFT, Actor.PLAYER)
    elif seat.player.is_suspended:
        unseat(table, seat, Away.REMOVED, Actor.MODERATOR)
    elif clock := table.clocks.get(seat.number):
        deadline = clock.deadline
        timers.run_clocks(table)
        if clock.deadline != deadline:
            table.log(Actor.PLAYER, DeadlineChanged("vacation"))
