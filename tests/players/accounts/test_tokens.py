from unittest import mock

import pytest
from django.contrib.auth.hashers import MD5PasswordHasher

from players.models import FOREVER, IdempotencyKey, LinkCode, Player, Token
from tests.kit.accounts import PASSWORD, narrowed, sign_up, try_sign_in, verified_account


def link_code(client):
    return client.post("/me/link-codes").ok(201)["link_code"]


def current_token(client):
    return next(token for token in client.get("/me/tokens").ok()["results"] if token["current"])


def test_each_sign_in_gets_a_named_token_of_its_own(api):
    ann = sign_up(api)
    phone = api.signed_in(**try_sign_in(api, " ANN ", name="Phone").ok(201))
    assert (phone.id, current_token(phone)["name"]) == (ann.id, "Phone")
    assert current_token(phone)["scopes"] == ["read", "play", "account"]
    assert current_token(ann)["id"] != current_token(phone)["id"]


def test_space_in_a_password_counts(api):
    sign_up(api, password=f" {PASSWORD} ")
    try_sign_in(api).refused(401, "invalid_credentials")
    try_sign_in(api, password=f" {PASSWORD} ").ok(201)


def test_only_a_verified_address_signs_in(api, email_set_up):
    ann = verified_account(api)
    sign_up(api, "bob", email="bob@example.com")
    assert try_sign_in(api, "ANN@example.com").ok(201)["player"]["id"] == ann.id
    try_sign_in(api, "bob@example.com").refused(401, "invalid_credentials")


def test_a_stranger_and_a_wrong_password_get_one_answer_for_one_hash(api, email_set_up):
    verified_account(api)
    answers = set()
    for name in ("ann", "nobody", "ann@example.com", "nobody@example.com"):
        with mock.patch.object(
            MD5PasswordHasher, "encode", autospec=True, side_effect=MD5PasswordHasher.encode
        ) as hashing:
            answer = try_sign_in(api, name, "a wrong guess")
        answer.refused(401, "invalid_credentials")
        answers.add((answer.content, hashing.call_count))
    assert [hashes for _, hashes in answers] == [1]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "username"),
        ({"username": "ann"}, "password"),
        ({"link_code": "X", "password": "y"}, "password"),
        ({"link_code": "X", "scopes": []}, "scopes"),
        ({"link_code": "X", "scopes": ["admin"]}, "scopes.0"),
    ],
)
def test_a_malformed_sign_in_names_the_field(api, body, field):
    api.post("/tokens", body).invalid(field)


def test_a_suspended_player_signs_in_and_learns_of_it(api):
    sign_up(api)
    Player.objects.update(suspended_until=FOREVER)
    assert try_sign_in(api).ok(201)["player"]["suspended_until"] == "9999-01-01T00:00:00Z"


def test_a_link_code_signs_a_guest_in_once_however_it_is_typed(api):
    guest = api.guest()
    code = link_code(guest)
    typed = f" {code[:5]}-{code[5:]} ".lower()
    tablet = api.signed_in(**api.post("/tokens", {"link_code": typed}).ok(201))
    assert tablet.get("/me").ok()["id"] == guest.id
    api.post("/tokens", {"link_code": code}).refused(401, "invalid_credentials")


def test_a_link_code_lasts_ten_minutes(api, clock):
    guest = api.guest()
    early, late = link_code(guest), link_code(guest)
    clock.jump(minutes=9, seconds=59)
    api.post("/tokens", {"link_code": early}).ok(201)
    clock.jump(seconds=1)
    api.post("/tokens", {"link_code": late}).refused(401, "invalid_credentials")


def test_a_link_code_goes_with_the_token_that_made_it(api):
    guest = api.guest()
    code = link_code(guest)
    guest.delete("/me/tokens/current").ok(204)
    api.post("/tokens", {"link_code": code}).refused(401, "invalid_credentials")


def test_a_link_code_is_no_wider_than_its_token(api):
    code = link_code(narrowed(api.guest(), "account"))
    api.post("/tokens", {"link_code": code, "scopes": ["play"]}).refused(403, "insufficient_scope")
    linked = api.signed_in(**api.post("/tokens", {"link_code": code}).ok(201))
    assert current_token(linked)["scopes"] == ["account"]


def test_a_token_makes_none_wider(api):
    narrow = narrowed(api.guest(), "account", "read")
    narrow.post("/me/tokens", {"scopes": ["read", "play"]}).refused(403, "insufficient_scope")
    assert narrow.post("/me/tokens").ok(201)["scopes"] == ["read", "account"]


@pytest.mark.parametrize("scope", ["read", "play", "account"])
def test_a_scope_opens_only_its_own_calls(api, scope):
    sign_up(api)
    client = api.signed_in(**try_sign_in(api, scopes=[scope]).ok(201))
    answers = {
        "read": client.get("/matches"),
        "play": client.post("/matches"),
        "account": client.get("/me"),
    }
    assert answers.pop(scope).status < 300
    for answer in answers.values():
        answer.refused(403, "insufficient_scope")


@pytest.mark.parametrize(
    "call",
    [
        "PATCH /me",
        "DELETE /me",
        "GET /me/export",
        "PUT /me/password",
        "POST /me/email-verifications",
        "POST /me/link-codes",
        "GET /me/tokens",
        "POST /me/tokens",
        "DELETE /me/tokens/x",
        "GET /me/blocks",
        "PUT /me/blocks/x",
        "DELETE /me/blocks/x",
    ],
)
def test_the_account_needs_its_scope(api, call):
    api.request(*call.split()).refused(401, "not_authenticated")
    narrowed(api.guest(), "read", "play").request(*call.split()).refused(403, "insufficient_scope")


def test_a_revoked_token_stops_working_and_the_others_go_on(api):
    guest = api.guest()
    made = guest.post("/me/tokens", {"name": "Script"}).ok(201)
    guest.delete(f"/me/tokens/{made['id']}").ok(204)
    guest.signed_in(made["token"]).get("/me").refused(401, "not_authenticated")
    assert [token["current"] for token in guest.get("/me/tokens").ok()["results"]] == [True]


def test_any_token_can_sign_itself_out(api):
    reader = narrowed(api.guest(), "read")
    Player.objects.update(suspended_until=FOREVER)
    reader.delete("/me/tokens/current").ok(204)
    reader.delete("/me/tokens/current").refused(401, "not_authenticated")


def test_another_players_token_is_not_found(api):
    ann, bob = api.guest(), api.guest()
    bob.delete(f"/me/tokens/{current_token(ann)['id']}").refused(404, "not_found")
    ann.get("/me").ok()


def test_no_secret_is_stored_or_shown_again(api):
    guest = api.guest()
    token = guest.post("/me/tokens", headers={"Idempotency-Key": "a" * 32}).ok(201)["token"]
    code = guest.post("/me/link-codes", headers={"Idempotency-Key": "b" * 32}).ok(201)["link_code"]
    kept = f"{list(Token.objects.values())} {list(LinkCode.objects.values())}"
    kept += guest.get("/me/tokens").content.decode()
    kept += str([bytes(answer.body) for answer in IdempotencyKey.objects.all()])
    assert not any(secret in kept for secret in (token, code, guest.token))


def test_account_includes_the_later_scopes_which_a_default_token_does_not_name(api):
    ann = api.guest()
    assert ann.get("/me/tokens").ok()["results"][0]["scopes"] == ["read", "play", "account"]
    made = narrowed(ann, "account").post("/me/tokens", {"scopes": ["social", "notify"]}).ok(201)
    assert made["scopes"] == ["notify", "social"]
    ann.signed_in(made["token"]).get("/me").refused(403, "insufficient_scope")
