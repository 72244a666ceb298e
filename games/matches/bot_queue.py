"""Sharing the bots' time between players.

Tables with an `expert` have a queue and threads of their own, so no other table waits for one.
In each queue, a turn is a short slice of the table for which its player has waited longest. A
player has one thread at a time.
"""

from collections.abc import Callable

from django.db import OperationalError
from django.db.models import FilteredRelation, Q, QuerySet
from django.utils import timezone

from config.core import leases, tasks
from config.core.postgresql.limits import is_lock_timeout
from config.core.turns import FairQueue, Job, Owner, first_of_each
from games.matches.damage import not_set_aside
from games.matches.hooks import bots_task
from games.matches.models import Match, SeatKind
from games.matches.timers import BOT_PATIENCE

PERSON = "person__player"  # the path from `with_people` to a player


def queue(play_slice: Callable[[str], bool], *, expert: bool) -> FairQueue:
    """`play_slice` takes a match's id, and says whether a bot moved."""

    def run(owner: Owner, match_id: str) -> bool:
        share = (owner.player_id or "nobody") + (" expert" if expert else "")
        with leases.named(share) as has_share:
            return has_share and _play_unless_taken(play_slice, match_id)

    def find_jobs() -> list[Job]:
        tables = with_people(_waiting().filter(has_expert=expert))
        return first_of_each(tables, PERSON, ["bots_woken_at"], run)

    return FairQueue(bots_task(expert), find_jobs)


def with_people(matches: QuerySet[Match]) -> QuerySet[Match]:
    """A row for each person at a table. Anyone's turn will do, so a greedy one holds up nobody."""
    present = Q(seats__kind=SeatKind.PLAYER, seats__away="")
    return matches.alias(person=FilteredRelation("seats", condition=present))


def replace_lost_messages() -> None:
    """One is enough, as each turn asks for the next. A sweep later, a second thread gets one."""
    stalled = _waiting().filter(bots_woken_at__lte=timezone.now() - BOT_PATIENCE)
    for expert in stalled.values_list("has_expert", flat=True).distinct():
        task = bots_task(expert)
        if tasks.queue_length(task.name, task.queue) == 0:
            task.enqueue()


def _play_unless_taken(play_slice: Callable[[str], bool], match_id: str) -> bool:
    try:
        with leases.named(match_id) as has_table:
            return has_table and play_slice(match_id)
    except OperationalError as error:
        if not is_lock_timeout(error):
            raise
        return False  # The turn goes to another table, and the sweep brings this one back.


def _waiting() -> QuerySet[Match]:
    return not_set_aside(Match.objects.filter(bots_woken_at__isnull=False))
