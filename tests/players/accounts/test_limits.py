import pytest

from players.access.guessing import SIGN_INS
from players.access.views import WRONG_LINK_CODES
from players.accounts.views import RESET_REQUESTS, SIGN_UPS
from players.profile.views import NEW_GUESTS
from tests.kit.accounts import PASSWORD, mailed_code, sign_up, take_mail, try_sign_in

pytestmark = pytest.mark.usefixtures("rate_limits", "email_set_up")


def allowed(times, call, status):
    """`call` answers `status` so many times, and is then limited."""
    assert [call().status for _ in range(times)] == [status] * times
    limited = call()
    limited.refused(429, "rate_limited")
    assert int(limited.headers["Retry-After"]) > 0


def test_a_class_of_thirty_behind_one_address_meets_no_limit(api):
    for number in range(30):
        name, email = f"pupil{number}", f"pupil{number}@example.com"
        pupil = sign_up(api.guest(), name, email=email)
        api.post("/email-verifications/confirm", {"code": mailed_code()}).ok(204)
        for _ in range(3):
            try_sign_in(api, name, "a typo").refused(401, "invalid_credentials")
        try_sign_in(api, name).ok(201)
        api.post("/tokens", {"link_code": "a typo"}).refused(401, "invalid_credentials")
        api.post("/tokens", {"link_code": pupil.post("/me/link-codes").json["link_code"]}).ok(201)
        api.post("/password-resets", {"email": email}).ok(202)
        assert len(take_mail()) == 1


@pytest.mark.parametrize("name", ["ann", "nobody"])
def test_guessing_is_limited_alike_for_any_name_however_it_is_spelt(api, name):
    sign_up(api)
    allowed(10, lambda: try_sign_in(api, name, "a guess"), 401)
    try_sign_in(api, name.upper()).refused(429, "rate_limited")


def test_one_guesser_locks_out_neither_the_owner_elsewhere_nor_a_neighbour(api):
    sign_up(api, "ann")
    sign_up(api, "bob")
    guesser = api.at("192.0.2.1")
    for _ in range(110):
        try_sign_in(guesser, "ann", "a guess")
    try_sign_in(api.at("192.0.2.2"), "ann").ok(201)
    try_sign_in(guesser, "bob").ok(201)


def test_guessing_from_many_addresses_is_limited_and_a_link_code_still_works(api):
    ann = sign_up(api)
    addresses = (api.at(f"192.0.2.{number}") for number in range(101))
    allowed(100, lambda: try_sign_in(next(addresses), "ann", "a guess"), 401)
    api.post("/tokens", {"link_code": ann.post("/me/link-codes").json["link_code"]}).ok(201)


@pytest.mark.parametrize(
    ("limit", "times", "path", "body", "status"),
    [
        (NEW_GUESTS, 200, "/guests", {}, 201),
        (SIGN_UPS, 300, "/accounts", {"username": "bob", "password": "weak"}, 400),
        (SIGN_INS, 300, "/tokens", {"username": "bob", "password": "a guess"}, 401),
        (WRONG_LINK_CODES, 100, "/tokens", {"link_code": "a guess"}, 401),
        (RESET_REQUESTS, 100, "/password-resets", {"email": "nobody@example.com"}, 202),
    ],
)
def test_limits_for_each_address(api, limit, times, path, body, status):
    for _ in range(times - 2):
        limit.spend("127.0.0.1")
    allowed(2, lambda: api.post(path, body), status)
    assert api.at("192.0.2.1").post(path, body).status == status


def test_a_stolen_token_cannot_guess_the_password(api):
    ann, guess = sign_up(api), {"current_password": "a guess"}
    allowed(10, lambda: ann.put("/me/password", guess | {"new_password": PASSWORD}), 400)
    ann.patch("/me", guess | {"email": "thief@example.com"}).refused(429, "rate_limited")


@pytest.mark.parametrize(
    ("call", "body", "times", "status"),
    [
        ("POST /me/link-codes", {}, 20, 201),
        ("POST /me/tokens", {}, 60, 201),
        ("POST /me/email-verifications", {}, 5, 202),
        ("GET /me/export", None, 10, 200),
    ],
)
def test_limits_for_each_player(api, call, body, times, status):
    ann = sign_up(api, email="ann@example.com")
    allowed(times, lambda: ann.request(*call.split(), body), status)


def test_one_address_cannot_be_flooded_and_nobody_is_told(api):
    for number in range(12):
        sign_up(api, f"pest{number}", email="victim@example.com")
    assert len(take_mail()) == 10
