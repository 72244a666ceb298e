"""A repeat with its `Idempotency-Key` ends as the first try did, and lets nobody else in."""

import secrets
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from players.access import guessing, views
from players.models import IdempotencyKey, Player, Receipt, Token
from players.notifications.models import Inbox
from players.pruning import prune
from tests.kit.accounts import PASSWORD, mailed_code, narrowed, sign_up, take_mail, try_sign_in
from tests.kit.issuer import issuing
from tests.kit.racing import at_once

ANN = {"username": "ann", "password": PASSWORD}
NEW_PASSWORD = "ace of hearts 26"


def new_key():
    return {"Idempotency-Key": secrets.token_hex(16)}


def link_code(client):
    return {"link_code": client.post("/me/link-codes").ok(201)["link_code"]}


def twice(client, method, path, body=None, status=201):
    key = new_key()
    first, again = (client.request(method, path, body, key).ok(status) for _ in range(2))
    assert again == first
    return first


def test_each_way_in_gives_one_token_however_often_it_is_asked_for(api, settings):
    guest = api.signed_in(**twice(api, "POST", "/guests"))
    twice(guest, "POST", "/accounts", {"username": "bob", "password": PASSWORD})
    twice(api, "POST", "/tokens", link_code(guest))
    twice(api, "POST", "/accounts", ANN)
    twice(api, "POST", "/tokens", ANN)
    with issuing() as club:
        settings.SIGN_IN_PROVIDERS = {"club": club.setting}
        last = twice(api, "POST", "/tokens", club.token())
    assert (Player.objects.count(), Token.objects.count()) == (3, 5)
    api.signed_in(**last).get("/me").ok()
    kept = str([(each.digest, bytes(each.sealed)) for each in Receipt.objects.all()])
    assert last["token"] not in kept


def test_a_used_link_code_opens_nothing_without_its_key(api):
    code, key = link_code(api.guest()), new_key()
    api.post("/tokens", code, key).ok(201)
    for body, headers in [(code, None), (code, new_key()), ({"link_code": "23456789AB"}, key)]:
        api.post("/tokens", body, headers).refused(401, "invalid_credentials")


@pytest.mark.parametrize("end", ["used", "revoked", "a day later"])
def test_a_token_is_given_again_only_while_it_is_unused(api, clock, end):
    ann, key = sign_up(api), new_key()
    code = link_code(ann)
    linked, signed_in = (api.post("/tokens", body, key).ok(201) for body in (code, ANN))
    if end == "used":
        for each in (linked, signed_in):
            api.signed_in(**each).get("/me").ok()
    elif end == "revoked":
        for token in ann.get("/me/tokens").ok()["results"]:
            assert token["never_used"] != token["current"]
            token["current"] or ann.delete(f"/me/tokens/{token['id']}").ok(204)
    else:
        clock.jump(hours=24, seconds=1)
    api.post("/tokens", code, key).refused(401, "invalid_credentials")
    assert api.post("/tokens", ANN, key).ok(201)["token"] != signed_in["token"]
    clock.jump(hours=24, seconds=1)
    prune()
    assert not Receipt.objects.exists()


def test_strangers_with_one_poor_key_are_not_one_guest(api):
    short, constant = {"Idempotency-Key": "1"}, {"Idempotency-Key": "0" * 32}
    tries = [(api, short), (api, short), (api, constant), (api.at("192.0.2.7"), constant)]
    assert len({client.post("/guests", None, key).ok(201)["token"] for client, key in tries}) == 4


def test_a_key_is_no_way_around_the_limit_on_guessing(api, rate_limits):
    sign_up(api)
    key = new_key()
    api.post("/tokens", ANN, key).ok(201)
    for _ in range(guessing.WRONG_PASSWORDS_HERE.rate.amount):
        api.post("/tokens", ANN | {"password": "guess"}, key).refused(401, "invalid_credentials")
    api.post("/tokens", ANN, key).refused(429, "rate_limited")


def test_nor_can_it_confirm_guesses_at_a_change_of_password(api, rate_limits):
    ann, key = sign_up(api), new_key()
    change = {"current_password": PASSWORD, "new_password": NEW_PASSWORD}
    ann.request("PUT", "/me/password", change, key).ok(204)
    for guess in range(30):
        ann.request("PUT", "/me/password", change | {"new_password": f"guess {guess}"}, key)
    ann.request("PUT", "/me/password", change, key).refused(429, "rate_limited")


def test_repeats_at_once_get_one_token(service):
    api = service.api
    account = {"username": f"ann{secrets.token_hex(4)}", "password": PASSWORD}
    asked = [("/guests", {}), ("/accounts", account), ("/tokens", account)]
    for path, body in [*asked, ("/tokens", link_code(api.guest()))]:
        answers = at_once(*[partial(api.post, path, body, new_key())] * 3)
        (token,) = {answer.ok(201)["token"] for answer in answers}
        listed = api.signed_in(token).get("/me/tokens").ok()["results"]
        assert len(listed) == (2 if path == "/tokens" else 1)


def test_a_spent_password_or_code_does_not_fail_its_repeat(api, email_set_up):
    ann = sign_up(api, email="ann@example.com")
    twice(api, "POST", "/email-verifications/confirm", {"code": mailed_code()}, 204)
    change = {"current_password": PASSWORD, "new_password": NEW_PASSWORD}
    twice(ann, "PUT", "/me/password", change, 204)
    ann.request("PUT", "/me/password", change, new_key()).invalid("current_password")
    assert len(take_mail()) == 1
    api.post("/password-resets", {"email": "ann@example.com"}).ok(202)
    reset = {"code": mailed_code(), "new_password": PASSWORD}
    twice(api, "POST", "/password-resets/confirm", reset, 204)
    try_sign_in(api).ok(201)


@pytest.mark.parametrize("path", ["/me", "/me/tokens/current"])
def test_a_deletion_or_sign_out_is_confirmed_only_if_it_happened(api, path):
    guest = api.guest()
    twice(guest, "DELETE", path, status=204)
    guest.request("DELETE", path, None, new_key()).refused(401, "not_authenticated")
    other, key = api.guest(), new_key()
    other.request("DELETE", "/me/tokens/current", None, key).ok(204)
    other.request("DELETE", "/me", None, key).refused(401, "not_authenticated")


def test_an_answer_with_a_credential_opens_only_for_the_token_that_asked(api, rate_limits):
    ann, key = api.guest(), new_key()
    lesser = narrowed(ann, "account")
    made = ann.post("/me/tokens", None, key).ok(201)
    assert ann.post("/me/tokens", None, key).ok(201) == made
    assert made["token"].encode() not in bytes(IdempotencyKey.objects.get().body)
    assert lesser.post("/me/tokens", None, key).ok(201)["scopes"] == ["account"]
    key = new_key()
    tries = range(views.NEW_LINK_CODES.rate.amount + 1)
    assert len({ann.post("/me/link-codes", None, key).ok(201)["link_code"] for _ in tries}) == 1


def test_a_client_that_reuses_a_key_still_gets_each_credential(api):
    ann, key, short = api.guest(), new_key(), {"Idempotency-Key": "1"}
    ann.post("/matches", None, key).ok(201)
    assert len({ann.post("/me/tokens", {"name": name}, key).ok(201)["id"] for name in "ab"}) == 2
    codes = {ann.post("/me/link-codes", None, each).ok(201)["link_code"] for each in (key, short)}
    assert ann.post("/me/link-codes", None, short).ok(201)["link_code"] not in codes


def test_a_token_that_was_never_seen_is_taken_back_by_its_key(api):
    ann = api.guest()
    made = {
        key: ann.post("/me/tokens", {"name": key}, {"Idempotency-Key": key * 8}).ok(201)["token"]
        for key in ("lost", "used", "kept")
    }
    ann.post("/me/link-codes", None, {"Idempotency-Key": "code" * 8}).ok(201)
    ann.post("/matches", None, {"Idempotency-Key": "match" * 8}).ok(201)
    ann.signed_in(made["used"]).get("/me").ok()
    api.guest().delete(f"/me/tokens/unseen/{'kept' * 8}").ok(204)
    for key in ("lost", "lost", "used", "code", "match", "never-sent"):
        ann.delete(f"/me/tokens/unseen/{key * 8}").ok(204)
    listed = {each["name"]: each["never_used"] for each in ann.get("/me/tokens").ok()["results"]}
    assert listed == {"": False, "used": False, "kept": True}


def test_a_new_player_can_name_their_time_zone(api):
    guest = api.signed_in(**api.post("/guests", {"time_zone": "asia/tokyo"}).ok(201))
    assert sign_up(guest).get("/me").ok()["time_zone"] == "Asia/Tokyo"
    assert (
        sign_up(api, "bob", time_zone="Europe/Oslo").get("/me").ok()["time_zone"] == "Europe/Oslo"
    )
    api.post("/guests", {"time_zone": "Etc/Unknown"}).invalid("time_zone")


def test_so_can_one_who_signs_up_with_a_provider(api, settings):
    guest, zone = api.guest(), {"time_zone": "Asia/Tokyo"}
    with issuing() as club:
        settings.SIGN_IN_PROVIDERS = {"club": club.setting}
        ann = api.signed_in(**api.post("/tokens", club.token() | zone).ok(201))
        api.post("/tokens", club.token() | {"time_zone": "Europe/Oslo"}).ok(201)
        guest.post("/me/identities", club.token("bob") | zone).ok(201)
    assert {each.get("/me").ok()["time_zone"] for each in (ann, guest)} == {"Asia/Tokyo"}
    api.post("/tokens", ANN | zone).invalid("time_zone")


def test_an_upgrade_locks_no_inbox_once_it_has_written_the_username(api):
    """That write blocks a move, which may hold the inbox."""
    guest = api.guest()
    with CaptureQueriesContext(connection) as queries:
        sign_up(guest, time_zone="Asia/Tokyo")
    before, after = " ".join(query["sql"] for query in queries).split('"username" = ')
    writes_inbox = f'UPDATE "{Inbox._meta.db_table}"'
    assert (writes_inbox in before, writes_inbox in after) == (True, False)
