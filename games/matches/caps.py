"""How many matches a player may have under way, and how much they may add to a log.

Only what can be repeated without end is counted. Moving, returning, leaving, starting and removing
a player are never refused, and nobody can use up another's count.
"""

from django.db.models import QuerySet

from config.core.caps import Cap
from games.matches.models import LIVE_STATUSES, Away, ChangeCount, Seat, SeatKind
from games.matches.table import Table
from players.models import Player

UNFINISHED_MATCHES = Cap("unfinished_matches", 2000)
TABLE_CHANGES = Cap("table_changes", 200)  # by one player, in one match


def require_room_for_a_match(player: Player) -> None:
    """For a locked player. A tournament does not ask, as its round would have to wait."""
    UNFINISHED_MATCHES.require_room(_seats_in_use(player))


def require_room_to_merge(guest: Player, account: Player) -> None:
    UNFINISHED_MATCHES.require_room_to_merge(_seats_in_use(account), _seats_in_use(guest))


def count_table_change(table: Table, player: Player) -> None:
    count_change(TABLE_CHANGES, table.match.pk, player)


def forget_table_changes(table: Table) -> None:
    forget_changes(table.match.pk)


def count_change(cap: Cap, subject_id: str, player: Player) -> None:
    """Count one change to a locked match or tournament, or refuse it."""
    whose = {"subject_id": subject_id, "player_id": player.pk}
    made = ChangeCount.objects.filter(**whose).first() or ChangeCount(**whose)
    cap.require_room(made.count)
    made.count += 1
    made.save()


def forget_changes(subject_id: str) -> None:
    ChangeCount.objects.filter(subject_id=subject_id).delete()


def _seats_in_use(player: Player) -> QuerySet[Seat]:
    """Without invitations, which other people make."""
    recent = player.seats.filter(is_past=False)  # Its index leaves out a long history.
    return recent.filter(
        kind=SeatKind.PLAYER, away__in=("", Away.TIMEOUT), match__status__in=LIVE_STATUSES
    )
