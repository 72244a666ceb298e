"""A table says which tournament and round it is part of."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.matches.selectors import load_table
from games.matches.table import Billing
from games.matches.transit import dump_table, load_table_after
from games.tournaments.models import Tournament
from tests.kit.tournaments import organise


def billing(match):
    return match["tournament_name"], match["tournament_round"]


def test_a_match_a_list_and_an_export_name_the_tournament_and_round(api):
    swiss = organise(api, "swiss", entrants=4, rounds=2).start()
    swiss.play_round()
    ann, cup = swiss[0], organise(api, "duplicate", name="Cup")
    cup.enter(ann)
    cup.start().match_of(ann)
    ann.post("/matches", {}).ok(201)

    listed = ann.get("/matches").ok()["results"]
    each = [ann.get(f"/matches/{match['id']}").ok() for match in listed]
    for matches in (listed, each, ann.get("/me/export").ok()["matches"]):
        shown = set(map(billing, matches))
        assert shown == {("Club night", 1), ("Club night", 2), ("Cup", None), (None, None)}

    with CaptureQueriesContext(connection) as queries:
        ann.get("/matches").ok()
    table = f'"{Tournament._meta.db_table}"'
    about_tournaments = [query for query in queries if table in query["sql"]]
    assert len(about_tournaments) == 2  # One for the names, and one for round 1's places.


def test_a_list_leaves_out_a_name_that_a_blocked_organiser_wrote(api):
    swiss = organise(api, "swiss", entrants=4, rounds=1).start()
    swiss[0].put(f"/me/blocks/{swiss.organiser.id}").ok(204)
    assert [*map(billing, swiss[0].get("/matches").ok()["results"])] == [(None, 1)]


def test_a_new_name_travels_to_a_process_that_holds_the_old_one(api):
    swiss = organise(api, "swiss", entrants=4, rounds=1).start()
    earlier = load_table(swiss.match_of(swiss[0]))
    Tournament.objects.update(name="Renamed")
    later = load_table_after(earlier, dump_table(load_table(earlier.match.pk)))
    assert (later.billing.name, later.billing.round) == ("Renamed", 1)


def test_loading_a_table_takes_no_query_for_them(api, django_assert_num_queries):
    swiss = organise(api, "swiss", entrants=4, rounds=1).start()
    match_id = swiss.match_of(swiss[0])
    with django_assert_num_queries(2):  # The match, and its seats.
        table = load_table(match_id)
    assert table.billing == Billing("Club night", 1, swiss.organiser.id)
    assert [seat.player.pk for seat in table.seats] == [seat.player_id for seat in table.seats]
