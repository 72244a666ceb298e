"""`make soak`: steady play for a long time, to show that no process's memory keeps growing."""

import argparse
import os
import statistics
import sys
import tempfile
import time
from contextlib import suppress
from itertools import count, takewhile

import django
import psutil

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.chaos import audit  # noqa: E402
from tests.chaos.clients import Crowd, Tally  # noqa: E402
from tests.chaos.rig import prepare_for_a_long_run  # noqa: E402
from tests.kit.service import running_service  # noqa: E402
from tests.kit.streams import frames, open_stream  # noqa: E402

SAMPLE_SECONDS = 5
MOST_GROWTH = 0.02  # from the third quarter of the run to the last
PARTS = ("web", "worker", "beat", "redis")


def look_around(service, crowd, number):
    """What people do besides moving, each of which could leave something behind."""
    table = crowd.tables[number % len(crowd.tables)]
    if not table.matches:
        return
    guest, path = table.guests[0], table.matches[-1][0].path
    with suppress(OSError), open_stream(service, guest, f"{path}/events") as stream:
        next(frames(stream), None)
    guest.get("/matches").ok()
    guest.get(f"{path}/hint")
    guest.get(f"{path}/hands/1/analysis")
    guest.post(f"{path}/messages", {"text": f"Message {number}"})
    if number % 20 == 0:
        guest.get("/me/export")


def soak(service, parts, minutes, tables):
    """Each part's resident memory, every few seconds."""
    tally, samples = Tally(), {part: [] for part in parts}
    with Crowd(service, tally, tables, target=50, seed=1, think_seconds=1) as crowd:
        ends_at = time.monotonic() + 60 * minutes
        for number in takewhile(lambda _: time.monotonic() < ends_at, count()):
            time.sleep(SAMPLE_SECONDS)
            crowd.check()
            look_around(service, crowd, number)
            for part, sizes in samples.items():
                assert getattr(service, part).running, service.logs()[-5000:]
                sizes.append(psutil.Process(getattr(service, part).child.pid).memory_info().rss)
    print(f"{tally['moves']} moves by people, in {crowd.matches} matches")
    return samples, list(audit.faults(service, crowd.tables))


def main():
    parser = argparse.ArgumentParser(formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--minutes", type=int, default=20, help="how long to play")
    parser.add_argument("--tables", type=int, default=4, help="matches at once")
    parser.add_argument("--embedded", action="store_true", help="one process, on SQLite")
    options = parser.parse_args()
    production, parts = not options.embedded, ["web"] if options.embedded else PARTS
    prepare_for_a_long_run()
    with (
        tempfile.TemporaryDirectory(prefix="blacklady-soak-") as folder,
        running_service(folder, production, BLACKLADY_RATE_LIMITS="on") as service,
    ):
        samples, errors = soak(service, parts, max(1, options.minutes), max(1, options.tables))
    for part, sizes in samples.items():
        size = len(sizes) // 4
        quarters = [statistics.median(sizes[n * size :][:size]) / 1e6 for n in range(4)]
        print(f"{part}: {', '.join(f'{each:.1f}' for each in quarters)} MB in each quarter")
        if quarters[3] > quarters[2] * (1 + MOST_GROWTH):
            errors.append(f"The memory of {part} is still growing.")
    if errors:
        sys.exit("\n".join(errors))
    print("Memory is level, and every match agrees with its log.")


main()
