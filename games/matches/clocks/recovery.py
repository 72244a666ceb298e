"""Trying again the matches that were set aside."""

from django.utils import timezone

from games.engine.events import DeadlineChanged
from games.matches import timers
from games.matches.changes import change_each
from games.matches.clocks import availability
from games.matches.hooks import on_repair
from games.matches.log.reader import packed_moves
from games.matches.models import Actor, Damage, Match
from games.matches.table import Table


def retry_damaged_matches() -> None:
    change_each(Match.objects.filter(damage__retry_at__lte=timezone.now()), _recover, wait=False)


def _recover(table: Table) -> None:
    """Apply what the match missed while it was set aside. If nothing fails, it is sound again."""
    packed_moves(table.match.pk)  # It raises if a pack is still corrupt.
    on_repair(table)
    for seat in table.seats:
        table.view(seat.number)  # It raises if the match still cannot be shown.
        if seat.player is not None:
            availability.follow_availability(table, seat.player)
    found = Damage.objects.filter(match=table.match).first()
    if found is None or table.bot_seats_due:
        return  # It may have been a bot's move that failed, so that has to succeed first.
    if table.match.is_live and table.clocks and table.match.turn_seconds:  # The hook may end it.
        lost = (table.now - found.found_at).total_seconds()
        timers.extend_clocks(table, min(int(lost), table.match.turn_seconds))
        table.log(Actor.SYSTEM, DeadlineChanged("outage"))
    found.delete()
