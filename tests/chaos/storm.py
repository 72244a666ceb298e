"""One fault after another, while tables play."""

import random
import time
from contextlib import ExitStack, nullcontext
from dataclasses import dataclass, field

import psutil

from tests.chaos import audit, faults
from tests.chaos.clients import Crowd, Tally
from tests.chaos.club import Club
from tests.kit.processes import wait_until

PARTS = ("postgres", "redis", "worker", "beat", "web")  # in the order that they start
KILLS = [f"kill {part}" for part in PARTS]
HANGS = [f"hang {part}" for part in PARTS]
LOCK, GREED, PACKER = "held lock", "greedy player", "killed packer"
EACH_ONCE = [*KILLS, *HANGS, LOCK, GREED, PACKER]
MIX = [*KILLS, *HANGS * 6, *[LOCK] * 13, GREED, GREED, PACKER, PACKER]  # Restarts are slow.
# Longer than any of the service's own timeouts, for one in forty of the faults that can last.
LONG_SECONDS = 17


@dataclass
class Outcome:
    done: Tally = field(default_factory=Tally)
    requests: Tally = field(default_factory=Tally)
    matches: int = 0
    errors: list = field(default_factory=list)


def storm(service, *, count, tables, target, seed, mix=MIX, clubs=0, go_on=lambda outcome: True):
    """The seed fixes the order of faults and what clients choose, but not the timing."""
    outcome, chance = Outcome(), random.Random(seed)
    crowd = Crowd(service, outcome.requests, tables, target, seed)
    crowd.others = [Club(crowd, f"{seed}-{number}") for number in range(clubs)]
    with crowd:
        greedy = faults.Greedy(crowd.api)
        for kinds in _rounds(count, mix, chance):
            _let_play(crowd, chance)
            is_long = mix is MIX and kinds[0] in (*HANGS, LOCK) and chance.random() < 0.025
            with ExitStack() as stack:
                for kind in kinds:
                    stack.enter_context(_fault(service, kind, crowd, greedy, chance))
                time.sleep(LONG_SECONDS if is_long else chance.uniform(0, 1.5))
            assert all(getattr(service, part).running for part in PARTS), "A part fell by itself."
            outcome.done.update(kinds)
            if not go_on(outcome):
                break
    in_tournaments = sum(len(club.match_ids) for club in crowd.others)
    outcome.matches = crowd.matches + in_tournaments
    outcome.errors = list(audit.faults(service, crowd.tables, greedy.matches + in_tournaments))
    outcome.errors += [fault for club in crowd.others for fault in club.faults()]
    return outcome


def _rounds(count, mix, chance):
    """The whole mix in a shuffled order, again and again; now and then two at once."""
    waiting = []
    while count:
        waiting = waiting or chance.sample(mix, len(mix))
        kinds = [waiting.pop()]
        if count > 1 and waiting and chance.random() < 0.4 and _can_join(kinds[0], waiting[-1]):
            kinds.append(waiting.pop())
        count -= len(kinds)
        yield sorted(kinds, key=_begins_before)


def _can_join(first, second):
    """Each needs a part of its own. The lock is held in PostgreSQL."""
    parts = {kind.split()[1].replace("lock", "postgres") for kind in (first, second)}
    return len(parts) == 2


def _begins_before(kind):
    """Faults end in reverse, so a part is back before those that need it start."""
    part = kind.split()[1]
    return -PARTS.index(part) if part in PARTS else -len(PARTS)


def _let_play(crowd, chance):
    """So that each fault lands on a service that is taking moves."""
    enough = crowd.tally["moves"] + chance.randint(3, 8)
    wait_until(lambda: crowd.check() or crowd.tally["moves"] >= enough, "moves")
    time.sleep(chance.uniform(0, 0.1))


def _fault(service, kind, crowd, greedy, chance):
    if kind == GREED:
        return greedy.at_tables(5)
    playing = [table.matches[-1] for table in crowd.tables if table.matches]
    if kind == LOCK:
        return faults.locked(service, chance.choice(playing)[0].match_id)
    if kind == PACKER:  # It first packs the older matches, while they are played.
        with faults.packing(service, chance.choice(playing)[0].match_id):
            return nullcontext()
    how, part = kind.split()
    if kind == "kill web" and chance.random() < 0.3 and (children := _web_processes(service)):
        children[0].kill()  # Its parent must replace it.
        return nullcontext()
    return (faults.killed if how == "kill" else faults.hung)(service, part)


def _web_processes(service):
    children = psutil.Process(service.web.child.pid).children()
    return [child for child in children if "--multiprocessing-fork" in child.cmdline()]
