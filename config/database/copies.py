"""Copying an embedded service's data: to a backup, or into PostgreSQL."""

import shutil
import sqlite3
from contextlib import closing
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connection, connections, models, transaction
from filelock import FileLock, Timeout

from config.database.readiness import require_migrated
from config.environment import (
    DATABASE_FILE,
    DELETIONS_FILE,
    SECRET_KEY_FILE,
    SERVER_LOCK_FILE,
    sqlite_in,
)
from players.models import Player

_SOURCE = "embedded"
_BATCH = 2000


def back_up(folder: Path) -> None:
    if not settings.EMBEDDED:
        raise CommandError("This is for the embedded mode. Back PostgreSQL up with pg_dump.")
    _require_data_in(settings.DATA_DIR)
    try:
        folder.mkdir(mode=0o700, parents=True)
    except OSError as error:
        raise CommandError(f"Cannot make {folder}: {error.strerror}.") from None
    try:
        connection.ensure_connection()
        (folder / DATABASE_FILE).touch(mode=0o600)
        with closing(sqlite3.connect(folder / DATABASE_FILE)) as copy:
            connection.connection.backup(copy)
        (folder / SECRET_KEY_FILE).touch(mode=0o600)
        (folder / SECRET_KEY_FILE).write_text(settings.SECRET_KEY)
        if (deletions := settings.DATA_DIR / DELETIONS_FILE).exists():
            shutil.copy(deletions, folder)  # For whoever later goes back to an older backup.
    except (OSError, sqlite3.Error) as error:
        shutil.rmtree(folder)  # Nobody must rely on an unfinished backup.
        raise CommandError(f"Cannot back up to {folder}: {error}.") from None


def import_embedded(folder: Path) -> int:
    """Copies everything in one transaction. Returns the number of rows."""
    if settings.EMBEDDED:
        raise CommandError("Set DATABASE_URL, REDIS_URL and SECRET_KEY for the new service first.")
    _require_data_in(folder)
    source = connections.configure_settings({"default": sqlite_in(folder)})["default"]
    connections.settings[_SOURCE] = source
    require_migrated()
    require_migrated(_SOURCE, f"The database in {folder}")
    if Player.objects.exists():
        raise CommandError("The database at DATABASE_URL already has players. Use a new one.")
    try:
        with FileLock(folder / SERVER_LOCK_FILE, timeout=0), transaction.atomic():
            return _replace_every_table()
    except Timeout:
        raise CommandError(f"A server is using {folder}. Stop it first.") from None


def _require_data_in(folder: Path) -> None:
    database = folder / DATABASE_FILE
    if not (database.is_file() and database.stat().st_size):
        raise CommandError(f"There is no {DATABASE_FILE} in {folder}.")


def _replace_every_table() -> int:
    """Also replaces the rows that `migrate` made, such as permissions, as their ids may differ."""
    stored = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]
    tables = [model._meta.db_table for model in stored]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    rows = sum(map(_copy, stored))
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), stored):
            cursor.execute(statement)
    return rows


def _copy(model: type[models.Model]) -> int:
    rows, copied = model._base_manager.using(_SOURCE).iterator(_BATCH), 0
    while batch := list(islice(rows, _BATCH)):
        copied += len(model._base_manager.bulk_create(batch))
    return copied
