"""What the benchmarks share: databases, running services, CPU readings and the report."""

import itertools
import secrets
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
import psycopg
from django.core.management import call_command
from django.db import connection

from config.environment import DATABASE_FILE
from tests.benchmarks.client import Connection
from tests.kit.service import BLACKLADY, Service


class Report:
    missed = False

    def report(self, what, value, unit="", at_most=None):
        verdict = ""
        if at_most is not None:
            self.missed |= value > at_most
            verdict = f"  (target {at_most}{unit}: {'met' if value <= at_most else 'MISSED'})"
        print(f"  {what}: {round(value, 2):,}{unit}{verdict}", flush=True)


class EmbeddedRig(Report):
    @contextmanager
    def service(self, **variables):
        """With rate limits on. Fixtures go to its database."""
        with tempfile.TemporaryDirectory() as folder:
            service = Service(folder, BLACKLADY_RATE_LIMITS="on", **variables)
            service.migrate()
            connection.close()
            connection.settings_dict["NAME"] = Path(folder, "data", DATABASE_FILE)
            with service.running():
                yield service


class Rig(Report):
    def __init__(self, backends):
        self.backends = backends
        call_command("migrate", verbosity=0)
        connection.close()

    def new_database(self, template="postgres"):
        """Its URL. By default it is migrated and empty."""
        name, server = (
            f"bench_{secrets.token_hex(4)}",
            self.backends.postgres.url.rpartition("/")[0],
        )
        with psycopg.connect(f"{server}/template1", autocommit=True) as admin:
            admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return f"{server}/{name}"

    def use_new_database(self, template="postgres"):
        """Point this process's own connection at one. Returns its URL and its name."""
        url = self.new_database(template)
        connection.close()
        connection.settings_dict["NAME"] = url.rpartition("/")[2]
        return url, connection.settings_dict["NAME"]

    @contextmanager
    def service(self, workers=1, blacklady=BLACKLADY, **variables):
        """In production mode with rate limits on. Fixtures go to the service started last.

        `blacklady` may be another version's command, which then makes its own tables.
        """
        is_ours = blacklady == BLACKLADY
        url, name = self.use_new_database("postgres" if is_ours else "template0")
        variables |= {
            "DATABASE_URL": url,
            "BLACKLADY_REDIS_PREFIX": name,
            "BLACKLADY_RATE_LIMITS": "on",
        }
        with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
            service = Service(Path(folder), self.backends, workers, blacklady, **variables)
            for command in () if is_ours else ("migrate", "compile_bots"):
                service.run(command)
            for process in service.processes:
                stack.callback(process.stop)
                process.start()
            yield service


def cpu_seconds(*processes):
    """With their children. Linux's clock for a process is finer than its 10 ms ticks."""
    parents = [psutil.Process(process.child.pid) for process in processes]
    return sum(map(_cpu_seconds, [*parents, *(c for p in parents for c in p.children())]))


def _cpu_seconds(process):
    if sys.platform == "linux":
        return time.clock_gettime(~process.pid << 3 | 2)  # as clock_getcpuclockid(3) makes it
    return sum(process.cpu_times()[:2])


class WebProcesses:
    """Left alone, the one web process that wakes first accepts a whole burst of connections."""

    def __init__(self, service):
        self._url, self._turns = service.url, itertools.count()
        children = psutil.Process(service.web.child.pid).children()
        self._webs = [child for child in children if child.net_connections()]

    async def connect(self, number=None):
        """To the process with this number, or else to each in turn."""
        number = next(self._turns) if number is None else number
        others = [web for place, web in enumerate(self._webs) if place != number % len(self._webs)]
        for web in others:
            web.suspend()
        try:
            client = await Connection.to(self._url)
            if others:
                client.writer.write(b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
                await client.receive()
        finally:
            for web in others:
                web.resume()
        return client


class Meter:
    """Adds up the CPU and the time of requests to one server, over interleaved rounds."""

    def __init__(self, connection, *processes):
        self.connection, self.processes = connection, processes
        self.cpu, self.times = 0.0, []

    async def warm(self, requests):
        for request in requests:
            await self.connection.request(*request)

    async def run(self, requests):
        before = cpu_seconds(*self.processes)
        self.times += [await self.connection.timed(*request) for request in requests]
        self.cpu += cpu_seconds(*self.processes) - before

    @property
    def cpu_ms(self):
        return 1000 * self.cpu / len(self.times)

    @property
    def median_ms(self):
        return 1000 * statistics.median(self.times)
