"""Invitations and rematches tell everyone what became of them."""

import pytest

from games.lobby.invitations import INVITATIONS
from players.models import FOREVER, Player
from tests.kit.rated import members
from tests.kit.tables import EASY_BOT, seat

ME, OPEN = {"kind": "me"}, {"kind": "open"}


def invited(client):
    return {"kind": "invited", "player": client.id}


def invite(host, *guests, **options):
    seats = [ME, *map(invited, guests), *[OPEN] * (3 - len(guests))]
    return host.post("/matches", {"seats": seats, **options})


def path_of(answer):
    return f"/matches/{answer.ok(201)['id']}"


def kinds(match):
    return [held["kind"] for held in match["seats"]]


def last_word(client, *keys):
    return tuple(client.notifications()[-1][key] for key in keys)


def ended(api):
    table = seat(api, people=2)
    for number in (0, 1):
        table.post(number, "leave").ok()
    return table


def test_a_host_hears_of_a_decline_and_names_someone_else(api):
    ann, bob, cy = api.guest(), api.guest(), api.guest()
    path = path_of(invite(ann, bob))
    bob.post(f"{path}/leave", {"reason": "rude words"}).invalid("reason")
    bob.post(f"{path}/leave", {"reason": "too_fast"}).ok()
    told = last_word(ann, "type", "status", "reason", "open_seat", "decline_reason")
    assert told == ("match_stopped", "waiting", "declined", 1, "too_fast")
    for _ in range(2):  # The first answer was lost.
        assert kinds(ann.put(f"{path}/seats/1", invited(cy)).ok())[1] == "invited"
    assert [item["type"] for item in cy.notifications()] == ["invited"]
    cy.post(f"{path}/join").ok()
    ann.put(f"{path}/seats/1", invited(cy)).ok()
    ann.put(f"{path}/seats/2", EASY_BOT).ok()
    for _ in range(2):
        assert ann.put(f"{path}/seats/3", EASY_BOT).ok()["status"] == "active"


def test_a_seat_is_filled_only_by_the_host_and_only_if_vacant(api):
    ann, bob, cy = api.guest(), api.guest(), api.guest()
    path = path_of(invite(ann, bob))
    bob.post(f"{path}/join").ok()
    bob.put(f"{path}/seats/2", EASY_BOT).refused(403, "not_host")
    ann.put(f"{path}/seats/1", invited(cy)).refused(409, "seat_taken")
    ann.put(f"{path}/seats/4", EASY_BOT).refused(404, "not_found")
    assert "two seats" in ann.put(f"{path}/seats/2", invited(bob)).invalid("player")
    ann.put(f"{path}/seats/2", {"kind": "open"}).invalid("kind")
    cy.put(f"/me/blocks/{bob.id}").ok(204)
    ann.put(f"{path}/seats/2", invited(cy)).invalid("player")


@pytest.mark.parametrize(
    ("act", "status", "reason"),
    [
        (lambda host, path, _: host.post(f"{path}/start"), "active", "seat_filled"),
        (lambda host, path, _: host.put(f"{path}/seats/1", EASY_BOT), "waiting", "seat_filled"),
        (lambda host, path, cy: host.put(f"{path}/seats/1", invited(cy)), "waiting", "seat_filled"),
        (lambda host, path, _: host.delete(f"{path}/seats/1"), "waiting", "seat_freed"),
        (lambda host, path, _: host.post(f"{path}/cancel"), "cancelled", "host"),
    ],
)
def test_whoever_loses_an_invitation_is_told(api, act, status, reason):
    ann, bob = api.guest(), api.guest()
    act(ann, path_of(invite(ann, bob)), api.guest()).ok()
    assert last_word(bob, "type", "status", "reason") == ("match_stopped", status, reason)


def test_a_player_whose_seat_is_freed_is_told(api):
    ann, bob = api.guest(), api.guest()
    path = path_of(invite(ann, bob))
    bob.post(f"{path}/join").ok()
    ann.delete(f"{path}/seats/1").ok()
    assert last_word(bob, "type", "reason") == ("match_stopped", "seat_freed")


def test_a_host_hears_when_an_invited_player_deletes_their_account(api):
    ann, bob = api.guest(), api.guest()
    invite(ann, bob).ok(201)
    bob.delete("/me").ok(204)
    assert last_word(ann, "reason", "open_seat") == ("declined", 1)


def test_a_block_takes_away_every_invitation_and_tells_its_sender_nothing(api):
    ann, bob = api.guest(), api.guest()
    paths = [path_of(invite(ann, bob)) for _ in range(3)]
    bob.put(f"/me/blocks/{ann.id}").ok(204)
    assert bob.get("/matches").ok()["results"] == []
    assert kinds(ann.get(paths[0]).ok())[1] == "open"
    assert ann.notifications() == []


def test_a_block_between_two_guests_frees_the_blocker_s_invitation(api):
    host, ann, bob = api.guest(), api.guest(), api.guest()
    path = path_of(invite(host, ann, bob))
    bob.put(f"/me/blocks/{ann.id}").ok(204)
    assert kinds(host.get(path).ok()) == ["player", "invited", "open", "open"]
    assert last_word(host, "reason", "open_seat") == ("declined", 2)


def test_a_player_chooses_who_may_invite_them(api):
    ann, friend, stranger = api.guest(), api.guest(), api.guest()
    ann.put(f"/me/friends/{friend.id}").ok(204)
    assert ann.patch("/me", {"invitations_from": "friends"}).ok()["invitations_from"] == "friends"
    invite(friend, ann).invalid("seats.1.player")  # A request is not yet a friendship.
    friend.put(f"/me/friends/{ann.id}").ok(204)
    invite(friend, ann).ok(201)
    invite(stranger, ann).invalid("seats.1.player")
    path = path_of(invite(stranger))
    stranger.put(f"{path}/seats/1", invited(ann)).invalid("player")
    ann.patch("/me", {"invitations_from": "nobody"}).ok()
    invite(friend, ann).invalid("seats.1.player")


def suspend(client):
    Player.objects.filter(pk=client.id).update(suspended_until=FOREVER)


@pytest.mark.parametrize("automated", [False, True])
def test_a_host_cannot_tell_a_suspension_from_a_block(api, automated):
    host, (blocker, suspended) = api.guest(), members(api, 2, automated)
    blocker.put(f"/me/blocks/{host.id}").ok(204)
    suspend(suspended)
    people_only = host.post("/quick-match", {"programs": False}).ok()["id"]
    for ask in (
        lambda guest: invite(host, guest),
        lambda guest: host.put(f"/matches/{people_only}/seats/1", invited(guest)),
    ):
        refusal = ask(suspended).refused(400, "invalid_request")
        assert [error["code"] for error in refusal["errors"]] == ["not_invitable"]
        assert ask(blocker).refused(400, "invalid_request") == refusal


def test_someone_who_is_not_the_host_learns_nothing_of_a_suspension(api):
    path, suspended = path_of(invite(api.guest())), api.guest()
    suspend(suspended)
    api.guest().put(f"{path}/seats/1", invited(suspended)).refused(404, "not_found")


def test_a_stranger_can_invite_one_player_ten_times_an_hour(api, rate_limits):
    ann, bob = api.guest(), api.guest()
    paths = [path_of(invite(ann, bob)) for _ in range(10)]
    invite(ann, bob).refused(429, "rate_limited")
    ann.delete(f"{paths[0]}/seats/1").ok()
    ann.put(f"{paths[0]}/seats/1", invited(bob)).refused(429, "rate_limited")
    assert len(bob.notifications("invited")) == 10
    invite(ann, api.guest()).ok(201)


@pytest.mark.parametrize("ending", ["cancel", "leave"])
@pytest.mark.parametrize("asker", [0, 1])
def test_a_rematch_that_came_to_nothing_can_be_offered_again(api, ending, asker):
    table = ended(api)
    first = table.post(0, "rematch").ok()
    table[0].post(f"/matches/{first['id']}/{ending}").ok()
    second = table.post(asker, "rematch").ok()
    assert (second["id"] != first["id"], second["status"]) == (True, "waiting")
    assert table.view()["rematch"] == second["id"]
    joined = table.post(1 - asker, "rematch").ok()
    assert (joined["id"], joined["status"]) == (second["id"], "active")


@pytest.mark.parametrize("of", ["the first table", "the last offer"])
def test_cancelling_and_asking_for_a_rematch_counts_as_inviting(api, rate_limits, of):
    ann, bob = api.guest(), api.guest()
    first = last = path_of(invite(ann, bob))
    for _ in range(9):
        ann.post(f"{last}/cancel").ok()
        offered = ann.post(f"{first if of == 'the first table' else last}/rematch").ok()
        last = f"/matches/{offered['id']}"
    ann.post(f"{last}/cancel").ok()
    for path in (first, last):
        ann.post(f"{path}/rematch").refused(429, "rate_limited")
    assert len(bob.notifications("invited", "rematch_offered")) == 10


def test_a_match_played_together_earns_one_offer_past_that_limit(api, rate_limits):
    table = ended(api)
    for _ in range(10):
        invite(table[0], table[1]).ok(201)
    offer = f"/matches/{table.post(0, 'rematch').ok()['id']}"
    table[0].post(f"{offer}/cancel").ok()
    for path in (table.path, offer):
        table[0].post(f"{path}/rematch").refused(429, "rate_limited")


def test_every_rematch_counts_among_all_of_a_host_s_invitations(api, rate_limits):
    table = ended(api)
    for _ in range(INVITATIONS.rate.amount):
        INVITATIONS.spend(table[0].id)
    table.post(0, "rematch").refused(429, "rate_limited")


def test_a_rematch_leaves_a_seat_open_for_someone_who_takes_no_invitations(api):
    table = ended(api)
    table[1].patch("/me", {"invitations_from": "nobody"}).ok()
    offered = table.post(0, "rematch").ok()
    assert (kinds(offered)[1], table[1].notifications("rematch_offered")) == ("open", [])
    assert table.post(1, "rematch").ok()["id"] == offered["id"]


def test_opponents_are_the_people_who_were_dealt_in(api):
    ann, bob, cy, dee = members(api, 4)
    seat(api, people=[ann, bob])
    seat(api, people=[ann, bob, cy])
    dee.post(f"{path_of(invite(ann, dee))}/join").ok()

    def met(**query):
        page = ann.get("/me/opponents", **query).ok()
        rows = [(row["player"]["id"], row["matches"]) for row in page["results"]]
        return rows + (met(limit=1, cursor=page["next_cursor"]) if page["next"] else [])

    assert sorted(met()) == sorted(met(limit=1)) == sorted([(bob.id, 2), (cy.id, 1)])
    cy.put(f"/me/blocks/{ann.id}").ok(204)
    assert met() == [(bob.id, 2)]
