"""The caps on what an account holds, and the allowance of idempotency keys."""

import pytest

from games.matches.caps import UNFINISHED_MATCHES
from games.moderation.reports.services import OPEN_REPORTS
from games.tournaments.limits import LIVE_ENTRIES
from players import pruning
from players.api import idempotency
from players.blocks.services import BLOCKS
from players.friends import services as friends
from players.models import IdempotencyKey
from players.tokens.services import TOKENS
from tests.kit.accounts import sign_up, try_sign_in
from tests.kit.tables import first_legal, seat
from tests.kit.tournaments import account


def test_blocks_have_a_cap(api, monkeypatch):
    monkeypatch.setattr(BLOCKS, "most", 1)
    ann, bob, cy = api.guest(), api.guest(), api.guest()
    ann.put(f"/me/blocks/{bob.id}").ok(204)
    problem = ann.put(f"/me/blocks/{cy.id}").refused(409, "cap_reached")
    assert (problem["cap"], problem["limit"]) == ("blocks", 1)
    ann.put(f"/me/blocks/{bob.id}").ok(204)
    cy.put(f"/me/blocks/{bob.id}").ok(204)
    ann.delete(f"/me/blocks/{bob.id}").ok(204)
    ann.put(f"/me/blocks/{cy.id}").ok(204)


def block(api, client):
    client.put(f"/me/blocks/{api.guest().id}").ok(204)


def play(api, client):
    client.post("/matches").ok(201)


def enter(api, client):
    wanted = {"name": "Open", "format": "swiss", "visibility": "public"}
    client.post(f"/tournaments/{account(api).post('/tournaments', wanted).ok(201)['id']}/join").ok()


def report(api, client):
    client.post("/reports", {"player": api.guest().id, "reason": "name"}).ok(201)


@pytest.mark.parametrize(
    ("cap", "add_one"),
    [
        (BLOCKS, block),
        (UNFINISHED_MATCHES, play),
        (LIVE_ENTRIES, enter),
        (OPEN_REPORTS, report),
    ],
)
def test_one_merge_may_cross_a_cap_and_then_nothing_can_be_added(api, monkeypatch, cap, add_one):
    monkeypatch.setattr(cap, "most", 2)
    ann, first, second = account(api), api.guest(), api.guest()
    for client in (ann, first, first, second):
        add_one(api, client)
    ann.post("/me/merges", {"guest_token": first.token}).ok()
    problem = ann.post("/me/merges", {"guest_token": second.token}).refused(409, "cap_reached")
    assert problem["cap"] == cap.name
    ann.post("/me/merges", {"guest_token": api.guest().token}).ok()
    add_one(api, second)
    monkeypatch.setattr(cap, "most", 3)  # So she has all three.
    with pytest.raises(AssertionError, match="cap_reached"):
        add_one(api, ann)


def test_an_account_with_all_its_friends_merges_no_more(api, monkeypatch):
    monkeypatch.setattr(friends, "MAX_FRIENDS", 1)
    ann, guest, other = account(api), api.guest(), api.guest()
    for client in (ann, guest):
        client.put(f"/me/friends/{other.id}").ok(204)
    ann.post("/me/merges", {"guest_token": guest.token}).refused(409, "too_many_friends")
    ann.delete(f"/me/friends/{other.id}").ok(204)
    ann.post("/me/merges", {"guest_token": guest.token}).ok()


def test_the_cap_on_tokens_never_locks_a_player_out(api, clock, monkeypatch):
    monkeypatch.setattr(TOKENS, "most", 2)
    ann = sign_up(api)
    idle = api.signed_in(ann.post("/me/tokens", {"name": "Idle"}).ok(201)["token"])
    ann.post("/me/tokens", {"name": "Third"}).refused(409, "cap_reached")
    clock.jump(hours=2)
    ann.get("/me").ok()
    try_sign_in(api).ok(201)
    idle.get("/me").refused(401, "not_authenticated")
    assert len(ann.get("/me/tokens").ok()["results"]) == 2


def key(name):
    return {"Idempotency-Key": str(name)}


def test_calls_that_do_nothing_store_no_more_than_the_allowance(api, clock, monkeypatch):
    monkeypatch.setattr(idempotency, "WHOLE_KEYS", 2)
    table = seat(api)
    first, *_ = [table.post(0, "return", None, key(number)).ok() for number in range(5)]
    assert IdempotencyKey.objects.count() == 2
    table.answer(0)
    clock.jump(hours=23)
    pruning.prune()
    assert table.post(0, "return", None, key(0)).ok() == first
    clock.jump(hours=2)
    pruning.prune()
    table.post(0, "return", None, key("next day")).ok()
    assert IdempotencyKey.objects.count() == 1


def test_past_the_allowance_a_program_plays_on_and_nothing_runs_twice(api, clock, monkeypatch):
    monkeypatch.setattr(idempotency, "WHOLE_KEYS", 0)
    table = seat(api)
    move = first_legal(table.view()["you"]["prompt"])
    calls = [(f"{table.path}/moves", move, key(1)), ("/matches", {}, key(2))]
    answers = [table[0].post(*call).json for call in calls]
    clock.jump(minutes=14)
    pruning.prune()
    assert [table[0].post(*call).json for call in calls] == answers
    clock.jump(minutes=2)
    pruning.prune()
    assert [bytes(row.body) for row in IdempotencyKey.objects.all()] == [b"", b""]
    for call in calls:
        table[0].post(*call).refused(409, "answer_not_kept")
    assert len(table[0].get("/matches").ok()["results"]) == 2
    table.post(0, "leave", None, key(3)).ok()


def test_past_the_allowance_a_repeated_merge_gets_its_answer(api, monkeypatch):
    monkeypatch.setattr(idempotency, "WHOLE_KEYS", 0)
    ann, body = account(api), {"guest_token": api.guest().token}
    assert ann.post("/me/merges", body, key(1)).ok() == ann.post("/me/merges", body, key(1)).ok()


def test_a_caller_with_no_token_stores_no_key(api):
    api.post("/guests", {}, key(1)).ok(201)
    api.post("/matches", {}, key(2)).refused(401, "not_authenticated")
    assert not IdempotencyKey.objects.exists()
