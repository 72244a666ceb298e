"""What an upgrade works out for the matches that an older release stored."""

from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from games.matches.models import Seat
from tests.kit.chat import say
from tests.kit.rated import desert, members, rated_table
from tests.kit.tables import seat


def migrate(app, name):
    [operation] = import_module(f"{app}.migrations.{name}").Migration.operations
    operation.code(apps, SimpleNamespace(connection=connection))


def test_a_rated_match_gets_its_changes(api):
    table = rated_table(members(api))
    desert(table)
    expected = table.view()["seats"]
    Seat.objects.update(rating_change=None)
    migrate("games.ratings", "0002_changes_on_seats")
    assert table.view()["seats"] == expected
    assert all(held["rating_change"] < 0 for held in expected)


def test_the_chat_of_a_match_that_has_ended_counts_as_read(api):
    people = [api.guest(), api.guest()]
    over, live = seat(api, people), seat(api, people)
    for table in (over, over, live):
        say(table, 1, "Hello")
    desert(over)
    migrate("games.chat", "0003_old_chat_is_read")
    listed = people[0].get("/matches").ok()["results"]
    assert {match["id"]: match["unread_messages"] for match in listed} == {over.id: 0, live.id: 1}
