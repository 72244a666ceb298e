"""`blacklady`: Django's `manage.py` as a console script."""

import gc
import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command, execute_from_command_line
from django.db import DatabaseError, OperationalError, connections

from config import environment
from config.database.readiness import require_migrated, require_not_newer

# These leave no trace on the machine: they need neither a database nor a secret key.
STANDALONE_COMMANDS = {
    "arena",
    "blunders",
    "compile_bots",
    "connect",
    "help",
    "play",
    "train",
    "vapid_key",
    "verify",
    "version",
}
# These need the tables. Embedded they migrate, so that nobody has to know about migrations.
DATABASE_COMMANDS = {
    "check_log",
    "createsuperuser",
    "delete_account",
    "delete_again",
    "demo",
    "end_sign_ins",
    "pack",
    "runserver",
    "serve",
    "worker",
}


def main() -> None:
    gc.set_threshold(10_000)  # The default collects hundreds of times while modules load.
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    asks_for_help = command.startswith("-") or not {"-h", "--help"}.isdisjoint(sys.argv)
    try:
        if command not in STANDALONE_COMMANDS and not asks_for_help:
            _prepare(needs_tables=command in DATABASE_COMMANDS)
        django.setup()  # Left to itself, Django would hide a bad setting behind "Unknown command".
        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(f"blacklady: {error}")
    except DatabaseError as error:
        # A plain DatabaseError is SQLite's word for a damaged file. Its other kinds are bugs.
        if type(error) not in (DatabaseError, OperationalError) or "--traceback" in sys.argv:
            raise
        sys.exit(f"blacklady: Cannot use {_database()}: {str(error).splitlines()[0]}")


def _prepare(*, needs_tables: bool) -> None:
    if environment.is_embedded():
        with environment.preparing_data_dir():
            if needs_tables:
                django.setup()
                require_not_newer()
                call_command("migrate", verbosity=0, skip_checks=True)
    elif needs_tables:
        django.setup()
        require_migrated()
    connections.close_all()


def _database() -> str:
    if environment.is_embedded():
        return str(environment.data_dir() / environment.DATABASE_FILE)
    return "the database at DATABASE_URL"
