from games.matches.models import Match
from players.models import Player


def registered(api, **fields):
    client = api.guest()
    Player.objects.filter(pk=client.id).update(username=client.id, **fields)
    return client


def quick(client, **wanted):
    return client.post("/quick-match", wanted).ok()


def test_people_who_want_the_same_game_meet(api):
    ann = api.guest()
    first = quick(ann)
    assert quick(ann) == first
    for other in ({"preset": "spot"}, {"turn_seconds": 30}, {"max_hands": 4}):
        assert quick(api.guest(), **other)["id"] != first["id"]
    later = [quick(api.guest()) for _ in range(4)]
    assert [match["id"] == first["id"] for match in later] == [True, True, True, False]
    assert later[2]["status"] == "active"


def test_a_set_is_a_game_of_its_own(api):
    single = quick(api.guest(), max_hands=4)
    pairs = quick(api.guest(), max_hands=4, hands_at_once=2)
    *_, whole = (quick(api.guest(), max_hands=4, hands_at_once=n) for n in (4, 4, 5, 16))

    assert len({single["id"], pairs["id"], whole["id"]}) == 3
    assert (whole["status"], whole["rules"]["hands_at_once"]) == ("active", 4)
    assert (whole["finish_early"], single["finish_early"]) == (True, False)
    assert [hand["number"] for hand in whole["open_hands"]] == [1, 2, 3, 4]
    assert quick(api.guest(), max_hands=4, hands_at_once=1)["id"] == single["id"]
    for hands in (0, 17):
        api.guest().post("/quick-match", {"hands_at_once": hands}).invalid("hands_at_once")


def test_a_table_that_waited_through_an_upgrade_is_still_in_its_pool(api):
    match = quick(api.guest())
    as_in_1_1_0 = "9abbec57dd72924e72da994ed37e2095"
    assert Match.objects.get(pk=match["id"]).pool == as_in_1_1_0


def test_a_fitting_table_that_somebody_set_up_is_used(api):
    seats = [{"kind": "me"}, *[{"kind": "open"}] * 3]
    table = api.guest().post(
        "/matches", {"seats": seats, "visibility": "public", "turn_seconds": 60}
    )
    assert quick(api.guest())["id"] == table.ok(201)["id"]


def test_bots_fill_in_at_the_earliest_wish(api, clock):
    ann = api.guest()
    path = f"/matches/{quick(ann, bots_after_seconds=60)['id']}"
    quick(api.guest(), bots_after_seconds=10)
    clock.advance(seconds=9)
    assert ann.get(path).ok()["status"] == "waiting"
    clock.advance(seconds=1)
    assert [held["kind"] for held in ann.get(path).ok()["seats"]] == [
        "player",
        "player",
        "bot",
        "bot",
    ]


def test_a_rated_table_can_be_reached_only_by_quick_match(api):
    ann, bob = registered(api), registered(api)
    match = quick(ann, rated=True)
    path = f"/matches/{match['id']}"
    assert (match["rated"], match["host_seat"], match["invite_code"]) == (True, None, None)
    assert bob.get("/lobby").ok()["results"] == []
    bob.post(f"{path}/join").refused(403, "rated_table")
    ann.post(f"{path}/start").refused(403, "not_host")
    assert quick(bob)["id"] != match["id"]
    assert quick(registered(api, automated=True), rated=True)["id"] != match["id"]
    assert quick(bob, rated=True)["id"] == match["id"]


def test_rated_seats_are_random(api):
    ann = registered(api)
    assert len({quick(ann, rated=True, max_hands=n)["you"]["seat"] for n in range(1, 21)}) > 1


def test_rated_play_needs_an_account_and_has_no_bots(api):
    api.guest().post("/quick-match", {"rated": True}).refused(403, "account_required")
    registered(api).post("/quick-match", {"rated": True, "bots_after_seconds": 5}).invalid(
        "bots_after_seconds"
    )
