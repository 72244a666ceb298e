"""What one player can add to a match or a tournament, and how many they can be in."""

import pytest

from games.chat.services import MESSAGES
from games.matches.caps import TABLE_CHANGES, UNFINISHED_MATCHES
from games.matches.models import ChangeCount
from games.tournaments.limits import ENTRY_CHANGES
from tests.kit.chat import say
from tests.kit.tables import EASY_BOT, Seated, seat
from tests.kit.tournaments import account


def refused(answer, cap):
    assert answer.refused(409, "cap_reached")["cap"] == cap.name


@pytest.fixture
def waiting(api, monkeypatch):
    monkeypatch.setattr(TABLE_CHANGES, "most", 2)
    host, seats = api.guest(), [{"kind": "me"}, *[{"kind": "open"}] * 3]
    match = host.post("/matches", {"seats": seats, "visibility": "public"}).ok(201)
    return Seated(match["id"], [host, api.guest(), api.guest()])


def test_joining_and_leaving_uses_up_only_ones_own_changes(waiting):
    for _ in range(2):
        waiting.post(1, "join").ok()
        waiting.post(1, "leave").ok()
    refused(waiting.post(1, "join"), TABLE_CHANGES)
    waiting.post(2, "join").ok()
    waiting[0].put(f"{waiting.path}/seats/2", {"kind": "invited", "player": waiting[1].id}).ok()
    waiting.post(1, "join").ok()
    waiting.post(0, "cancel").ok()
    assert not ChangeCount.objects.exists()


def test_a_host_with_no_changes_left_can_still_remove_start_and_leave(waiting):
    host, place = waiting[0], f"{waiting.path}/seats"
    host.put(f"{place}/3", EASY_BOT).ok()
    host.patch(waiting.path, {"name": "Fridays"}).ok()
    seq = waiting.view()["seq"]
    refused(host.put(f"{place}/2", EASY_BOT), TABLE_CHANGES)
    refused(host.delete(f"{place}/2"), TABLE_CHANGES)
    refused(host.patch(waiting.path, {"name": "Mondays"}), TABLE_CHANGES)
    assert waiting.view()["seq"] == seq
    host.patch(waiting.path, {"name": ""}).ok()
    waiting.post(1, "join").ok()
    host.delete(f"{place}/1").ok()
    waiting.post(0, "start").ok()
    waiting.answer(0)
    waiting.post(0, "leave").ok()


def test_the_vote_that_ends_a_match_is_always_taken(api, monkeypatch):
    monkeypatch.setattr(TABLE_CHANGES, "most", 2)
    table = seat(api, people=2)
    stop = f"{table.path}/stop"
    for _ in range(2):
        table[0].put(stop).ok()
        table[0].delete(stop).ok()
    refused(table[0].put(stop), TABLE_CHANGES)
    table[1].put(stop).ok()
    assert table[0].put(stop).ok()["status"] == "cancelled"


def test_invitations_to_substitute_are_changes(api, monkeypatch):
    monkeypatch.setattr(TABLE_CHANGES, "most", 1)
    table, wanted = seat(api, people=2), {"kind": "invited", "player": api.guest().id}
    table.post(1, "leave").ok()
    table[0].put(f"{table.path}/seats/1", wanted).ok()
    table[0].delete(f"{table.path}/seats/1").ok()
    refused(table[0].put(f"{table.path}/seats/1", wanted), TABLE_CHANGES)


def test_further_offers_of_a_rematch_are_changes(waiting):
    waiting.post(0, "cancel").ok()
    for _ in range(3):
        offered = waiting.post(0, "rematch").json
        waiting[0].post(f"/matches/{offered['id']}/cancel").ok()
    refused(waiting.post(0, "rematch"), TABLE_CHANGES)


def test_only_matches_that_a_player_chose_and_is_still_in_count(api, waiting, monkeypatch):
    monkeypatch.setattr(UNFINISHED_MATCHES, "most", 1)
    ann = waiting[1]
    waiting[0].put(f"{waiting.path}/seats/1", {"kind": "invited", "player": ann.id}).ok()
    table = seat(api, [ann])
    for path in ("/matches", "/quick-match", f"{waiting.path}/join"):
        refused(ann.post(path), UNFINISHED_MATCHES)
    table.post(0, "join").ok()
    table.post(0, "leave").ok()
    waiting.post(1, "join").ok()


def test_each_author_has_their_own_messages_at_each_table(api, monkeypatch):
    monkeypatch.setattr(MESSAGES, "most", 1)
    table = seat(api, people=2)
    say(table, 0, "Hello")
    refused(table.post(0, "messages", {"text": "Again"}), MESSAGES)
    say(table, 1, "Hello")
    say(seat(api, [table[0]]), 0, "Hello")


def test_an_entrant_with_no_changes_left_can_still_play_and_leave(api, monkeypatch):
    monkeypatch.setattr(ENTRY_CHANGES, "most", 2)
    organiser, ann = account(api), api.guest()
    wanted = {"name": "Open", "format": "swiss", "visibility": "public"}
    path = f"/tournaments/{organiser.post('/tournaments', wanted).ok(201)['id']}"
    ann.post(f"{path}/join").ok()
    ann.put(f"{path}/rounds/1/sit-out").ok()
    refused(ann.put(f"{path}/rounds/2/sit-out"), ENTRY_CHANGES)
    ann.delete(f"{path}/rounds/1/sit-out").ok()
    ann.post(f"{path}/leave").ok()
    refused(ann.post(f"{path}/join"), ENTRY_CHANGES)
    organiser.post(f"{path}/cancel").ok()
    assert not ChangeCount.objects.exists()
