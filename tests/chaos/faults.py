"""What can be done to a running service. Each fault lasts as long as its `with` block."""

from contextlib import contextmanager, suppress
from functools import partial
from subprocess import PIPE, STDOUT, Popen

import psutil
import psycopg

from tests.kit.processes import wait_until

EXPERTS = {
    "preset": "cancellation",
    "rules": {"players": 11},
    "seats": [{"kind": "me"}, *[{"kind": "bot", "level": "expert"}] * 10],
}


@contextmanager
def killed(service, part):
    process = getattr(service, part)
    process.kill_with_children()
    try:
        yield
    finally:
        process.start()
    if part in ("worker", "beat"):  # They have no port to ask.
        wait_until(partial(process.has_said, "Started: "), process.command)


@contextmanager
def hung(service, part):
    """SIGSTOP: its connections stay open, and the kernel still acknowledges what is sent."""
    parent = psutil.Process(getattr(service, part).child.pid)
    parent.suspend()
    family = [parent, *parent.children(recursive=True)]
    try:
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.suspend()
        yield
    finally:
        for process in reversed(family):
            with suppress(psutil.NoSuchProcess):
                process.resume()


@contextmanager
def locked(service, match_id):
    """As someone would who left a transaction open in `psql`."""
    with psycopg.connect(service.postgres.url) as connection:
        connection.execute("SELECT 1 FROM games_match WHERE id = %s FOR UPDATE", [match_id])
        yield


@contextmanager
def packing(service, match_id):
    """`blacklady pack`, held up between storing this match's pack and deleting its rows.

    It is killed when the block ends. It gives False if it passed the match over, as it was busy.
    """
    command = [*service.blacklady, "pack", "--idle-days", "0"]
    with psycopg.connect(service.postgres.url) as holder:
        holder.execute("SELECT 1 FROM games_move WHERE match_id = %s FOR UPDATE", [match_id])
        packer = Popen(command, env=service.environment, stdout=PIPE, stderr=STDOUT)
        try:
            wait_until(lambda: packer.poll() is not None or _holds_up(holder), "the packer")
            assert not packer.returncode, packer.stdout.read()
            yield packer.returncode is None
        finally:
            packer.kill()
            packer.communicate()
            with suppress(psycopg.OperationalError):  # PostgreSQL may have been killed too.
                holder.rollback()


def _holds_up(connection):
    waiting = "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
    return connection.execute(waiting).fetchone()


class Greedy:
    """A guest who asks for as much of the bots' time as the rate limits allow."""

    def __init__(self, api):
        self.guest, self.matches, self._attempts = api.guest(), 0, 0

    @contextmanager
    def at_tables(self, count):
        opened = [match_id for _ in range(count) if (match_id := self._open())]
        self.matches += len(opened)
        yield
        for match_id in opened:
            self.guest.post(f"/matches/{match_id}/leave")

    def _open(self):
        self._attempts += 1
        answer = self.guest.post("/matches", EXPERTS, {"Idempotency-Key": f"t-{self._attempts}"})
        return None if answer.status == 429 else answer.ok(201)["id"]
