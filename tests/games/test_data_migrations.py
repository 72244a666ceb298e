"""What an upgrade works out for the matches that an older release stored."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from games.matches.models import Hand, Match, Seat
from games.ratings.models import Encounter, Performance, Rating
from tests.kit.chat import say
from tests.kit.rated import desert, members, play_out, rated_table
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


def test_stored_ratings_keep_their_numbers_and_learn_what_was_played(api, clock):
    for preset, leavers in [
        ("no_pass", []),
        ("no_pass", [1]),
        ("no_pass", [0, 1, 2]),
        ("no_pass", [0, 1, 2, 3]),
        ("partnership", []),
        ("partnership", [0, 2]),
    ]:
        desert(table := rated_table(members(api), preset), leavers)
        play_out(table)
    table = rated_table(members(api), "partnership", max_hands=2)
    play_out(table, until=lambda locked: len(locked.state.scores) == 1)
    desert(table, [1])
    play_out(table)

    def stored():
        return [
            list(rows.objects.order_by("pk").values()) for rows in (Rating, Performance, Encounter)
        ]

    expected = stored()
    clock.advance(days=1)
    Rating.objects.update(played=0)
    Performance.objects.update(played=0, side=0, absent=False, walkover=False)
    Encounter.objects.update(ended_at=timezone.now())
    migrate("games.ratings", "0004_weigh_earlier_matches")
    assert stored() == expected


def test_a_rated_match_with_damaged_rules_counts_by_its_hands(api):
    play_out(rated_table(members(api)))
    Match.objects.update(rules=["damaged"])
    migrate("games.ratings", "0004_weigh_earlier_matches")
    assert list(Rating.objects.values_list("played", flat=True)) == [100] * 4


def test_the_chat_of_a_match_that_has_ended_counts_as_read(api):
    people = [api.guest(), api.guest()]
    over, live = seat(api, people), seat(api, people)
    for table in (over, over, live):
        say(table, 1, "Hello")
    desert(over)
    migrate("games.chat", "0003_old_chat_is_read")
    listed = people[0].get("/matches").ok()["results"]
    assert {match["id"]: match["unread_messages"] for match in listed} == {over.id: 0, live.id: 1}


@pytest.mark.parametrize("is_packed", [False, True])
def test_stored_tricks_learn_that_the_server_played_them(api, is_packed):
    hands = "2C-AC | 2D-AD | 2H-AH | 2S-AS"
    table = seat(api, people=4, preset="no_pass", hands=hands, rules={"max_hands": 1})
    table.play("2C 2D 2H 2S")
    table.post(0, "claim").ok()
    if is_packed:
        call_command("pack", "--idle-days", "0")
    snapshot = Match.objects.get().snapshot
    snapshot["hands"][0]["tricks"] = [trick[:4] for trick in Hand.objects.get().tricks]
    Match.objects.update(snapshot=snapshot)
    Hand.objects.update(tricks=snapshot["hands"][0]["tricks"])
    migrate("games", "0020_played_out_tricks")
    tricks = table.view()["hand"]["tricks"]
    assert [trick["played_out"] for trick in tricks] == [None] + ["claimed"] * 12
    call_command("check_log")


def test_a_packed_match_with_no_such_trick_is_left_alone(api, django_assert_num_queries):
    seat(api, people=4, rules={"max_hands": 1}).play_until()
    call_command("pack", "--idle-days", "0")
    with django_assert_num_queries(2):  # The rows, and the packs.
        migrate("games", "0020_played_out_tricks")
