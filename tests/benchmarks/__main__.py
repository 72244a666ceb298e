"""`python -m tests.benchmarks [NAME...]`: on a private PostgreSQL and Redis."""

import asyncio
import os
import resource
import sys
from importlib import import_module

import django

from tests.kit.backends import running_backends

BENCHMARKS = [
    "move_cost",
    "other_process",
    "rows",
    "tables",
    "parked",
    "crowd",
    "greedy",
    "growth",
    "latency",
    "capacity",
    "admin_lists",
    "plans",
    "orders",
    "tournaments",
]


def main(names):
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"There is no {', '.join(unknown)}. The benchmarks are: {', '.join(BENCHMARKS)}.")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with running_backends() as backends:
        os.environ.update(
            backends.environment,
            DJANGO_SETTINGS_MODULE="config.settings",
            DJANGO_ALLOW_ASYNC_UNSAFE="1",  # Fixtures are stored between measurements.
            BLACKLADY_RATE_LIMITS="off",
        )
        django.setup()
        rig = import_module("tests.benchmarks.rig").Rig(backends)
        for name in names or BENCHMARKS:
            print(f"\n{name}", flush=True)
            asyncio.run(import_module(f"tests.benchmarks.{name}").measure(rig))
        sys.exit(1 if rig.missed else 0)


main(sys.argv[1:])
