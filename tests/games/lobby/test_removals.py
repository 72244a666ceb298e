"""Whoever is removed from a table stays out, by every way in, until its host invites them."""

import pytest

from games.moderation import match_actions
from games.moderation.audit import ActionContext
from players.models import Player
from tests.kit.rated import desert, members
from tests.kit.tables import seat
from tests.kit.worker import committing


def people_at(match):
    return [held["player"]["id"] for held in match["seats"] if held["player"]]


@pytest.fixture
def old(api):
    table = seat(api, members(api, 3), visibility="public", turn_seconds=60)
    desert(table)
    return table


@pytest.fixture(params=["seated", "invited"])
def new(request, old):
    """The path of a rematch, from which its host has removed `old[1]`."""
    path = f"/matches/{old.post(0, 'rematch').ok()['id']}"
    if request.param == "seated":
        old.post(1, "rematch").ok()
    old[0].delete(f"{path}/seats/1").ok()
    return path


def test_no_way_leads_back_in(api, old, new):
    host, removed, _ = old.people
    match = host.get(new).ok()
    for way in (f"{old.path}/rematch", f"{new}/join", f"/invites/{match['invite_code']}/accept"):
        removed.post(way).refused(403, "removed_from_table")
    assert removed.get("/lobby").ok()["results"] == []
    assert removed.post("/quick-match").ok()["id"] != match["id"]
    assert api.guest().post("/quick-match").ok()["id"] == match["id"]


def test_the_host_can_invite_them_back(old, new):
    old[0].put(f"{new}/seats/1", {"kind": "invited", "player": old[1].id}).ok()
    assert old.post(1, "rematch").ok()["you"]["seat"] == 1


def test_a_removal_holds_when_the_rematch_is_offered_again(old, new):
    for _ in range(2):
        old[0].post(f"{new}/cancel").ok()
        old.post(1, "rematch").refused(403, "removed_from_table")
        again = old.post(0, "rematch").ok()
        assert people_at(again) == [old[0].id, old[2].id]
        new = f"/matches/{again['id']}"


def test_a_removal_holds_at_a_rematch_of_the_rematch(old, new):
    old[0].post(f"{new}/cancel").ok()
    again = old[0].post(f"{new}/rematch").ok()
    old[1].post(f"/matches/{again['id']}/join").refused(403, "removed_from_table")


def test_a_guest_s_seat_cannot_be_merged_into_the_removed_account(api, old, new):
    guest = api.guest()
    guest.post(f"{new}/join").ok()
    old[1].post("/me/merges", {"guest_token": guest.token}).ok()
    assert people_at(old[0].get(new).ok()) == [old[0].id, old[2].id]


def test_a_guest_s_removal_passes_to_the_account(api, old, new):
    guest, (account,) = api.guest(), members(api, 1)
    guest.post(f"{new}/join").ok()
    old[0].delete(f"{new}/seats/1").ok()
    account.post("/me/merges", {"guest_token": guest.token}).ok()
    account.post(f"{new}/join").refused(403, "removed_from_table")


def test_a_moderator_s_removal_holds_at_the_rematch(api):
    table = seat(api, people=3, visibility="public")
    context = ActionContext(Player.objects.create_superuser("moderator", ""), "Abuse.")
    with committing():
        match_actions.replace(context, table.id, table[1].id)
    desert(table, [0, 2])
    path = f"/matches/{table.post(0, 'rematch').ok()['id']}"
    table[2].post(f"{path}/leave").ok()
    table[1].post(f"{path}/join").refused(403, "removed_from_table")


def test_whoever_a_moderator_removes_from_a_waiting_table_is_told(api):
    host, guest = api.guest(), api.guest()
    seats = [{"kind": "me"}, {"kind": "open"}, {"kind": "open"}, {"kind": "open"}]
    match = host.post("/matches", {"seats": seats, "visibility": "public"}).ok(201)
    guest.post(f"/matches/{match['id']}/join").ok()
    context = ActionContext(Player.objects.create_superuser("moderator", ""), "Abuse.")
    with committing():
        match_actions.replace(context, match["id"], guest.id)
    assert [item["reason"] for item in guest.notifications()] == ["seat_freed"]


def test_a_repeated_removal_spares_whoever_sat_down_next(api):
    host, first, second = api.guest(), api.guest(), api.guest()
    seats = [{"kind": "me"}, {"kind": "open"}, {"kind": "open"}, {"kind": "open"}]
    path = (
        f"/matches/{host.post('/matches', {'seats': seats, 'visibility': 'public'}).ok(201)['id']}"
    )
    for joiner, left_in_it in ((first, None), (second, second.id)):
        assert joiner.post(f"{path}/join").ok()["you"]["seat"] == 1
        after = host.delete(f"{path}/seats/1?player={first.id}").ok()["seats"][1]
        assert (after["player"] or {}).get("id") == left_in_it


def test_making_room_for_a_friend_keeps_the_code_that_they_were_sent(api):
    host, seats = api.guest(), [{"kind": "me"}, {"kind": "bot"}, *[{"kind": "open"}] * 2]
    match = host.post("/matches", {"seats": seats}).ok(201)
    for number in (1, 2):
        freed = host.delete(f"/matches/{match['id']}/seats/{number}").ok()
        assert freed["invite_code"] == match["invite_code"]
