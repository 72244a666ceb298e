"""A second run of any would be safe, but would only wait behind the first on another thread."""

from datetime import timedelta

from config.core import leases
from config.core.tasks import task
from games.matches.clocks import availability, outages
from games.matches.clocks.sweep import sweep
from games.matches.log.packing import pack_due


@task("upkeep.sweep_matches", every=timedelta(seconds=1))
def sweep_matches() -> None:
    served_until = outages.served_until()  # Also during a long sweep, which is no outage.
    with leases.InProcess("sweep_matches") as is_ours:
        if is_ours:
            sweep(served_until)


@task("upkeep.catch_up", every=timedelta(seconds=5))
def catch_up() -> None:
    with leases.InProcess("catch_up") as is_ours:
        if is_ours:
            availability.catch_up()
            outages.credit_every_match()


@task("upkeep.pack_logs", every=timedelta(seconds=10))
def pack_logs() -> None:
    with leases.InProcess("pack_logs") as is_ours:
        if is_ours:
            pack_due()
