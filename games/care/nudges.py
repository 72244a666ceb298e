"""Reminding the people who keep a table waiting."""

from collections.abc import Collection
from datetime import datetime, timedelta

from config.core.errors import Errors
from games.matches.changes import lock_table
from games.matches.models import Seat
from games.matches.news import turn_details
from games.matches.selectors import require_playing
from games.matches.table import Table
from players.availability.locks import acting
from players.availability.services import require_not_muted
from players.blocks.selectors import kept_apart_among
from players.models import Player
from players.notifications.inbox import lock_inboxes, notify
from players.notifications.models import Notification, NotificationType

PATIENCE = timedelta(hours=1)
PEACE = timedelta(days=1)  # from every table, so that sharing many is no way to pester someone


def nudge(match_id: str, asker: Player) -> list[int]:
    """The seats that were nudged. If there is none, it refuses and says why."""
    with acting(asker), lock_table(match_id) as table:
        own = require_playing(table, asker)
        require_not_muted(asker)
        late = {str(seat.player_id): seat for seat in _late_seats(table, own)}
        spared = kept_apart_among(asker.pk, late) | _nudged_lately(late.keys(), table.now)
        nudged = [seat for player_id, seat in late.items() if player_id not in spared]
        if not nudged:  # One sentence for both causes, so that it gives no block away.
            raise Errors.nobody_to_nudge("spared")
        for seat in nudged:
            details = turn_details(table, seat.number) | {"other_player": asker.pk}
            table.tell(seat, NotificationType.REMINDER, nudged_by=own.number, **details)
        notify(table.notices)
    return sorted(seat.number for seat in nudged)


def _late_seats(table: Table, own: Seat) -> list[Seat]:
    awaited = [table.seats[number] for number in table.prompts if number != own.number]
    people = [seat for seat in awaited if seat.player and not seat.player.automated]
    if not people:
        raise Errors.nobody_to_nudge("nobody")
    # No vacation stops a tournament's clock.
    at_home = [seat for seat in people if table.match.tournament_id or not seat.vacation_end]
    if not at_home:
        raise Errors.nobody_to_nudge("vacation")
    late = [
        seat
        for seat in at_home
        if (since := table.waiting_since(seat.number))
        and (table.now - PATIENCE).timestamp() >= since
    ]
    if not late:
        raise Errors.nobody_to_nudge("too_soon")
    return late


def _nudged_lately(player_ids: Collection[str], now: datetime) -> set[str]:
    # The inboxes are locked first, so that of two tables that nudge at once only one gets through.
    lock_inboxes(player_ids)
    nudges = Notification.objects.filter(
        player__in=player_ids,
        type=NotificationType.REMINDER,
        at__gt=now - PEACE,
        details__has_key="nudged_by",
    )
    return set(nudges.values_list("player", flat=True))
