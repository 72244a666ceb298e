from collections.abc import Callable
from datetime import timedelta
from threading import Lock

from config.core.tasks import task
from games.matches.clocks import availability, outages
from games.matches.clocks.sweep import sweep

_sweeping, _catching_up = Lock(), Lock()


@task("upkeep.sweep_matches", every=timedelta(seconds=1))
def sweep_matches() -> None:
    served_until = outages.served_until()  # Also during a long sweep, which is no outage.
    _unless_running(_sweeping, lambda: sweep(served_until))


@task("upkeep.catch_up", every=timedelta(seconds=5))
def catch_up() -> None:
    _unless_running(_catching_up, availability.catch_up, outages.credit_every_match)


def _unless_running(lock: Lock, *steps: Callable[[], None]) -> None:
    """A second run would be safe, but would only queue behind the first and use up a thread."""
    if lock.acquire(blocking=False):
        try:
            for step in steps:
                step()
        finally:
            lock.release()
