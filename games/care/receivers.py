"""Names, series and substitutes: their part in an annulment, an export, a deletion and a merge."""

import heapq
from contextlib import suppress
from datetime import datetime

from django.db.models import Q
from django.utils import timezone

from config.core.errors import Errors
from config.core.keysets import in_batches
from games.care.answers import NamesExport
from games.matches import series
from games.matches.log.export import BATCH
from games.matches.models import LIVE_STATUSES, FormerSeat, Match, Seat, Status
from games.matches.selectors import load_table, lock_matches, matches_ever_of, matches_of
from games.matches.table import DamagedMatch, Table
from players.models import Player


def recount_series(table: Table) -> None:
    """Take an annulled match out of its rematches' series. They are locked the older first."""
    if table.match.status != Status.ANNULLED:
        return
    due = _rematches(table)
    while due:
        _, match_id, earlier = heapq.heappop(due)
        Match.objects.filter(pk=match_id).update(earlier=earlier)
        with suppress(DamagedMatch):
            for later in _rematches(load_table(match_id)):
                heapq.heappush(due, later)


def _rematches(table: Table) -> list[tuple[datetime, str, series.Tally | None]]:
    tally = series.tally_after(table)
    opened = Match.objects.filter(previous=table.match).values_list("created_at", "pk")
    return sorted((created_at, match_id, tally) for created_at, match_id in opened)


def export_names(player: Player) -> NamesExport:
    named = in_batches(player.named_matches.all(), "created_at", size=BATCH)
    return {"match_names": ({"match": match.pk, "name": match.name} for match in named)}


def erase_names(player: Player) -> None:
    if named := lock_matches(player.named_matches.all()):
        Match.objects.filter(pk__in=named).update(name="", named_by=None)


def merge_tables(guest: Player, account: Player) -> None:
    """It comes before the seats are merged, and locks all the matches that either step changes."""
    played = matches_ever_of(guest)
    changed = played.filter(Q(status__in=LIVE_STATUSES) | Q(earlier__isnull=False))
    lock_matches(
        Match.objects.filter(pk__in=changed.values("pk").union(guest.named_matches.values("pk")))
    )
    _require_one_seat(guest, account)
    guest.named_matches.update(named_by=account)
    for match_id, tally in played.filter(earlier__isnull=False).values_list("pk", "earlier"):
        assert tally is not None
        Match.objects.filter(pk=match_id).update(earlier=series.merged(tally, guest.pk, account.pk))
    guest.former_seats.update(player=account)
    # These stay the guest's, but the account has seen their cards.
    seated = account.seats.filter(match__status__in=LIVE_STATUSES).values("match")
    shared = guest.seats.filter(match__in=seated).exclude(away="")
    FormerSeat.objects.bulk_create(
        FormerSeat(
            match_id=seat.match_id,
            number=seat.number,
            player=account,
            away=seat.away,
            until=timezone.now(),
        )
        for seat in shared
    )
    guest.offered_seats.exclude(match__in=matches_of(account)).update(substitute=account)


def _require_one_seat(guest: Player, account: Player) -> None:
    """A merge must not seat, as a substitute or beside one, someone who has held another seat."""
    substituted = account.seats.filter(held_after_seq__gt=0)
    for seats, other in ((guest.seats.all(), account), (substituted, guest)):
        for seat in seats.filter(match__status__in=LIVE_STATUSES):
            if seat.is_kept and _held_another(other, seat):
                raise Errors.shared_match("substitute")


def _held_another(player: Player, seat: Seat) -> bool:
    elsewhere = Q(match=seat.match_id) & ~Q(number=seat.number)
    if player.former_seats.filter(elsewhere).exists():
        return True
    return bool(seat.held_after_seq) and player.seats.filter(elsewhere).exists()
