"""Replacing the rows of matches that have ended, or long been idle, with packs."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from operator import attrgetter

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from config.core.keysets import in_batches
from games.matches.formats import UNREADABLE
from games.matches.log.packs import dump_pack, load_pack
from games.matches.models import LIVE_STATUSES, Damage, Match, Move, Pack, Seat

# More than a usual match has. It bounds the time under the lock, and the cost of reading one event.
MOVES_IN_A_PACK = 1000
PACKS_IN_A_RUN = 50
RETRY_DAMAGED_AFTER = timedelta(days=1)

logger = logging.getLogger(__name__)
_contents = attrgetter("match_id", "first_seq", "last_seq", "actor", "seat", "turn", "at", "events")


class _Damaged(Exception):
    """Its rows are kept, since they are easier to repair."""


@dataclass
class Packed:
    """What was done with one match."""

    match_id: str
    moves: int = 0
    size: int = 0
    is_damaged: bool = False
    is_finished: bool = False


def pack_due() -> None:
    """One batch, with at most one pack for each match. A longer log stays due."""
    now = timezone.now()
    for match in _slim(Match.objects.filter(pack_at__lte=now).order_by("pack_at"))[:PACKS_IN_A_RUN]:
        if match.packable_at > now:  # It has moved since `pack_at` was set.
            _put_off(match, match.packable_at)
            continue
        try:
            _pack_oldest_rows(match)
        except _Damaged:
            _put_off(match, now + RETRY_DAMAGED_AFTER)


def pack_all(idle_for: timedelta) -> Iterator[Packed]:
    """Every match that has ended, or has been idle for so long."""
    still = ~Q(status__in=LIVE_STATUSES) | Q(moved_at__lte=timezone.now() - idle_for)
    with_rows = Match.objects.filter(still, pack_at__isnull=False, seq__gt=0)
    for match in in_batches(_slim(with_rows), "created_at"):
        done = Packed(match.pk)
        try:
            while not done.is_finished and (stored := _pack_oldest_rows(match)):
                pack, moves = stored
                done.moves, done.size = done.moves + moves, done.size + len(pack.data)
                done.is_finished = pack.last_seq >= match.seq
        except _Damaged:
            done.is_damaged = True
        yield done


def _slim(matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.only("created_at", "moved_at", "seq", "status")


def _pack_oldest_rows(match: Match) -> tuple[Pack, int] | None:
    """The new pack and its number of moves. None if someone else has the match, or packed it."""
    if not match.is_live:  # Here, as every match comes by once it has ended, and no move waits.
        Seat.objects.filter(match=match, is_past=False).update(is_past=True)
    # Rows never change, so the slow work needs no lock.
    rows = list(Move.objects.filter(match=match).order_by("first_seq")[:MOVES_IN_A_PACK])
    if Damage.objects.filter(pk=match.pk).exists():
        raise _Damaged
    if not rows:
        _put_off(match, None)
        return None
    try:
        if len(rows) < MOVES_IN_A_PACK and rows[-1].last_seq < match.seq:
            raise ValueError("The end of the log is missing.")
        pack = dump_pack(rows)
        if list(map(_contents, load_pack(pack))) != list(map(_contents, rows)):
            raise ValueError("The pack differs from the rows.")
        return (pack, len(rows)) if _replace_rows(pack, len(rows)) else None
    except UNREADABLE as error:
        logger.exception("Match %s cannot be packed. Run check_log on it.", match.pk)
        raise _Damaged from error


@transaction.atomic
def _replace_rows(pack: Pack, count: int) -> bool:
    match = _lock_unless_busy(Match.objects.filter(pk=pack.match_id))
    # The usual manager refuses to delete from the log.
    rows = Move._base_manager.filter(match=pack.match_id, first_seq__lte=pack.last_seq)
    if match is None or not rows.filter(first_seq=pack.first_seq).exists():
        return False
    earlier = Pack.objects.filter(match=match).aggregate(until=Max("last_seq", default=0))
    if pack.first_seq != earlier["until"] + 1:
        raise ValueError("The rows do not begin where the packs end.")
    pack.save()
    if bytes(Pack.objects.values_list("data", flat=True).get(pk=pack.pk)) != pack.data:
        raise ValueError("The stored pack differs from the one that was checked.")
    if rows.delete()[0] != count:
        raise ValueError("The rows differ from those that were packed.")
    if match.is_live:
        for seat, turn in pack.last_turns.items():
            Seat.objects.filter(match=match, number=seat).update(packed_turn=turn)
    if pack.last_seq == match.seq:
        Match.objects.filter(pk=match.pk).update(pack_at=None)
    return True


@transaction.atomic
def _put_off(match: Match, until: datetime | None) -> None:
    """Unless it has changed since it was read."""
    unchanged = Match.objects.filter(pk=match.pk, seq=match.seq)
    if _lock_unless_busy(unchanged):
        unchanged.update(pack_at=until)


def _lock_unless_busy(match: QuerySet[Match]) -> Match | None:
    return _slim(match).select_for_update(skip_locked=True).first()
