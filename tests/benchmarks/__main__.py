"""`make bench`: the benchmarks, on a private PostgreSQL and Redis."""

import argparse
import asyncio
import os
import resource
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from importlib import import_module

import django

from tests.kit.backends import running_backends

BENCHMARKS = [
    "move_cost",
    "other_process",
    "database",
    "rows",
    "tables",
    "parked",
    "crowd",
    "catch_up",
    "greedy",
    "growth",
    "latency",
    "capacity",
    "storage",
    "admin_lists",
    "plans",
    "orders",
    "tournaments",
]
IN_BOTH_MODES = {"greedy"}


def read_options():
    parser = argparse.ArgumentParser(description=f"The benchmarks are: {', '.join(BENCHMARKS)}.")
    parser.add_argument("names", nargs="*", default=BENCHMARKS, help="such as greedy or greedy:par")
    parser.add_argument("--mode", choices=["production", "embedded"], help="leave out the other")
    options = parser.parse_args()
    known = IN_BOTH_MODES if options.mode == "embedded" else BENCHMARKS
    if unknown := {name.partition(":")[0] for name in options.names}.difference(known):
        parser.error(f"There is no {', '.join(unknown)}. Choose from: {', '.join(known)}.")
    return options


def set_up(stack, embedded):
    """The rig. Django is loaded only once the mode's variables are set."""
    backends = None if embedded else stack.enter_context(running_backends())
    os.environ.update(
        backends.environment if backends else {},
        BLACKLADY_DATA_DIR=stack.enter_context(tempfile.TemporaryDirectory()),
        DJANGO_SETTINGS_MODULE="config.settings",
        DJANGO_ALLOW_ASYNC_UNSAFE="1",  # Fixtures are stored between measurements.
        BLACKLADY_RATE_LIMITS="off",
    )
    django.setup()
    rigs = import_module("tests.benchmarks.rig")
    return rigs.Rig(backends) if backends else rigs.EmbeddedRig()


def main():
    options, environment = read_options(), dict(os.environ)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    embedded = options.mode == "embedded"
    with ExitStack() as stack:
        rig = set_up(stack, embedded)
        for name in options.names:
            print(f"\n{name}{', embedded' if embedded else ''}", flush=True)
            module, *parts = name.split(":")
            asyncio.run(import_module(f"tests.benchmarks.{module}").measure(rig, *parts))
    again = [name for name in options.names if name.partition(":")[0] in IN_BOTH_MODES]
    if again and options.mode is None:  # A process has one mode.
        command = [sys.executable, "-m", "tests.benchmarks", "--mode", "embedded", *again]
        rig.missed |= subprocess.call(command, env=environment) != 0
    sys.exit(1 if rig.missed else 0)


main()
