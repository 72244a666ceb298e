"""What each web process counts for itself. Several share their counts through mapped files."""

import asyncio
import os
from functools import cache
from pathlib import Path

import psutil
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, multiprocess
from prometheus_client.registry import Collector

from config.core.feeds.switchboard import switchboard

SHARED_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"

_own = CollectorRegistry()
_requests = Counter(
    "blacklady_requests", "Requests answered.", ["method", "route", "status"], registry=_own
)
_seconds = Histogram(
    "blacklady_request_seconds",
    "Time to answer a request that was not parked.",
    ["method", "route"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
    registry=_own,
)
_waiters = Gauge(
    "blacklady_waiters",
    "Long polls and streams that are parked.",
    multiprocess_mode="livesum",
    registry=_own,
)
# Looking up a series by its labels costs more than adding to it.
_requests_of, _seconds_of = cache(_requests.labels), cache(_seconds.labels)


def count_request(method: str, route: str, status: int, seconds: float | None) -> None:
    _requests_of(method, route, status).inc()
    if seconds is not None:
        _seconds_of(method, route).observe(seconds)


async def report_waiters() -> None:
    while True:
        _waiters.set(len(switchboard.parked_requests))
        await asyncio.sleep(1)


def of_this_server() -> Collector:
    folder = os.environ.get(SHARED_FOLDER_VARIABLE)
    if not folder:
        return _own
    for gauges in Path(folder).glob("gauge_live*.db"):
        process_id = int(gauges.stem.rpartition("_")[2])
        if not psutil.pid_exists(process_id):  # Drop a dead process's gauges, not its counters.
            multiprocess.mark_process_dead(process_id)
    return multiprocess.MultiProcessCollector(None)
