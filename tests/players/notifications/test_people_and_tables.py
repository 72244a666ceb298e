"""Whom and which table a notification names, and whether it leads anywhere."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from players.notifications.models import Notification
from tests.kit.accounts import sign_up
from tests.kit.chat import say
from tests.kit.deliveries import deliver
from tests.kit.tables import EASY_BOT, seat
from tests.kit.tournaments import organise


def invite(host, *guests, **body):
    seats = [{"kind": "me"}, *({"kind": "invited", "player": one.id} for one in guests)]
    opened = host.post("/matches", {"seats": [*seats, {"kind": "open"}, EASY_BOT], **body})
    return f"/matches/{opened.ok(201)['id']}"


def last(client, *types):
    return client.notifications(*types)[-1]


def name_in(item):
    return item["other_player"] and item["other_player"]["display_name"]


@pytest.fixture
def bo(api):
    return api.guest("Bo")


def test_an_invitation_and_its_answer_say_who(api, ann, bo):
    cy, di = api.guest("Cy"), api.guest("Di")
    path = invite(ann, bo, cy, di)
    asked = last(bo)
    assert asked["table"] == {
        "preset": "black_lady",
        "players": [asked["other_player"]],  # and not Cy or Di, who have yet to sit down
        "invited": True,
        "replaces": None,
    }
    assert name_in(asked) == "Ann"

    bo.post(f"{path}/leave").ok()
    assert (last(ann)["reason"], name_in(last(ann))) == ("declined", "Bo")
    assert last(bo)["table"] is None
    bo.get(path).refused(404, "not_found")

    cy.post(f"{path}/join").ok()
    assert last(cy)["table"]["invited"] is False
    cy.post(f"{path}/leave").ok()
    assert (last(ann)["reason"], name_in(last(ann))) == ("left", "Cy")
    ann.post(f"{path}/start").ok()
    assert (last(di)["reason"], name_in(last(di)), last(di)["table"]) == (
        "seat_filled",
        "Ann",
        None,
    )


def test_an_item_keeps_its_person_when_the_seat_changes_hands(api, ann, bo):
    cy, eve = api.guest("Cy"), api.guest("Eve")
    match = seat(api, [ann, bo, cy], bots=1)
    say(match, 1, "Bye")
    bo.put(f"{match.path}/stop").ok()
    match.post(1, "leave").ok()
    ann.put(f"{match.path}/seats/1", {"kind": "invited", "player": eve.id}).ok()
    assert (name_in(last(eve)), last(eve)["table"]["replaces"]["id"]) == ("Ann", bo.id)
    eve.post(f"{match.path}/leave").ok()
    assert name_in(last(ann, "match_stopped")) == "Eve"

    ann.put(f"{match.path}/seats/1", {"kind": "invited", "player": eve.id}).ok()
    eve.post(f"{match.path}/join").ok()
    told = cy.notifications("message", "stop_proposed", "player_away")
    assert list(map(name_in, told)) == ["Bo"] * 3
    assert last(bo)["table"] is not None
    bo.get(match.path).ok()


def test_a_name_follows_a_rename_a_merge_and_a_block(api, ann, bo):
    bo.put(f"/me/friends/{ann.id}").ok(204)
    ann.put(f"/me/friends/{bo.id}").ok(204)
    assert name_in(last(bo, "friend_accepted")) == "Ann"
    bo.patch("/me", {"display_name": "Bob"}).ok()
    assert name_in(last(ann)) == "Bob"

    account = sign_up(api, "robert")
    account.post("/me/merges", {"guest_token": bo.token}).ok()
    assert last(ann)["other_player"]["id"] == account.id
    assert ann.get("/me/export").ok()["notifications"] == ann.notifications()

    seat(api, [ann, account], bots=2)
    account.put(f"/me/blocks/{ann.id}").ok(204)
    assert name_in(last(ann, "friend_request")) == "robert"  # Nothing gives the block away.
    assert last(account)["table"]["players"] == []
    ann.put(f"/me/blocks/{account.id}").ok(204)
    assert name_in(last(ann, "friend_request")) is None


def test_an_item_from_before_people_were_stored_has_its_table(ann, bo):
    invite(bo, ann)
    Notification.objects.update(other_player=None)
    assert (name_in(last(ann)), last(ann)["table"]["invited"]) == (None, True)


def test_a_private_tournament_cannot_be_opened_once_it_is_left(api, ann):
    event = organise(api, "swiss", 0, sign_up(api, "olga"), rounds=2, visibility="private")
    event.enter(ann)
    Notification.objects.create(
        player_id=ann.id,
        seq=0,
        type="tournament_entered",
        details={"tournament": event.id},
        at=event.view()["created_at"],
    )

    def may_open():
        return ann.get("/me/export").ok()["notifications"][0]["may_open_tournament"]

    assert may_open()
    event.post(ann, "leave").ok()
    assert not may_open()


def test_a_page_takes_no_query_for_each_item(api, ann):
    def queries():
        invite(api.guest(), ann)
        with CaptureQueriesContext(connection) as made:
            ann.get("/me/notifications").ok()
        return len(made)

    queries()
    assert queries() == queries()


def test_a_webhook_names_people_and_a_push_names_none(ann, bo, hook, receiver, browser):
    invite(bo, ann)
    deliver()
    [posted], [pushed] = receiver.at("/hook"), browser.pushes()
    assert b'"Bo"' in posted.body
    assert not {"other_player", "table"} & pushed.keys()
