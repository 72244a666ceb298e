"""Taking turns: between networks first, and then between the players of one network.

Players are free to make, so one who makes forty must not get forty turns. A turn is an order and
never a quota: with nobody else waiting, one network has every thread.
"""

import threading
from collections import Counter, OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from django.db.models import QuerySet, Window
from django.db.models.functions import RowNumber

from config.core.tasks import Task

REMEMBERED = 20_000  # Whoever was served longer ago than so many others counts as new.
JOBS_FOR_A_TURN, MOST_TURNS = 50, 50


class Owner(NamedTuple):
    """Whose turn some work uses. All work that is nobody's takes its turns as one owner."""

    network: str | None
    player_id: str | None


@dataclass(frozen=True)
class Job:
    owner: Owner
    run: Callable[[], bool]  # False if there was nothing to do, as another worker had it.


def first_of_each(
    rows: QuerySet[Any], player: str, order_by: list[str], run: Callable[[Owner, Any], bool]
) -> list[Job]:
    """A job for each player's first row. `player` is the path to them, and `run` gets its id."""
    place = Window(RowNumber(), partition_by=player, order_by=order_by)
    firsts = rows.annotate(place=place).filter(place=1).order_by(*order_by)
    return [Job(owner, partial(run, owner, pk)) for owner, pk in _with_owners(firsts, player)]


def interleaved(rows: QuerySet[Any], player: str) -> list[Any]:
    """For a batch: the ids of some ordered rows, dealt out as if their owners took turns."""
    dealt = _with_owners(rows, player)
    for level in ("player_id", "network"):
        seen: Counter[str | None] = Counter()
        numbered = []
        for owner, pk in dealt:
            seen[getattr(owner, level)] += 1
            numbered.append((seen[getattr(owner, level)], (owner, pk)))
        dealt = [row for _, row in sorted(numbered, key=lambda pair: pair[0])]
    return list(dict.fromkeys(pk for _, pk in dealt))


def _with_owners(rows: QuerySet[Any], player: str) -> list[tuple[Owner, Any]]:
    found = rows.values_list(f"{player}__network", player, "pk")
    return [(Owner(network, player_id), pk) for network, player_id, pk in found]


class Turns:
    """Remembers whom this process served when. Each process is fair, so all together are."""

    def __init__(self) -> None:
        self._served: OrderedDict[str | None, int] = OrderedDict()  # by network, and by player
        self._numbers, self._lock = count(1), threading.Lock()

    def serve_one(self, waiting: list[Job]) -> bool:
        """Take out and run the job whose owner was served longest ago. False if none could run."""
        while waiting:
            with self._lock:
                job = min(waiting, key=lambda job: [self._served.get(key, 0) for key in job.owner])
                self._note(job.owner)
            waiting.remove(job)
            if job.run():
                return True
        return False

    def _note(self, owner: Owner) -> None:
        for key in owner:
            self._served[key] = next(self._numbers)
            self._served.move_to_end(key)
        while len(self._served) > REMEMBERED:
            self._served.popitem(last=False)


class FairQueue:
    """Work that waits in the database. A message names none of it, and is good for one turn."""

    def __init__(self, task: Task[[]], find_jobs: Callable[[], list[Job]]) -> None:
        self._task, self._find_jobs, self._turns = task, find_jobs, Turns()

    def take_turn(self) -> None:
        """Or several, in a backlog so long that finding it would cost more than a turn does."""
        waiting = self._find_jobs()
        turns = min(1 + len(waiting) // JOBS_FOR_A_TURN, MOST_TURNS)
        served = [self._turns.serve_one(waiting) for _ in range(turns)]
        # Look again afterwards, since a message that came meanwhile may have found nothing free.
        if any(served) and (waiting or self._find_jobs()):
            self._task.enqueue_unless_backed_up()
