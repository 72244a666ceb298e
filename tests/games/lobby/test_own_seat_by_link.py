"""An invite code leads to the reader's own seat, and tells nobody else of it."""

import pytest

from players.models import FOREVER, Player
from tests.kit.accounts import narrowed
from tests.kit.tables import EASY_BOT, Seated


@pytest.fixture
def table(api):
    """Ann, Bo and two bots, with `code`. Bo is only invited."""
    ann, bo = api.guest(), api.guest()
    seats = [{"kind": "me"}, {"kind": "open"}, EASY_BOT, EASY_BOT]
    match = ann.post("/matches", {"seats": seats}).ok(201)
    table = Seated(match["id"], [ann, bo])
    table.link = f"/invites/{match['invite_code']}"
    invite(table, bo)
    return table


def invite(table, player):
    table[0].put(f"{table.path}/seats/1", {"kind": "invited", "player": player.id}).ok()


def test_it_leads_to_a_kept_seat_and_still_does_after_the_start(table):
    bo = table[1]
    assert bo.get(table.link).ok()["seats"][1]["player"]["id"] == bo.id
    assert bo.post(f"{table.link}/accept").ok()["status"] == "active"
    for number in (0, 1):
        assert table[number].get(table.link).ok()["you"]["seat"] == number


def test_anyone_else_learns_nothing(api, table):
    unknown = api.get("/invites/NONE").json
    readers = [api, api.guest(), api.signed_in("not-a-token"), narrowed(table[1], "notify")]
    for reader in readers:
        assert reader.get(table.link).refused(404, "not_found") == unknown
    table[0].delete(f"{table.path}/seats/2").ok()
    for reader in readers:
        assert reader.get(table.link).ok()["seats"][1]["player"] is None


@pytest.mark.parametrize("how", ["removed", "blocked", "declined", "suspended"])
def test_it_shows_no_more_to_whoever_has_lost_their_place(table, how):
    ann, bo = table.people
    if how == "removed":
        ann.delete(f"{table.path}/seats/1").ok()
    elif how == "blocked":
        ann.put(f"/me/blocks/{bo.id}").ok(204)
    elif how == "declined":
        table.post(1, "leave").ok()
        table.post(0, "start").ok()
    else:
        Player.objects.filter(pk=bo.id).update(suspended_until=FOREVER)
    bo.get(table.link).refused(404, "not_found")
    assert bo.post(f"{table.link}/accept").status in (403, 404, 409)


def test_it_leads_a_substitute_to_the_seat(api, table):
    eve = api.guest()
    table.post(1, "join").ok()
    table.post(1, "leave").ok()
    invite(table, eve)
    offer = eve.get(table.link).ok()
    assert (offer["you"], offer["seats"][1]["substitute"]["id"]) == (None, eve.id)
    for _ in range(2):
        assert eve.post(f"{table.link}/accept").ok()["you"]["seat"] == 1
    table[1].get(table.link).refused(404, "not_found")
