"""Copying SQLite's write-ahead log into the database, never at the same moment as a write.

Before 3.51.3, a checkpoint that overlaps another connection's write can lose pages: see
https://sqlite.org/wal.html#walresetbug. Python uses whichever SQLite the machine has, so no
connection of ours checkpoints by itself, and the server does it here under the write lock. SQLite
also checkpoints as its last connection closes, when nobody else can be writing.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import connection

from config.core.sqlite.writers import writers_of

MAX_LOG_BYTES = 4 * 1024 * 1024
PATIENCE_SECONDS = 5  # for the write lock
NO_AUTOMATIC_CHECKPOINTS = "PRAGMA wal_autocheckpoint=0"


def checkpoint_if_due() -> None:
    database = connection.settings_dict["NAME"]
    log = Path(f"{database}-wal")
    if not log.exists() or log.stat().st_size <= MAX_LOG_BYTES:
        return
    # A connection cannot checkpoint inside a transaction, so a second one holds the lock. The
    # FULL and TRUNCATE modes will not do: if they cannot get the lock, they go on without it.
    with (
        writers_of(database).turn(PATIENCE_SECONDS),
        connection.wrap_database_errors,
        closing(
            sqlite3.connect(database, timeout=PATIENCE_SECONDS, isolation_level=None)
        ) as write_lock,
        connection.cursor() as cursor,
    ):
        write_lock.execute("BEGIN IMMEDIATE")
        cursor.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
