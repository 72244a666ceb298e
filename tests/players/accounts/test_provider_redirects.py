"""The site's way to an ID token: to the provider, back to the redirect URI, and opening that."""

import base64
from urllib.parse import parse_qsl

import pytest
from django.core import checks
from django.test import Client

from players.identities.models import AppleToken
from tests.kit.issuer import DISCOVERY, Issuer, SiteIssuer, issuing
from tests.kit.oauth import parameters_of


@pytest.fixture(scope="module")
def server():
    with issuing() as first:
        yield first.server


@pytest.fixture
def set_up(server, settings):
    def add(name="club", discovery=None, **setting):
        issuer = SiteIssuer(server, **discovery or {})
        settings.SIGN_IN_PROVIDERS = settings.SIGN_IN_PROVIDERS | {name: issuer.setting | setting}
        return issuer

    return add


def begin(api, provider="club", **fields):
    begun = api.post("/provider-requests", {"provider": provider, **fields}).ok()
    return parameters_of(begun["url"]), begun["nonce"]


def come_back(sent, provider="club"):
    answer = Client(enforce_csrf_checks=True).post(f"/sign-in/{provider}", sent)
    assert answer.status_code == 303
    return answer["Location"].removeprefix("/#/provider/")


def opening(api, sealed, nonce, provider="club"):
    return api.post("/provider-answers", {"provider": provider, "answer": sealed, "nonce": nonce})


def test_a_code_becomes_an_id_token_for_only_the_browser_that_began(api, clock, set_up, settings):
    club = set_up()
    asked, nonce = begin(api)
    assert asked["redirect_uri"] == f"{settings.PUBLIC_URL}/sign-in/club"
    assert (asked["response_type"], asked["scope"]) == ("code", "openid")
    assert not {"prompt", "response_mode"} & asked.keys()
    assert nonce not in str(asked)
    assert begin(api, reauthenticate=True)[0]["prompt"] == "login"

    sealed = come_back(club.allow(asked))
    opening(api, sealed, begin(api)[1]).refused(401, "invalid_credentials")
    opening(api, sealed[:-9] + "é", nonce).refused(401, "invalid_credentials")
    opened = opening(api, sealed, nonce).ok()
    assert opened["player_id"] is None

    guest = api.guest()
    guest.post("/me/identities", opened["credentials"] | {"username": "ann"}).ok(201)
    me = guest.get("/me").ok()
    assert (me["username"], me["display_name"]) == ("ann", "ann")
    assert opening(api, sealed, nonce).ok()["player_id"] == guest.id
    clock.jump(minutes=11)
    opening(api, sealed, nonce).refused(401, "invalid_credentials")


def test_a_code_is_of_no_use_in_another_sign_in_or_at_another_provider(api, set_up):
    club, guild = set_up(), set_up("guild")
    (anns, _), (bobs, nonce) = begin(api), begin(api)
    sealed = come_back(club.allow(anns) | {"state": bobs["state"]})
    assert "invalid_grant" in str(opening(api, sealed, nonce).refused(409, "provider_failed"))
    # As at a provider that ignores PKCE.
    sealed = come_back(club.allow(bobs | {"nonce": anns["nonce"]}))
    opening(api, sealed, nonce).refused(401, "invalid_credentials")
    sealed = come_back(guild.allow(bobs), "guild")
    opening(api, sealed, nonce, "guild").refused(401, "invalid_credentials")


@pytest.mark.parametrize(
    ("error", "code"),
    [
        ("access_denied", "sign_in_cancelled"),
        ("user_cancelled_authorize", "sign_in_cancelled"),
        ("server_error", "provider_failed"),
        ("", "provider_failed"),
    ],
)
def test_a_providers_error_is_told(api, set_up, error, code):
    set_up()
    asked, nonce = begin(api)
    opening(api, come_back({"state": asked["state"], "error": error}), nonce).refused(409, code)


def test_apple_is_asked_in_its_own_way_and_its_code_is_kept(api, set_up):
    apple = set_up("apple", team_id="TEAM", key_id="KEY", key_file="apple.p8")
    asked, nonce = begin(api, "apple")
    assert (asked["response_type"], asked["response_mode"]) == ("code id_token", "form_post")
    assert "scope" not in asked
    sent = apple.allow(asked)
    opened = opening(api, come_back(sent, "apple"), nonce, "apple").ok()
    api.post("/tokens", opened["credentials"]).ok(201)
    kept = AppleToken.objects.values_list("client_id", "code", "redirect_uri").get()
    assert kept == (apple.CLIENT_ID, sent["code"], asked["redirect_uri"])


@pytest.mark.parametrize("methods", [[], ["client_secret_post"]])
def test_google_is_asked_in_its_own_way_and_sent_the_secret(api, server, set_up, methods):
    listed = {"token_endpoint_auth_methods": methods, "response_modes": ["form_post"]}
    discovery = {f"{kind}_supported": values for kind, values in listed.items()}
    google = set_up("google", discovery, site_client_secret="a:b")
    asked, nonce = begin(api, "google", reauthenticate=True)
    usual = {"scope": "openid profile", "prompt": "select_account", "response_mode": "form_post"}
    assert asked.items() >= usual.items()
    opening(api, come_back(google.allow(asked), "google"), nonce, "google").ok()
    [sent] = server.at(f"{google.path}/token")
    secrets = (
        dict(parse_qsl(sent.body.decode())).get("client_secret"),
        sent.headers["Authorization"],
    )
    basic = f"Basic {base64.b64encode(b'hearts-site:a%3Ab').decode()}"
    assert secrets == (("a:b", None) if methods else (None, basic))


def test_a_provider_that_cannot_serve_the_site_is_not_offered_or_says_why(
    api, server, set_up, settings
):
    settings.SIGN_IN_PROVIDERS = {"apps": Issuer(server).setting}
    set_up("down").serve(DISCOVERY, {}, 500)
    set_up("odd", {"authorization_endpoint": "javascript:alert(1)"})
    assert api.get("/config").ok()["site_providers"] == ["down", "odd"]
    api.post("/provider-requests", {"provider": "apps"}).refused(400, "invalid_request")
    assert Client().get("/sign-in/apps").status_code == 404
    api.post("/provider-requests", {"provider": "down"}).refused(503, "unavailable")
    api.post("/provider-requests", {"provider": "odd"}).refused(409, "provider_failed")


@pytest.mark.parametrize(
    ("name", "entry", "fault"),
    [
        ("google", {"site_client_id": "site"}, 'needs a "site_client_secret"'),
        ("google", {"site_client_id": "site", "site_client_secret": 1}, "needs text"),
        ("google", {"site_client_secret": "secret"}, 'needs a "site_client_id"'),
        ("apple", {"site_client_id": "site", "site_client_secret": "secret"}, "takes no"),
    ],
)
def test_a_wrong_setting_is_named(settings, name, entry, fault):
    settings.SIGN_IN_PROVIDERS = {name: entry}
    [found] = [each for each in checks.run_checks(tags=["blacklady"]) if "identities" in each.id]
    assert fault in found.msg
