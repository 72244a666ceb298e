"""One outage at a time, each returning how long something took."""

import subprocess
import sys
import time
from contextlib import contextmanager, nullcontext
from functools import partial

import requests

from config.core.postgresql.limits import GRACE_SECONDS
from tests.chaos import faults
from tests.kit.processes import wait_until
from tests.kit.racing import at_once
from tests.kit.tables import first_legal, seat

HANDS = "2C | 3C | 4C | 5C"
HARD_BOTS = [{"kind": "me"}, *[{"kind": "bot", "level": "hard"}] * 3]
_HOLD_A_MATCH = """
import sys, config.wsgi
from games.matches.changes import lock_table
with lock_table(sys.argv[1]):
    input("Locked.\\n")
"""


@contextmanager
def down(process):
    process.kill()
    try:
        yield
    finally:
        process.start()


def timed(action, *arguments, **options):
    started = time.monotonic()
    return action(*arguments, **options), time.monotonic() - started


def without_the_database(service):
    """The slowest of 20 refused moves. The same move is then taken."""
    table = seat(service.api, people=4)
    move = first_legal(table.view()["you"]["prompt"])
    with down(service.postgres):
        answers = [timed(table.move, 0, **move) for _ in range(20)]
        assert not service.is_ready()
    for answer, _ in answers:
        answer.refused(503, "unavailable")
        assert answer.headers["Retry-After"]
    table.move(0, **move).ok()
    assert len(table.events(0, "cards_passed")) == 1
    return max(seconds for _, seconds in answers)


def without_redis(service, seconds):
    """How long a move took, and how long after Redis's return a bot answered it."""
    table = seat(service.api, preset="no_pass", hands=HANDS)
    with down(service.redis):
        answer, move_seconds = timed(table.move, 0, type="play", card="2C")
        answer.ok()
        time.sleep(seconds)
        assert len(table.events(0, "card_played")) == 1
    _, bot_seconds = timed(wait_until, lambda: len(table.events(0, "card_played")) > 1, "a bot")
    return move_seconds, bot_seconds


def with_the_database_hung(service):
    """The slowest 503 of three for each web thread, and how long `/healthz` took meanwhile."""
    table = seat(service.api, people=4)
    move = first_legal(table.view()["you"]["prompt"])
    moves = [partial(timed, table.move, 0, **move)] * 24
    with faults.hung(service, "postgres"):
        health, *answers = at_once(partial(timed, _health_a_moment_later, service), *moves)
    for answer, _ in answers:
        answer.refused(503, "unavailable")
    assert health[0] == 200
    assert service.web.has_said("PostgreSQL is not answering.")
    wait_until(lambda: table.move(0, **move).status == 200, "the move to be taken")
    time.sleep(2 * GRACE_SECONDS)  # Each other web process finds it back for itself.
    assert len(table.events(0, "cards_passed")) == 1
    return max(seconds for _, seconds in answers), health[1] - 0.5


def _health_a_moment_later(service):
    time.sleep(0.5)
    return requests.get(f"{service.url}/healthz", timeout=60).status_code


def with_a_match_locked(service, seconds):
    """The slowest 503 at the locked table, and the slowest answer at another.

    The locked table's clock runs out first, and a third table's must still run after it.
    """
    held, idle = (seat(service.api, 4, preset="no_pass", hands=HANDS, turn_seconds=5) for _ in "12")
    other, others = seat(service.api, people=4, turn_seconds=3600), []
    with faults.locked(service, held.id):
        ends_at = time.monotonic() + seconds
        refused = at_once(*[partial(timed, held.move, 0, type="play", card="2C")] * 24)
        while time.monotonic() < ends_at:
            others.append(timed(other.view)[1])
            time.sleep(0.2)
        played = wait_until(partial(idle.events, 0, "card_played"), "the other table's clock")
        others.append(timed(other.answer, 0)[1])
    for answer, _ in refused:
        answer.refused(503, "unavailable")
    assert played[0]["by"] == "clock"
    wait_until(partial(held.events, 0, "card_played"), "the locked table to go on")
    return max(seconds for _, seconds in refused), max(others)


def with_a_frozen_lock_holder(service):
    """How long a match stayed locked by a process that froze inside its transaction."""
    table = seat(service.api, people=4, preset="no_pass", hands=HANDS)
    play = partial(table.move, 0, type="play", card="2C")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-c", _HOLD_A_MATCH, table.id]
    with subprocess.Popen(command, env=service.environment, text=True, **pipes) as holder:
        holder.stdout.readline()
        answer, first = timed(play)
        answer.refused(503, "unavailable")
        _, rest = timed(wait_until, lambda: play().status == 200, "the lock to end")
        _, said = holder.communicate("\n")
    # When it wakes it meets an outage, which is repeated, and not a fault of the match.
    assert said.splitlines()[-1].startswith("django.db.utils.OperationalError"), said
    return first + rest


def with_redis_vanished(service, forwarder, seconds):
    """How long after Redis's return a bot moved, though every old connection stays silent."""
    table = seat(service.api, preset="no_pass", hands=HANDS)
    with forwarder.vanished():
        table.move(0, type="play", card="2C").ok()
        time.sleep(seconds)
        assert len(table.events(0, "card_played")) == 1
    return timed(wait_until, lambda: len(table.events(0, "card_played")) > 1, "a bot")[1]


def with_packing_killed(service):
    """How long a move took after a packer, and then PostgreSQL too, died in mid-work."""
    table = seat(service.api, people=4)
    slowest = 0
    for number, also in enumerate([nullcontext(), down(service.postgres)]):
        events = table.events()
        with faults.packing(service, table.id) as is_held_up, also:
            assert is_held_up
        wait_until(lambda: table[0].get(table.path).status == 200, "the database")
        assert table.events() == events
        slowest = max(slowest, timed(table.answer, number)[1])
    events = table.events()
    service.run("pack", "--idle-days", "0")
    assert table.events() == events
    table.answer(2)
    service.run("check_log", table.id)
    return slowest


def beside_a_greedy_player(service, tables, turns):
    """The slowest request of a bystander, and their longest wait for three `hard` bots."""
    bystander, requests_took, bots_took = service.api.guest(), [], []
    with faults.Greedy(service.api).at_tables(tables):
        for _ in range(turns):
            match, seconds = timed(bystander.post, "/matches", {"seats": HARD_BOTS})
            path = f"/matches/{match.ok(201)['id']}"
            requests_took += [seconds, timed(bystander.get, path)[1]]
            bots_took.append(timed(_until_the_bots_have_passed, bystander, path)[1])
    return max(requests_took), max(bots_took)


def _until_the_bots_have_passed(client, path):
    cursor, waiting_for = 0, None
    while waiting_for != [0]:
        page = client.get(f"{path}/events", after=cursor, wait=50).ok()
        cursor, waiting_for = page["cursor"], page["match"]["hand"]["waiting_for"]
