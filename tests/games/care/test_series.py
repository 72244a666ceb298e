from games.matches.api.presentation import match_json
from games.matches.selectors import load_table
from tests.kit.accounts import sign_up
from tests.kit.rated import annul, play_out
from tests.kit.tables import Seated, seat

ONE_HAND = {"preset": "no_pass", "rules": {"max_hands": 1}}


def rematch(table):
    ids = [table.post(number, "rematch").ok()["id"] for number in range(len(table.people))]
    return Seated(ids[0], table.people)


def series_of(*views):
    seats = [
        {
            "seat": number,
            "wins": sum(number in view["result"]["winners"] for view in views),
            "points": sum(view["seats"][number]["total"] for view in views),
        }
        for number in range(4)
    ]
    return {"matches": len(views), "seats": seats}


def test_it_adds_up_the_finished_matches_less_any_that_is_annulled(api, django_assert_num_queries):
    first = seat(api, people=2, **ONE_HAND)
    one = play_out(first)
    assert one["series"] is None
    second = rematch(first)
    assert second.view()["series"] == series_of(one)
    two = play_out(second)
    assert two["series"] == series_of(one, two)
    dropped = rematch(second)
    for client in dropped.people:
        client.put(f"{dropped.path}/stop").ok()
    last = rematch(dropped)
    assert last[0].get("/matches").ok()["results"][0]["series"] == series_of(one, two)
    with django_assert_num_queries(2):  # The match and its seats, as for any match.
        assert match_json(load_table(last.id), None)["series"]["matches"] == 2

    annul(first)
    assert second.view()["series"] is None  # Nothing before it counts.
    assert last.view()["series"] == series_of(two)
    annul(second)
    assert last.view()["series"] is None


def test_a_score_belongs_to_the_player_and_not_to_the_seat(api):
    first = seat(api, people=4, **ONE_HAND)
    before = series_of(play_out(first))["seats"]
    second = Seated(first.post(0, "rematch").ok()["id"], first.people)
    for number in (1, 2):
        second.post(number, "leave").ok()
    for number, player in ((1, first[2]), (2, api.guest())):
        invitation = {"kind": "invited", "player": player.id}
        second[0].put(f"{second.path}/seats/{number}", invitation).ok()
    for guest in (first[0], first[3]):
        account = sign_up(api, f"member-{guest.id}")
        account.post("/me/merges", {"guest_token": guest.token}).ok()
    assert account.get(second.path).ok()["series"]["seats"] == [
        before[0],
        before[2] | {"seat": 1},
        {"seat": 2, "wins": 0, "points": 0},
        before[3],
    ]
