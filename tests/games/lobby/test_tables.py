import pytest

from players.models import Player
from tests.kit.tables import EASY_BOT, Seated, seat

ME, OPEN = {"kind": "me"}, {"kind": "open"}


@pytest.fixture
def people(api):
    return [api.guest() for _ in range(4)]


def open_table(people, *seats, **options):
    match = people[0].post("/matches", {"seats": [ME, *seats], **options}).ok(201)
    return Seated(match["id"], people), match["invite_code"]


def kinds(match):
    return [held["kind"] for held in match["seats"]]


def test_friends_join_by_code_and_the_last_starts_the_match(api, people):
    table, code = open_table(people, OPEN, EASY_BOT, OPEN, entropy="a")
    preview = api.get(f"/invites/%20{code.lower()}").ok()
    assert preview["fairness"]["commitment"] == table.view()["fairness"]["commitment"]
    assert (preview["you"], preview["invite_code"]) == (None, None)
    joined = people[1].post(f"/invites/{code}/accept", {"entropy": "b"}).ok()
    assert (joined["you"]["seat"], joined["invite_code"]) == (1, code)
    assert people[1].post(f"/invites/{code}/accept").ok() == joined
    started = people[2].post(f"/invites/{code}/accept").ok()
    assert (started["status"], started["invite_code"]) == ("active", None)
    assert started["fairness"]["salt"] == "a|b||"
    assert people[2].post(f"/invites/{code}/accept").ok()["you"]["seat"] == 3
    people[3].post(f"/invites/{code}/accept").refused(409, "match_full")
    assert [item["type"] for item in people[0].notifications()] == ["match_started", "your_turn"]


@pytest.mark.parametrize("code", ["NOSUCHCODE", "-", "%20"])
def test_an_unknown_code(api, code):
    seat(api)
    api.get(f"/invites/{code}").refused(404, "not_found")


@pytest.mark.parametrize(
    "acts",
    [["start"], ["start", "leave"], ["cancel"], ["invite"]],
    ids=["started", "ended", "cancelled", "every seat is kept"],
)
def test_a_code_previews_only_a_table_that_can_be_joined(api, people, acts):
    table, code = open_table(people, OPEN, EASY_BOT)
    kept = {"kind": "invited", "player": people[1].id}
    for act in acts:
        (
            table[0].put(f"{table.path}/seats/1", kept) if act == "invite" else table.post(0, act)
        ).ok()
    assert api.get(f"/invites/{code}").refused(404, "not_found") == api.get("/invites/NONE").json


def test_a_preview_names_nobody_who_is_only_invited_and_shows_no_vacation(api, people):
    table, code = open_table(people, OPEN, {"kind": "invited", "player": people[1].id})
    people[0].put("/me/vacation").ok()
    assert table.view()["seats"][0]["vacation_until"]
    preview = api.get(f"/invites/{code}").ok()
    host, _, kept = preview["seats"]
    assert (host["player"]["id"], host["vacation_until"]) == (people[0].id, None)
    assert (kept["kind"], kept["player"]) == ("invited", None)
    assert (preview["fairness"]["secret"], preview["fairness"]["salt"]) == (None, None)


def test_an_invited_seat_is_kept_and_can_be_declined(people):
    Player.objects.filter(pk=people[2].id).update(username="Cy", username_key="cy")
    invited = [{"kind": "invited", "player": name} for name in (people[1].id, " CY ")]
    table, code = open_table(people, *invited)
    assert code is None
    assert [item["match"] for item in people[1].notifications("invited")] == [table.id]
    assert people[1].get("/matches").ok()["results"][0]["you"] is None
    table.post(3, "join").refused(404, "not_found")
    assert table.post(1, "join").ok()["you"]["seat"] == 1
    assert kinds(table.post(2, "leave").ok()) == ["player", "player", "open"]
    assert table.events(0, "seat_changed")[-1]["reason"] == "declined"
    people[2].get(table.path).refused(404, "not_found")
    assert table.view()["invite_code"]


def test_the_lobby_lists_public_tables_with_an_open_seat(people):
    open_table(people, OPEN, OPEN)
    open_table(people, OPEN, OPEN, visibility="public", preset="spot")
    table, _ = open_table(people, OPEN, EASY_BOT, visibility="public")
    assert len(people[1].get("/lobby").ok()["results"]) == 2
    (listed,) = people[1].get("/lobby", preset="Hearts").ok()["results"]
    assert (listed["id"], listed["invite_code"]) == (table.id, None)
    assert table.post(1, "join").ok()["status"] == "active"
    table.post(2, "join").refused(409, "match_full")
    assert people[1].get("/lobby", preset="hearts").ok()["results"] == []


def test_only_the_host_starts_and_only_once(people):
    table, code = open_table(people, OPEN, OPEN, {"kind": "invited", "player": people[3].id})
    people[1].post(f"/invites/{code}/accept").ok()
    for action in ("start", "cancel"):
        table.post(1, action).refused(403, "not_host")
        table.post(2, action).refused(404, "not_found")
    match = table.post(0, "start", {"level": "easy"}).ok()
    assert [held["bot"] for held in match["seats"]] == [None, None, "easy", "easy"]
    table.post(0, "cancel").refused(409, "match_not_waiting")


def test_cancelling_shows_the_secret_and_closes_the_table(people):
    table, code = open_table(people, OPEN, OPEN)
    match = table.post(0, "cancel").ok()
    assert (match["status"], match["invite_code"]) == ("cancelled", None)
    assert match["fairness"]["secret"]
    people[1].post(f"/invites/{code}/accept").refused(409, "match_not_active")


def test_freeing_a_seat_changes_the_code(people):
    table, code = open_table(people, OPEN, OPEN)
    people[1].post(f"/invites/{code}/accept").ok()
    match = people[0].delete(f"{table.path}/seats/1").ok()
    assert kinds(match) == ["player", "open", "open"]
    assert match["invite_code"] != code
    people[1].post(f"/invites/{code}/accept").refused(404, "not_found")
    people[0].delete(f"{table.path}/seats/0").refused(409, "own_seat")
    people[0].delete(f"{table.path}/seats/3").refused(404, "not_found")


def test_hosting_passes_on_and_an_empty_table_closes(people):
    table, code = open_table(people, OPEN, OPEN)
    people[1].post(f"/invites/{code}/accept").ok()
    assert table.post(0, "leave").ok()["host_seat"] == 1
    assert table.post(1, "leave").ok()["status"] == "cancelled"


def test_a_table_that_waits_14_days_is_cancelled(people, clock):
    table, _ = open_table(people, OPEN, OPEN)
    clock.advance(days=14, seconds=-1)
    assert table.view()["status"] == "waiting"
    clock.advance(seconds=1)
    assert table.events()[-1]["reason"] == "expired"
    assert people[0].notifications("match_stopped")[0]["status"] == "cancelled"


def test_everyone_who_asks_for_a_rematch_lands_in_the_same_one(api):
    old = seat(api, people=2, preset="spot", rules={"max_hands": 1}, hands="2C", turn_seconds=60)
    old.post(0, "rematch").refused(409, "match_not_over")
    old.play_until()
    new = old.post(1, "rematch").ok()
    assert kinds(new) == ["invited", "player", "bot", "bot"]
    assert (new["rules"], new["turn_seconds"], new["custom_deals"]) == (
        old.view()["rules"],
        60,
        False,
    )
    assert old.view()["rematch"] == old.events(0, "rematch_offered")[0]["match"] == new["id"]
    assert old[0].notifications("rematch_offered")[0]["match"] == new["id"]
    assert old.post(1, "rematch").ok() == new
    joined = old.post(0, "rematch").ok()
    assert (joined["id"], joined["status"]) == (new["id"], "active")
