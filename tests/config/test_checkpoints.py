"""No checkpoint of SQLite's log overlaps a write, as that can lose pages before 3.51.3."""

import sqlite3
from contextlib import closing

import pytest
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.utils import ConnectionHandler

from config import environment
from config.database import checkpoints
from tests.kit.processes import wait_until

pytestmark = pytest.mark.embedded

FILL_THE_LOG = f"CREATE TABLE filler AS SELECT zeroblob({checkpoints.MAX_LOG_BYTES * 2})"


@pytest.fixture
def database(db, tmp_path, monkeypatch):
    """A file with a long log, opened as the service opens it."""
    ours = ConnectionHandler({"default": environment.sqlite_in(tmp_path)})["default"]
    monkeypatch.setattr(checkpoints, "connection", ours)
    with closing(ours):
        ours.cursor().execute(FILL_THE_LOG)
        yield tmp_path / environment.DATABASE_FILE


def holds_the_filler(database):
    return database.stat().st_size > checkpoints.MAX_LOG_BYTES


def test_only_our_checkpoint_copies_the_log_and_nobody_can_write_meanwhile(database):
    refusals = []

    def try_to_write(statement):
        with closing(sqlite3.connect(database, timeout=0)) as other:
            try:
                other.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                refusals.append((statement, str(error)))

    assert not holds_the_filler(database)
    checkpoints.connection.connection.set_trace_callback(try_to_write)
    checkpoints.checkpoint_if_due()
    assert refusals == [("PRAGMA wal_checkpoint(PASSIVE)", "database is locked")]
    assert holds_the_filler(database)


def test_a_checkpoint_that_cannot_get_the_lock_copies_nothing(database, monkeypatch):
    monkeypatch.setattr(checkpoints, "PATIENCE_SECONDS", 0)
    with closing(sqlite3.connect(database)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        with pytest.raises(OperationalError, match="locked"):
            checkpoints.checkpoint_if_due()
        assert not holds_the_filler(database)


def test_the_server_keeps_the_log_short(service):
    database = service.folder / "data" / environment.DATABASE_FILE
    with closing(sqlite3.connect(database, timeout=60)) as other:
        other.executescript(
            f"{checkpoints.NO_AUTOMATIC_CHECKPOINTS}; {FILL_THE_LOG}; DROP TABLE filler"
        )
    log = database.with_name(f"{database.name}-wal")
    wait_until(lambda: log.stat().st_size <= checkpoints.MAX_LOG_BYTES, "a checkpoint")
    assert not database.stat().st_mode & 0o007


def test_the_shell_makes_no_checkpoints_either(monkeypatch):
    given = []
    monkeypatch.setattr(connection.client, "runshell", given.extend)
    call_command("dbshell")
    assert given == ["-cmd", "PRAGMA wal_autocheckpoint=0"]
