"""Sharing the bots' time between players.

A player's tables get one thread between them, and one message in the queue. A task holds the
player's lease for a short slice of one table, then queues their table that has waited longest.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from config.core import leases, tasks
from games.matches.damage import not_set_aside
from games.matches.hooks import MOVE_BOTS
from games.matches.models import Match, Seat, SeatKind
from games.matches.table import Table
from games.matches.timers import BOT_PATIENCE


@contextmanager
def turn_at(table: Table) -> Iterator[str | None]:
    """The id of someone at the table whose share is free, held for the block. None if nobody's is.

    Any one of them will do, so sitting with a greedy player costs the others nothing.
    """
    people = [str(seat.player_id) for seat in table.seats if seat.is_present]
    for holder in people or [table.match.pk]:
        with leases.named(holder) as is_ours:
            if is_ours:
                yield holder
                return
    yield None


def enqueue_next(holder: str) -> None:
    """Call it once the lease is released, since each message that met the lease was dropped."""
    theirs = _waiting().filter(Exists(_people().filter(match=OuterRef("pk"), player=holder)))
    if match_id := theirs.values_list("pk", flat=True).first():
        MOVE_BOTS.enqueue(match_id)


def replace_lost_messages() -> None:
    """One for each player who waits with no thread, less those that `bots` may still hold.

    The urgent queue is not counted, so a move that is held up there gets a message here as well.
    """
    stalled = _waiting().filter(bots_woken_at__lte=timezone.now() - BOT_PATIENCE)
    if not (match_ids := list(stalled.values_list("pk", flat=True))):
        return
    people: dict[str, list[str]] = {}
    for match_id, player_id in _people().filter(match__in=stalled).values_list("match", "player"):
        people.setdefault(match_id, []).append(player_id)
    seated = {match_id: people.get(match_id, [match_id]) for match_id in match_ids}
    unserved = set(leases.free(list({holder for each in seated.values() for holder in each})))
    due = []
    for match_id, holders in seated.items():
        if unserved.intersection(holders):
            unserved.difference_update(holders)
            due.append(match_id)
    queued = tasks.queue_length(MOVE_BOTS.name)
    for match_id in [] if queued is None else due[: max(0, len(due) - queued)]:
        MOVE_BOTS.enqueue(match_id)


def _waiting() -> QuerySet[Match]:
    due = Match.objects.filter(bots_woken_at__isnull=False)
    return not_set_aside(due).order_by("bots_woken_at")


def _people() -> QuerySet[Seat]:
    return Seat.objects.filter(kind=SeatKind.PLAYER, away="").order_by()
