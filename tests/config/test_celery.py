"""Celery: bounded queues, a verified broker, and its own commands."""

import subprocess
import sys
import threading
from contextlib import ExitStack
from types import SimpleNamespace

import psycopg
import pytest
from kombu.exceptions import OperationalError

from config.core import tasks
from config.server import pool, standalone, workers
from games.matches.models import Match
from tests.kit.backends import PgBouncer
from tests.kit.forwarder import forwarding, self_signed
from tests.kit.processes import Process, wait_until
from tests.kit.service import CHECKOUT, Service
from tests.kit.tables import seat
from tests.kit.worker import take_messages

CELERY = (sys.executable, "-m", "celery", "-A", "config")


def test_a_worker_takes_no_message_until_a_thread_is_free():
    threads, finish, taken = pool.BoundedPool(2), threading.Semaphore(0), []

    def consume():
        for number in range(3):
            taken.append(number)
            threads.on_apply(finish.acquire, (), {}, callback=lambda result: None)

    consumer = threading.Thread(target=consume)
    consumer.start()
    wait_until(lambda: len(taken) == 2, "both threads to be busy")
    consumer.join(0.2)
    before = len(taken)
    finish.release(3)
    consumer.join()
    assert (before, len(taken)) == (2, 3)


def test_a_task_that_stalls_ends_the_worker(monkeypatch):
    monkeypatch.setattr(tasks, "TIME_LIMIT_SECONDS", 0)
    monkeypatch.setattr(standalone.faulthandler, "dump_traceback", lambda: None)
    hang = threading.Event()
    pool.BoundedPool(2).on_apply(hang.wait, (), {}, callback=lambda result: None)
    try:
        assert "has stalled" in standalone._first_failure([threading.current_thread()])
    finally:
        hang.set()
        wait_until(lambda: not pool.longest_stall_seconds(), "the task to end")


def test_a_long_task_that_keeps_using_the_database_has_not_stalled(db, monkeypatch):
    time = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(pool, "time", time)

    def work():
        time.monotonic = lambda: 1000
        before = pool.longest_stall_seconds()
        Match.objects.exists()
        return before, pool.longest_stall_seconds()

    assert pool._watched(work) == (1000, 0)


def test_with_no_worker_beat_stops_adding_to_a_queue(api):
    beat = workers.PeriodicTasks(tasks.publisher(), lazy=True)
    take_messages()
    for _ in range(tasks.LONGEST_QUEUE + 20):
        beat.apply_entry(SimpleNamespace(task="upkeep.sweep_matches"))
    assert len(take_messages("upkeep")) == tasks.LONGEST_QUEUE


@pytest.mark.production
def test_a_connection_that_is_lost_with_a_message_in_hand_closes_cleanly(api):
    tasks.send("upkeep.sweep_matches")
    connection = tasks.celery_app().connection()
    channel = connection.default_channel
    assert channel.basic_get("upkeep", no_ack=False)
    connection.transport.client = None  # As Celery leaves it, once it has given a connection up.
    channel.close()
    assert channel.closed


@pytest.mark.parametrize("fault", ["untrusted", "for another host"])
def test_no_password_goes_to_a_broker_with_a_bad_certificate(settings, tmp_path, fault):
    certificate, tls = self_signed(tmp_path, "127.0.0.1" if fault == "untrusted" else "127.0.0.9")
    query = "" if fault == "untrusted" else f"?ssl_ca_certs={certificate}"
    with forwarding(None, tls) as impostor:
        settings.REDIS_URL = f"rediss://:sesame@127.0.0.1:{impostor.port}/0{query}"
        with (
            tasks.celery_app().connection() as connection,
            pytest.raises(OperationalError, match="CERTIFICATE_VERIFY_FAILED"),
        ):
            connection.ensure_connection(max_retries=0)
    assert impostor.received == 0


@pytest.mark.production
def test_celerys_own_commands_through_pgbouncer_and_tls(tmp_path, backends):
    """One test, as starting a service is most of its cost."""
    certificate, tls = self_signed(tmp_path, "127.0.0.1")
    pooler = PgBouncer(backends.postgres)
    with forwarding(backends.redis.port, tls) as secured:
        url = f"rediss://127.0.0.1:{secured.port}/0?ssl_ca_certs={certificate}"
        service = Service(tmp_path, backends, DATABASE_URL=pooler.url, REDIS_URL=url)
        run = {"env": service.environment, "cwd": CHECKOUT}
        worker = Process([*CELERY, "worker", "-c", "2", "-l", "info"], tmp_path / "w.log", **run)
        beat = Process([*CELERY, "beat"], tmp_path / "b.log", **run)
        service.processes = [worker, beat, service.web]
        try:
            pooler.start()
            service.run("migrate")
            with service.running(), ExitStack() as others:
                for _ in range(120):  # Idle threads of other processes, past PgBouncer's defaults
                    idle = psycopg.connect(pooler.url, autocommit=True, connect_timeout=10)
                    others.enter_context(idle).execute("SELECT 1")
                table = seat(service.api, rules={"max_hands": 1})
                assert table.play_live()["status"] == "finished"
                analysis = f"{table.path}/hands/1/analysis"
                wait_until(lambda: table[0].get(analysis).status == 200, "the analysis")
                wait_until(lambda: worker.has_said("upkeep.sweep_matches"), "beat's message")
                ping = [*CELERY, "inspect", "ping", "--timeout", "3"]
                assert "pong" in subprocess.check_output(ping, text=True, **run)
        finally:
            pooler.stop()
    assert "Traceback" not in service.logs()
