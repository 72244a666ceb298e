"""Ways to gain a rating without beating anyone."""

import pytest

from games.ratings import signs
from games.ratings.models import Performance, Rating
from players.models import Player
from tests.kit.panel import Panel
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


def rating(client):
    return profile(client)["ratings"][0]


def walk_over(winner, leavers):
    table = rated_table([winner, *leavers])
    desert(table, map(table.people.index, leavers))
    play_out(table)
    return table


def test_ten_walkovers_earn_little_cost_the_leavers_and_show_to_moderators(api, clock):
    winner, *leavers = members(api)
    panel = Panel(api, "moderator")
    for number in range(10):
        assert len(signs.easy_winners()) == (number >= signs.MIN_WALKOVERS)
        walk_over(winner, leavers)
    shown = rating(winner)
    assert 1000 < shown["rating"] < 1010
    assert (shown["matches"], shown["played"], shown["provisional"]) == (10, 0, True)
    assert all(rating(leaver)["rating"] < 720 for leaver in leavers)
    assert winner.get("/leaderboards/no_pass", established="true").ok()["results"] == []

    page = panel.read("signs/")
    assert f"{winner.player['display_name']} 10 matches 10 10 3" in page
    assert all(f"{leaver.player['display_name']} (10)" in page for leaver in leavers)
    history = panel.read(f"players/player/{winner.id}/change/")
    assert "Won 10 of 10 recent rated matches, with 10 walkovers, against 3 opponents." in history
    assert len(panel.listed("games/match/", kind="rated", q=winner.id)) == 10

    own, accomplice = (Player.objects.get(pk=each.id) for each in (winner, leavers[0]))
    assert signs.easy_winners(without=own) == signs.easy_winners(player=accomplice) == []
    assert accomplice not in dict(signs.easy_winners(without=accomplice)[0].most_met)
    leavers[0].delete("/me").ok(204)
    assert signs.easy_winners()[0].walkovers == 10
    clock.advance(days=31)
    assert signs.easy_winners() == []


def test_each_walkover_earns_half_the_last_though_the_leavers_are_new(api):
    (winner,) = members(api, 1)
    for _ in range(3):
        walk_over(winner, members(api, 3))
    gains = Player.objects.get(pk=winner.id).performances.order_by("pk")
    first, *later = gains.values_list("mu_change", flat=True)
    assert later == pytest.approx([first / 2, first / 4], rel=0.02)


def test_opponents_who_always_lose_show_to_moderators_despite_a_short_loss(api, monkeypatch):
    monkeypatch.setattr(signs, "MIN_WINS", 3)
    (winner,) = members(api, 1)
    for _ in range(3):
        assert signs.easy_winners() == []
        monkeypatch.setattr("secrets.randbelow", lambda seats: 0)  # The first to come has seat 0.
        seat_0_shoots(monkeypatch)
        play_out(rated_table([winner, *members(api, 3)], max_hands=10))
    assert rating(winner)["played"] == 1.2  # Four moons end a match.
    play_out(rated_table([*members(api, 3), winner]))
    (sign,) = signs.easy_winners()
    assert (sign.player.pk, sign.matches, sign.wins, sign.walkovers) == (winner.id, 4, 3, 0)
    assert sign.opponents == 12
    play_out(rated_table([*members(api, 3), winner], max_hands=10))
    assert signs.easy_winners() == []


def test_a_loser_who_leaves_on_the_last_card_takes_little_from_the_winners(api, monkeypatch):
    seat_0_shoots(monkeypatch)
    tables = [rated_table(members(api), max_hands=4) for _ in range(2)]
    play_out(tables[1], until=lambda locked: locked.state.answered[3] == 51)
    desert(tables[1], [3])
    stayed, left = ([seat["rating_change"] for seat in play_out(each)["seats"]] for each in tables)
    assert stayed[0] - 2 <= left[0] <= stayed[0]
    assert left[3] < stayed[3]
    assert rating(tables[1][0])["played"] == 0.397
    assert not Performance.objects.filter(walkover=True).exists()


def test_the_same_opponents_count_for_less_until_a_month_has_passed(api, clock):
    players, played = members(api), [0]

    def adds(table):
        play_out(table)
        played.append(rating(players[0])["played"])
        return round(1000 * (played[-1] - played[-2]))

    assert [adds(rated_table(players)) for _ in range(2)] == [100, 83]
    stored = list(Rating.objects.order_by("pk").values())
    third = rated_table(players)
    assert adds(third) == 71
    annul(third)
    assert list(Rating.objects.order_by("pk").values()) == stored
    played.pop()
    assert adds(rated_table([*players[:2], *members(api, 2)])) == 90  # (71 + 100 + 100) / 3
    clock.advance(days=31)
    assert adds(rated_table(players)) == 100


def test_leaving_a_regular_opponent_costs_in_full(api):
    regulars = members(api)
    play_out(rated_table(regulars, "spot"))
    tables = rated_table(regulars), rated_table(members(api))
    for table in tables:
        desert(table)
    assert rating(tables[0][0]) == rating(tables[1][0])


@pytest.mark.parametrize(
    ("way", "gain", "played"),
    [("leaves on the last card", 20, 0.097), ("returns for the last card", 9, 0.069)],
)
def test_a_seat_that_wins_without_its_player_forfeits(api, monkeypatch, way, gain, played):
    seat_0_shoots(monkeypatch)
    table = rated_table(members(api))
    if way == "leaves on the last card":
        play_out(table, until=lambda locked: locked.state.answered[0] == 12)
        desert(table, [0])
    else:
        sit_out(table, 0, moves=12)
    assert not any(seat["absent"] for seat in table.view()["seats"])
    over = play_out(table)
    (listed,) = table[0].get("/matches").ok()["results"]
    for shown in (over, listed):
        assert [seat["absent"] for seat in shown["seats"]] == [True, False, False, False]
    assert over["result"]["winners"] == [0]
    assert [seat["rating_change"] for seat in over["seats"]] == [-32, *[gain] * 3]
    assert [rating(client)["played"] for client in table.people] == [0, *[played] * 3]
    assert [profile(client)["statistics"]["wins"] for client in table.people] == [0, 1, 1, 1]
    assert table[0].get(f"/players/{table[1].id}").ok()["head_to_head"]["losses"] == 1


def test_a_short_absence_forfeits_nothing(api, monkeypatch):
    seat_0_shoots(monkeypatch)
    table = rated_table(members(api))
    sit_out(table, 0, moves=3)
    assert not play_out(table)["seats"][0]["absent"]
    assert rating(table[0])["rating"] > 1030
    assert profile(table[0])["statistics"]["moons"] == 1
