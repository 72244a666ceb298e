import pytest

from players.models import Player
from tests.kit.rated import (
    annul,
    desert,
    members,
    play_out,
    profile,
    rated_table,
    seat_0_shoots,
    sit_out,
)
from tests.kit.tables import seat

NOTHING = {
    "matches": 0,
    "wins": 0,
    "abandoned": 0,
    "hands": 0,
    "points_per_hand": None,
    "moons": 0,
    "queens_taken": 0,
    "timeouts": 0,
}


def statistics(client):
    return profile(client)["statistics"]


def test_a_profile_is_public_and_holds_nothing_private(api):
    (member,) = members(api, 1)
    username = Player.objects.get(pk=member.id).username
    shown = api.guest().get(f"/players/{member.id}").ok()
    assert set(shown) == {
        "id",
        "display_name",
        "automated",
        "bio",
        "daily_streak",
        "created_at",
        "ratings",
        "statistics",
        "head_to_head",
    }
    assert shown["statistics"] == NOTHING
    assert member.get(f"/players/{username.upper()}").ok() == shown
    member.get("/players/nobody").refused(404, "not_found")


def test_statistics_agree_with_the_hands(api):
    table = seat(api, people=4, rules={"max_hands": 3, "target": 500})
    view = play_out(table)
    hands = [table[0].get(f"{table.path}/hands/{number}").ok() for number in (1, 2, 3)]
    queens = [t["winner"] for hand in hands for t in hand["tricks"] if "QS" in t["cards"]]
    for number, client in enumerate(table.people):
        assert statistics(client) == NOTHING | {
            "matches": 1,
            "wins": int(number in view["result"]["winners"]),
            "hands": 3,
            "points_per_hand": round(view["seats"][number]["total"] / 3, 2),
            "moons": sum(hand["shooter"] == number for hand in hands),
            "queens_taken": queens.count(number),
        }


@pytest.mark.parametrize(("teams", "moons"), [(False, [1, 0, 0, 0]), (True, [1, 0, 1, 0])])
def test_a_moon_counts_for_its_side(api, monkeypatch, teams, moons):
    seat_0_shoots(monkeypatch)
    table = seat(api, people=4, preset="no_pass", rules={"max_hands": 1, "teams": teams})
    play_out(table)
    assert [statistics(client)["moons"] for client in table.people] == moons
    assert [statistics(client)["queens_taken"] for client in table.people] == [1, 0, 0, 0]


def test_the_hands_that_a_bot_played_for_an_absent_player_are_not_theirs(api, monkeypatch):
    seat_0_shoots(monkeypatch)
    table = seat(api, people=2, preset="no_pass", rules={"max_hands": 3})
    play_out(table, until=lambda locked: locked.state.scores)
    sit_out(table, 0, moves=25)
    play_out(table)
    first_hand = {"hands": 1, "points_per_hand": 0, "moons": 1, "queens_taken": 1}
    assert statistics(table[0]) == NOTHING | {"matches": 1} | first_hand


def test_custom_deals_annulled_and_unrated_deserted_matches_do_not_count(api):
    players = [api.guest() for _ in range(4)]
    play_out(seat(api, people=players, hands="2C | | | ", rules={"max_hands": 1}))
    annulled = seat(api, people=players, rules={"max_hands": 1})
    play_out(annulled)
    annul(annulled)
    desert(seat(api, people=players))
    assert [statistics(client) for client in players] == [NOTHING] * 4


def test_a_profile_takes_the_same_queries_however_much_was_played(api, django_assert_num_queries):
    players = members(api)
    for preset in ("no_pass", "spot", "omnibus"):
        desert(rated_table(players, preset))
        with django_assert_num_queries(5):
            shown = profile(players[0])
    assert (len(shown["ratings"]), shown["statistics"]["matches"]) == (3, 3)
