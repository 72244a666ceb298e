from games.lobby import chain
from games.matches import series
from games.matches.api.presentation import match_json
from games.matches.selectors import load_table
from tests.kit.accounts import sign_up
from tests.kit.rated import annul, play_out, sit_out
from tests.kit.table_page import SUIT_EACH
from tests.kit.tables import Seated, seat
from tests.kit.worker import run_tasks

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


def test_a_rematch_of_an_older_match_goes_on_from_the_latest(api):
    first = seat(api, people=2, **ONE_HAND)
    one = play_out(first)
    second = rematch(first)
    two = play_out(second)
    third = rematch(first)
    assert third.view()["series"] == series_of(one, two)
    assert rematch(second).id == third.id
    three = play_out(third)
    fourth = rematch(third)
    assert [rematch(older).id for older in (first, second)] == [fourth.id] * 2
    annul(second)
    assert fourth.view()["series"] == series_of(one, three)


def test_a_chain_is_followed_only_so_far(api, monkeypatch):
    tables = [seat(api, **ONE_HAND)]
    for _ in range(3):
        play_out(tables[-1])
        tables.append(rematch(tables[-1]))
    for module in (chain, series):
        monkeypatch.setattr(module, "MOST_FOLLOWED", 2)
    assert rematch(tables[0]).view()["series"] is None
    annul(tables[0])
    assert [table.view()["series"]["matches"] for table in tables[2:]] == [2, 3]


def test_a_match_that_a_bot_won_for_a_leaver_is_no_win(api):
    first = seat(api, people=2, preset="no_pass", deals=[SUIT_EACH], rules={"max_hands": 1})
    first.post(0, "leave").ok()  # With all the clubs, the seat shoots the moon.
    run_tasks("bots")
    while first.view(1)["you"]["prompt"]:
        first.answer(1)
        run_tasks("bots")
    assert first.view(1)["result"]["winners"] == [0]
    assert first.post(1, "rematch").ok()["series"]["seats"][0]["wins"] == 0


def test_returning_for_the_last_card_brings_no_win_and_the_highest_total(api):
    first = seat(api, people=2, preset="no_pass", deals=[SUIT_EACH], rules={"max_hands": 1})
    sit_out(first, 0, moves=12)
    assert [held["total"] for held in play_out(first)["seats"]] == [0, 26, 26, 26]
    own, *_ = first.post(0, "rematch").ok()["series"]["seats"]
    assert own == {"seat": 0, "wins": 0, "points": 26}
