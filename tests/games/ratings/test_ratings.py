from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from games.engine.events import MatchCancelled
from games.matches.changes import changing
from games.matches.models import Actor
from games.ratings.models import Encounter, Pair, Performance, Rating
from games.ratings.skill import NEWCOMER
from players.models import Player
from tests.kit.racing import at_once
from tests.kit.rated import annul, desert, members, play_out, profile, rated_table
from tests.kit.tables import seat


@pytest.fixture
def players(api):
    return members(api)


def rating_by_seat(table):
    return [profile(client)["ratings"][0]["rating"] for client in table.people]


def skills():
    return {rating.player_id: (rating.mu, rating.sigma) for rating in Rating.objects.all()}


def board(client, preset="no_pass", **query):
    return client.get(f"/leaderboards/{preset}", **query).ok()["results"]


def test_ratings_follow_the_places(players):
    table = rated_table(players)
    places, after = play_out(table)["result"]["places"], rating_by_seat(table)
    assert [1 + sum(other > rating for other in after) for rating in after] == places
    assert profile(table[0])["ratings"] == [
        {
            "preset": "no_pass",
            "rating": after[0],
            "matches": 1,
            "played": 0.1,
            "provisional": True,
            "rank": places[0],
        }
    ]
    (result,) = table[0].get("/me/export").ok()["results"]
    assert (result["match"], result["rating_change"]) == (table.id, after[0] - 1000)


def changes_shown(match):
    return [held["rating_change"] for held in match["seats"]]


def test_each_seat_shows_its_change_until_the_match_is_annulled(players):
    table = rated_table(players)
    assert changes_shown(table.view()) == [None] * 4
    desert(table, [0, 1, 2])
    last_answer = table.post(3, "leave").ok()
    [listed] = table[0].get("/matches").ok()["results"]
    expected = [rating - 1000 for rating in rating_by_seat(table)]
    assert changes_shown(last_answer) == changes_shown(listed) == expected

    table[3].delete("/me").ok(204)
    assert changes_shown(table.view()) == [*expected[:3], None]
    annul(table)
    assert changes_shown(table.view()) == [None] * 4


def test_a_match_weighs_by_its_agreed_length_so_leaving_at_once_costs_in_full(api):
    lost = {}
    for hands in (1, 5, 10, 100):
        table = rated_table(members(api), max_hands=hands)
        desert(table)
        lost[hands] = 1000 - rating_by_seat(table)[0]
    assert lost[100] == lost[10] > 300
    assert (lost[1], lost[5]) == pytest.approx((lost[10] / 10, lost[10] / 2), abs=1)


def test_each_preset_has_its_own_rating(api):
    players = members(api, 6)
    play_out(rated_table(players[:4], "black_lady"))
    play_out(rated_table(players, "cancellation"))
    rated = [(rating["preset"], rating["matches"]) for rating in profile(players[0])["ratings"]]
    assert rated == [("black_lady", 1), ("cancellation", 1)]
    sizes = [len(board(players[0], name)) for name in ("Black-Lady", "cancellation", "spot")]
    assert sizes == [4, 6, 0]
    players[0].get("/leaderboards/poker").refused(404, "not_found")


def test_partners_win_and_lose_together(players):
    table = rated_table(players, "partnership")
    play_out(table)
    after = rating_by_seat(table)
    assert after[:2] == after[2:]
    assert Encounter.objects.count() == 4


def test_an_unrated_match_rates_nobody(api, players):
    play_out(seat(api, people=players, rules={"max_hands": 1}))
    assert (profile(players[0])["ratings"], board(players[0])) == ([], [])


def test_whoever_ends_away_places_last_whatever_the_points(players):
    table = rated_table(players)
    desert(table, [1, 2, 3])
    table.play_until()
    stayer, *leavers = rating_by_seat(table)
    assert stayer > 1000 > leavers[0] == leavers[1] == leavers[2]
    statistics = [profile(client)["statistics"] for client in table.people]
    assert [(row["wins"], row["abandoned"]) for row in statistics] == [(1, 0), *[(0, 1)] * 3]


def test_when_everybody_leaves_everybody_loses_as_much_as_one_would(api, players):
    alone, together = rated_table(members(api)), rated_table(players)
    desert(alone, [0])
    play_out(alone)
    desert(together)
    assert together.view()["status"] == "cancelled"
    assert rating_by_seat(together) == rating_by_seat(alone)[:1] * 4
    assert rating_by_seat(together)[0] < 1000


def test_everybody_timing_out_for_good_is_leaving_too(players, clock):
    table = rated_table(players)
    while table.view()["status"] == "active":
        clock.advance(seconds=61)
    clock.advance(days=14)
    assert table.view()["status"] == "cancelled"
    assert max(rating_by_seat(table)) < 1000
    assert profile(table[0])["statistics"]["timeouts"] == 2


def test_leaving_before_the_start_or_a_moderators_cancel_costs_nothing(players):
    waiting = players[0].post("/quick-match", {"rated": True}).ok()
    assert players[0].post(f"/matches/{waiting['id']}/leave").ok()["status"] == "cancelled"
    with changing(rated_table(players).id) as table:
        table.log(Actor.MODERATOR, MatchCancelled("moderator"))
    assert not Rating.objects.exists()
    assert not Performance.objects.exists()


def test_annulling_the_only_match_leaves_no_trace(players):
    before = [profile(client) for client in players]
    table = rated_table(players)
    play_out(table)
    annul(table)
    assert [profile(client) for client in players] == before
    assert set(skills().values()) == {(NEWCOMER.mu, NEWCOMER.sigma)}
    assert set(Rating.objects.values_list("played", flat=True)) == {0}
    assert set(Pair.objects.values_list("matches", "given", "expected")) == {(0, 0, 0)}
    assert board(players[0]) == []


def test_annulment_takes_back_exactly_that_match_after_later_ones(players):
    history, tables = [], []
    for _ in range(3):
        tables.append(rated_table(players))
        play_out(tables[-1])
        history.append(skills())
    for _ in range(2):
        annul(tables[1])
        for player_id, now in skills().items():
            steps = zip(*(state[player_id] for state in history), strict=True)
            assert now == tuple(third - (second - first) for first, second, third in steps)
    assert profile(players[0])["ratings"][0]["matches"] == 2
    annul(tables[2])
    assert skills() == history[0]


def test_annulling_a_match_in_play_changes_no_rating(players):
    play_out(rated_table(players))
    before = skills()
    annul(rated_table(players))
    assert skills() == before


def test_programs_have_a_board_of_their_own(api, players):
    programs = members(api, automated=True)
    for clients in (players, programs):
        play_out(rated_table(clients))
    for clients, query in [(players, {}), (programs, {"automated": "true"})]:
        listed = {leader["player"]["id"] for leader in board(players[0], **query)}
        assert listed == {client.id for client in clients}
    assert profile(programs[0])["automated"] is True


def test_a_deleted_player_is_forgotten_and_the_others_are_still_rated(players):
    first = rated_table(players)
    play_out(first)
    second = rated_table(players)
    gone, stayer = second[3], second[0]
    gone.delete("/me").ok(204)
    play_out(second)
    assert [leader["matches"] for leader in board(stayer)] == [2, 2, 2]
    stayer.get(f"/players/{gone.id}").refused(404, "not_found")
    assert not Performance.objects.filter(player=gone.id).exists()
    annul(first)
    assert [leader["matches"] for leader in board(stayer)] == [1, 1, 1]
    assert list(Pair.objects.values_list("matches", flat=True)) == [1, 1, 1]


@pytest.mark.parametrize("limit", [1, 2, 3, 100])
def test_equal_ratings_share_a_rank_across_pages(api, limit, django_assert_num_queries):
    suspended = {"suspended_until": timezone.now() + timedelta(days=1)}
    for points in (1100, 1300, 1400, 1200, 1200, 1200, 1100, 900):
        player = Player.objects.create(**(suspended if points == 1400 else {}))
        player.ratings.create(
            preset="spot", automated=False, points=points, matches=10, played=10_000
        )
    reader, seen = api.guest(), []
    following = f"/leaderboards/spot?limit={limit}"
    while following:
        with django_assert_num_queries(3):
            page = reader.get(following).ok()
        seen, following = seen + page["results"], page["next"]
    assert [leader["rank"] for leader in seen] == [1, 2, 2, 2, 5, 5, 7]
    assert len({leader["player"]["id"] for leader in seen}) == 7
    assert not any(leader["provisional"] for leader in seen)


def test_the_board_around_me_and_of_established_players(api):
    clients = [api.guest() for _ in range(7)]
    for client, points in zip(clients, (1600, 1500, 1400, 1400, 1400, 1200, 1100), strict=True):
        rating = {"preset": "spot", "automated": False, "points": points, "matches": 12}
        Rating.objects.create(
            player_id=client.id, played=9999 if points == 1500 else 10_000, **rating
        )

    def places(client, **query):
        return [(row["rank"], row["player"]["id"]) for row in board(client, "spot", **query)]

    whole = places(clients[0])
    assert places(clients[4], around="me", limit=3) == whole[3:6]
    assert places(clients[4], around="me", limit=1) == whole[4:5]
    assert places(clients[0], around="me", limit=3) == whole[:3]
    assert places(api.guest(), around="me", limit=3) == whole[:3]
    following = clients[3].get("/leaderboards/spot", around="me", limit=3).ok()["next"]
    assert [row["rank"] for row in clients[3].get(following).ok()["results"]] == [6, 7]
    assert [rank for rank, _ in places(clients[0], established="true")] == [1, 2, 2, 2, 5, 6]
    assert [(profile(client)["ratings"][0]["rank"], client.id) for client in clients] == whole


def test_matches_that_end_at_once_all_count(service):
    sign_up = partial(service.api.post, "/accounts")
    players = [
        service.api.signed_in(**sign_up({"username": name, "password": "plum-tiger-42"}).ok(201))
        for name in ("racer-a", "racer-b", "racer-c", "racer-d")
    ]
    tables = [rated_table(players, preset) for preset in ("no_pass", "spot") * 3]
    for table in tables:
        desert(table, [0, 1, 2])
    at_once(*(partial(desert, table, [3]) for table in tables))
    for client in players:
        exported = client.get("/me/export").ok()
        assert [rating["matches"] for rating in exported["ratings"]] == [3, 3]
        assert sum(rating["rating"] - 1000 for rating in exported["ratings"]) == sum(
            result["rating_change"] for result in exported["results"]
        )
