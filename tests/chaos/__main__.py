"""`python -m tests.chaos`. It touches only a PostgreSQL and a Redis that it starts itself."""

import argparse
import os
import shutil
import sys
import tempfile
import time

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.chaos import drills  # noqa: E402
from tests.chaos.rig import prepare_for_a_long_run, running_rig  # noqa: E402
from tests.chaos.storm import KILLS, MIX, storm  # noqa: E402
from tests.kit import backends  # noqa: E402

OUTAGE_SECONDS = 30


def positive(text):
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def read_options():
    parser = argparse.ArgumentParser(formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--faults", type=int, default=200, help="of every kind; 0 for drills only")
    parser.add_argument("--kills", type=positive, help="this many faults, all of them kills")
    parser.add_argument("--minutes", type=positive, help="begin no fault after this long")
    parser.add_argument("--no-drills", action="store_true", help="leave out the timed drills")
    parser.add_argument("--tables", type=positive, default=8, help="matches at once")
    parser.add_argument("--clubs", type=int, default=1, help="tournaments at once")
    parser.add_argument("--target", type=positive, default=50, help="points that end a match")
    parser.add_argument("--seed", type=int, default=1, help="for the faults and the clients")
    parser.add_argument("--workers", type=positive, default=1, help="web processes")
    return parser.parse_args()


def listed(tally):
    return ", ".join(f"{what} {count}" for what, count in sorted(tally.items()))


def run_storm(service, options):
    started = time.monotonic()

    def go_on(outcome):
        print(f"{outcome.done.total()} faults, {outcome.requests['moves']} moves", flush=True)
        return not options.minutes or time.monotonic() - started < 60 * options.minutes

    outcome = storm(
        service,
        count=options.kills or options.faults,
        mix=KILLS if options.kills else MIX,
        tables=options.tables,
        clubs=options.clubs,
        target=options.target,
        seed=options.seed,
        go_on=go_on,
    )
    print(f"{outcome.done.total()} faults: {listed(outcome.done)}")
    print(f"Requests: {listed(outcome.requests)}")
    print(f"Matches: {outcome.matches}, in {time.monotonic() - started:.0f} s")
    return outcome.errors


def run_drills(service, forwarder):
    """Each thing that was timed, its seconds, and its target."""
    yield "Database down, the slowest 503", drills.without_the_database(service), 1
    refusal, health = drills.with_the_database_hung(service)
    yield "Database hung, the slowest 503", refusal, 10
    yield "Database hung, /healthz", health, 1
    refusal, other = drills.with_a_match_locked(service, OUTAGE_SECONDS)
    yield "A match locked, its slowest 503", refusal, 10
    yield "A match locked, the slowest answer at another table", other, 1
    yield "A frozen process kept its lock for", drills.with_a_frozen_lock_holder(service), 20
    move, bots = drills.without_redis(service, OUTAGE_SECONDS)
    yield "Redis down, a move", move, 1
    yield "Redis down, bots after its return", bots, 10
    bots = drills.with_redis_vanished(service, forwarder, OUTAGE_SECONDS)
    yield "Redis vanished, bots after its return", bots, 20
    yield "A packer killed in mid-work, the next move", drills.with_packing_killed(service), 1
    request, bots = drills.beside_a_greedy_player(service, tables=60, turns=20)
    yield "Beside 60 expert tables, the slowest request", request, 0.25
    yield "Beside 60 expert tables, the longest wait for three hard bots", bots, 1


def main():
    options = read_options()
    if not backends.installed():
        sys.exit("This needs PostgreSQL's server programs and redis-server.")
    prepare_for_a_long_run()
    folder = tempfile.mkdtemp(prefix="blacklady-chaos-")
    print(f"Logs are in {folder}, which is kept if anything fails.", flush=True)
    with running_rig(folder, options.workers) as (service, forwarder):
        errors = run_storm(service, options) if options.kills or options.faults > 0 else []
        for what, seconds, target in [] if options.no_drills else run_drills(service, forwarder):
            print(f"{what}: {seconds:.3f} s", flush=True)
            errors += [f"{what}: over the target of {target} s."] if seconds > target else []
    if errors:
        sys.exit("\n".join(errors))
    shutil.rmtree(folder)
    print(
        "Every match ended and agrees with its log. No move was lost or doubled; no feed has a gap."
    )


main()
