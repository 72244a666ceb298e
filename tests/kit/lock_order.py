"""Watches the row locks that each transaction takes on PostgreSQL. SQLite has none.

Every test fails if the code that it runs in this process breaks the order in
`docs/architecture.md`, although nothing was there to deadlock with.
"""

import re
import sys
import threading
import traceback
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from django.db.backends.signals import connection_created
from django.db.transaction import Atomic

from games.lobby.models import Pool
from games.matches.models import Match
from games.tournaments.models import Tournament
from players.models import Player
from players.notifications.models import Inbox

ORDER = [Player, Pool, Match, Tournament, Inbox]

_MODELS = {model._meta.db_table: model for model in ORDER}
_STATEMENT = re.compile(r'(SELECT) .*? FROM "?(\w+)|(UPDATE|DELETE|INSERT)(?: FROM| INTO)? "?(\w+)')
_LOCKING = re.compile(r" FOR (NO KEY )?UPDATE\b")
_TESTS = str(Path(__file__).parents[1])
_APPS = tuple(str(Path(_TESTS).parent / app) for app in ("bots", "games", "players"))

faults = []


class Lock(NamedTuple):
    model: type
    pk: str
    is_new: bool  # Nobody else can see a row that this transaction added, or wait for it.


class _Transaction(threading.local):
    def __init__(self):
        self.locks = []
        self.blocks = []  # For each open block, how many locks were held before it.

    @property
    def is_open(self):
        return any(held is not None for held in self.blocks)


_transaction = _Transaction()


@contextmanager
def watching():
    """A block that a test opens itself only isolates the test, and so is no transaction here."""
    enter, leave = Atomic.__enter__, Atomic.__exit__

    def entering(block):
        enter(block)
        opener = sys._getframe(1).f_code.co_filename
        is_the_tests = block._from_testcase or opener.startswith(_TESTS)
        _transaction.blocks.append(None if is_the_tests else len(_transaction.locks))

    def leaving(block, error, *details):
        held_before = _transaction.blocks.pop()
        # Rolling back to a savepoint gives up the locks that were taken since.
        if held_before is not None and (error or not _transaction.is_open):
            del _transaction.locks[held_before:]
        return leave(block, error, *details)

    connection_created.connect(_fit)
    with patch.multiple(Atomic, __enter__=entering, __exit__=leaving):
        yield


def _fit(connection, **_):
    if connection.vendor == "postgresql" and _watch not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _watch)


def _watch(execute, sql, parameters, many, context):
    found = _transaction.is_open and isinstance(sql, str) and _STATEMENT.match(sql)
    verb, table = filter(None, found.groups()) if found else (None, None)
    model = _MODELS.get(table)
    if model is None or (verb == "SELECT" and not _LOCKING.search(sql)):
        return execute(sql, parameters, many, context)
    column = model._meta.pk.column
    if verb != "SELECT" and " RETURNING " not in sql:
        sql += f" RETURNING {column}"
    elif verb == "INSERT":
        sql += f", {column}"
    result = execute(sql, parameters, many, context)
    pks = _returned(context["cursor"].pgresult, column, parameters)
    can_wait = verb != "INSERT" and not re.search("NOWAIT|SKIP LOCKED", sql)
    for pk in pks if verb == "SELECT" else sorted(pks):
        if any(held[:2] == (model, pk) for held in _transaction.locks):
            continue
        lock = Lock(model, pk, is_new=verb == "INSERT")
        if can_wait:
            _check(lock, context["connection"].connection)
        _transaction.locks.append(lock)
    return result


def _returned(result, column, parameters):
    """A statement that returns other columns only, as an inbox's does, ends with its key."""
    for index in range(result.nfields):
        if result.fname(index).decode() in (column, "pk"):
            return [result.get_value(row, index).decode() for row in range(result.ntuples)]
    return [parameters[-1]] if result.ntuples else []


def _check(lock, database):
    for held in _transaction.locks:
        if not held.is_new and _comes_before(lock, held, database):
            frames = [each for each in traceback.extract_stack() if each.filename.startswith(_APPS)]
            faults.append(
                f"{lock.model.__name__} {lock.pk} was locked after"
                f" {held.model.__name__} {held.pk}:\n{''.join(traceback.format_list(frames))}"
            )
            return


def _comes_before(one, other, database):
    if one.model is not other.model:
        return ORDER.index(one.model) < ORDER.index(other.model)
    if one.model is not Match:
        return one.pk < other.pk
    # The older comes first, as a match does before its rematch.
    opened = "(SELECT created_at FROM games_match WHERE id = %s)"
    return database.execute(f"SELECT {opened} < {opened}", [one.pk, other.pk]).fetchone()[0]
