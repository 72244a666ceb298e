"""Names, series and substitutes: their part in an annulment, an export, a deletion and a merge."""

import heapq
from contextlib import suppress
from datetime import datetime

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from config.core.errors import Errors
from config.core.keysets import in_batches
from games.care.answers import NamesExport
from games.matches import series
from games.matches.log.export import BATCH
from games.matches.models import LIVE_STATUSES, Away, FormerSeat, Match, SeatKind, Status
from games.matches.selectors import (
    MERGED_GUESTS_SEAT,
    load_table,
    lock_matches,
    matches_ever_of,
    matches_of,
)
from games.matches.table import DamagedMatch, Table
from players.models import Player


def recount_series(table: Table) -> None:
    """Take an annulled match out of its rematches' series. They are locked the older first."""
    if table.match.status != Status.ANNULLED:
        return
    due = _rematches(table)
    for _ in range(series.MOST_FOLLOWED):
        if not due:
            return
        match_id, earlier = heapq.heappop(due)[1:]
        Match.objects.filter(pk=match_id).update(earlier=earlier, revised_at=table.now)
        with suppress(DamagedMatch):
            for later in _rematches(load_table(match_id)):
                heapq.heappush(due, later)


def _rematches(table: Table) -> list[tuple[datetime, str, series.Tally | None]]:
    tally = series.tally_after(table)
    opened = Match.objects.filter(previous=table.match).order_by("created_at", "pk")
    first = opened.values_list("created_at", "pk")[: series.MOST_FOLLOWED]
    return [(created_at, match_id, tally) for created_at, match_id in first]


def export_names(player: Player) -> NamesExport:
    named = in_batches(player.named_matches.all(), "created_at", size=BATCH)
    former = in_batches(player.former_match_names.all(), "until", size=BATCH)
    return {
        "match_names": ({"match": match.pk, "name": match.name} for match in named),
        "former_match_names": ({"match": each.match_id, "name": each.name} for each in former),
    }


def current_title(match_id: str) -> str | None:
    return Match.objects.filter(pk=match_id).values_list("name", flat=True).first() or None


def erase_names(player: Player) -> None:
    lock_matches(player.named_matches.all())
    player.named_matches.update(name="", named_by=None, revised_at=timezone.now())
    player.former_match_names.all().delete()


def merge_tables(guest: Player, account: Player) -> None:
    """It comes before the seats are merged, and locks all the matches that either step changes."""
    played = matches_ever_of(guest)
    changed = played.filter(Q(status__in=LIVE_STATUSES) | Q(earlier__isnull=False))
    lock_matches(
        Match.objects.filter(pk__in=changed.values("pk").union(guest.named_matches.values("pk")))
    )
    _require_one_seat(guest, account)
    guest.named_matches.update(named_by=account)
    guest.former_match_names.update(author=account)
    played.filter(earlier__isnull=False).update(earlier=series.merged(guest.pk, account.pk))
    guest.former_seats.update(player=account)
    _note_seats_seen(guest, account)
    guest.offered_seats.exclude(match__in=matches_of(account)).update(substitute=account)


def _note_seats_seen(guest: Player, account: Player) -> None:
    """Where both sat, the guest's seat stays the guest's, but the account has seen its cards."""
    seated = account.seats.filter(match__status__in=LIVE_STATUSES).values("match")
    shared = guest.seats.filter(match__in=seated).exclude(away="")
    FormerSeat.objects.bulk_create(
        FormerSeat(
            match_id=seat.match_id,
            number=seat.number,
            player=account,
            away=seat.away,
            until_seq=MERGED_GUESTS_SEAT,
            until=timezone.now(),
        )
        for seat in shared
    )


def _require_one_seat(guest: Player, account: Player) -> None:
    """A merge must not seat, as a substitute or beside one, someone who has held another seat.

    Nor may it give a seat back to someone whom a moderator removed from it.
    """
    substituted = account.seats.filter(held_after_seq__gt=0)
    elsewhere = Q(match=OuterRef("match")) & ~Q(number=OuterRef("number"))
    for seats, other in ((guest.seats.all(), account), (substituted, guest)):
        kept = seats.filter(match__status__in=LIVE_STATUSES, kind=SeatKind.PLAYER).exclude(
            away__in=[Away.LEFT, Away.REMOVED]
        )
        is_beside = Q(Exists(other.seats.filter(elsewhere)), held_after_seq__gt=0)
        if kept.filter(is_beside | Q(Exists(other.former_seats.filter(elsewhere)))).exists():
            raise Errors.shared_match("substitute")
        removals = other.former_seats.filter(away=Away.REMOVED)
        if kept.filter(match__in=removals.values("match")).exists():
            raise Errors.shared_match("removed")
