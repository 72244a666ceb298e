"""SQLite's writers are served in the order in which they came."""

import threading
from contextlib import closing

import pytest
from django.db import IntegrityError, OperationalError
from django.db.utils import ConnectionHandler

from config import environment
from config.core.sqlite.writers import writers_of
from tests.kit.processes import wait_until

pytestmark = pytest.mark.embedded


@pytest.fixture
def connect(db, tmp_path):
    def connect(**options):
        settings = environment.sqlite_in(tmp_path)
        settings["OPTIONS"] |= options
        return closing(ConnectionHandler({"default": settings})["default"])

    with connect() as database:
        database.cursor().execute("CREATE TABLE visits (who TEXT UNIQUE)")
    return connect


@pytest.fixture
def queue(tmp_path):
    return writers_of(tmp_path / environment.DATABASE_FILE).queue


def visit(database, who):
    database.cursor().execute("INSERT INTO visits VALUES (%s)", [who])


def begin(database):
    database.cursor().execute("BEGIN IMMEDIATE")


def test_a_writer_who_comes_straight_back_waits_for_those_who_came_meanwhile(connect, queue):
    def bystander(who):
        with connect() as database:
            if who == "in a transaction":
                begin(database)
            visit(database, who)
            database.commit()

    others = ["in a transaction", "with one statement"]
    threads = [threading.Thread(target=bystander, args=[who]) for who in others]
    with connect() as busy:
        begin(busy)
        for ahead, thread in enumerate(threads, 1):
            thread.start()
            wait_until(lambda ahead=ahead: len(queue) > ahead, "a writer to join the queue")
        busy.commit()
        visit(busy, "back again")
        visits = busy.cursor().execute("SELECT who FROM visits ORDER BY rowid").fetchall()
    for thread in threads:
        thread.join()
    assert [who for (who,) in visits] == [*others, "back again"]


@pytest.mark.parametrize("ending", ["commit", "rollback", "close"])
def test_a_turn_lasts_until_its_transaction_ends(connect, queue, ending):
    with connect() as first, connect(timeout=0) as second:
        begin(first)
        with pytest.raises(OperationalError, match="locked"):
            visit(second, "too soon")
        assert second.cursor().execute("SELECT * FROM visits").fetchall() == []
        getattr(first, ending)()
        visit(second, "in turn")
    assert not queue


def test_a_write_that_fails_gives_up_its_turn(connect, queue):
    with connect() as database:
        visit(database, "ann")
        with pytest.raises(IntegrityError):
            visit(database, "ann")
        assert not queue
