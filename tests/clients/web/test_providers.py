"""Signing in with a provider, from the site's buttons to the provider's page and back."""

import json

import pytest
from playwright.sync_api import expect

from tests.kit.accounts import PASSWORD, sign_up
from tests.kit.browser import SMALL_PHONE
from tests.kit.issuer import Issuer, SiteIssuer, issuing
from tests.kit.oauth import register
from tests.kit.sanctions import moderate
from tests.kit.service import running_service
from tests.kit.tables import EASY_BOT


@pytest.fixture(scope="module")
def issuers():
    with issuing() as apps_only:
        server = apps_only.server
        guild = SiteIssuer(server, response_modes_supported=["form_post"])
        yield {"club": SiteIssuer(server), "guild": guild, "phone": Issuer(server)}


@pytest.fixture(scope="module")
def service(issuers, tmp_path_factory):
    setting = json.dumps({name: issuer.setting for name, issuer in issuers.items()})
    folder = tmp_path_factory.mktemp("providers")
    with running_service(folder, BLACKLADY_SIGN_IN_PROVIDERS=setting) as running:
        yield running
        assert "Traceback" not in running.logs()


def set_out(site):
    site.press("Sign in")
    site.press("Continue with Club")
    site.button("Refuse").wait_for()


def test_a_guest_signs_up_from_a_form_after_every_way_of_not_finishing(visit, service, issuers):
    issuers["club"].subject = "newcomer"
    guest = service.api.guest()
    site = visit("/#/tournaments/new", guest, viewport=SMALL_PHONE)
    addresses = []
    site.page.on("framenavigated", lambda frame: addresses.append(frame.url))
    name, rounds = site.page.get_by_label("Name", exact=True), site.field("Rounds")
    name.fill("Spring cup")
    site.field("Format").select_option("swiss")
    rounds.fill("5")

    for leave, message in [
        (lambda: site.press("Refuse"), "The sign-in was cancelled"),
        (lambda: site.press("Answer another"), "belongs to another sign-in"),
        (site.page.go_back, "You left Club before the end"),
    ]:
        set_out(site)
        leave()
        site.sees(message)
        expect(rounds).to_have_value("5")

    site.press("Sign up")
    expect(site.button("Continue with")).to_have_text(["Continue with Club", "Continue with Guild"])
    site.press("Continue with Club")
    site.press("Allow")
    site.sees("No account here signs in with this Club identity")
    site.page.reload()
    site.field("Username").fill("newcomer")
    site.check()
    site.press("Create my account")
    site.sees("You are signed in as newcomer")
    expect(name).to_have_value("Spring cup")
    assert (site.client.token, guest.get("/me").ok()["username"]) == (guest.token, "newcomer")
    assert not [address for address in addresses if "eyJ" in address]  # How an ID token starts


def test_a_guest_signs_in_at_an_apps_consent_and_is_merged(visit, service, issuers):
    club, guest = issuers["club"], service.api.guest()
    club.subject = "regular"
    account = service.api.post("/tokens", club.token("regular") | {"username": "regular"}).ok(201)
    match = guest.post("/matches", {"seats": [{"kind": "me"}, *[EASY_BOT] * 3]}).ok(201)
    app = register(sign_up(service.api, "author"))
    site = visit(f"/oauth/authorize?{app.query()}", guest)
    set_out(site)
    site.press("Allow")
    site.field("Bring my guest matches along").check()
    site.press_until_answered("Continue", "**/api/v1/tokens")
    site.sees("signed in as regular")
    site.sees("Allow this app?")
    assert site.client.get("/me").ok()["id"] == account["player"]["id"]
    assert site.client.get(f"/matches/{match['id']}").ok()["you"]["seat"] == 0
    assert len(site.client.get("/me/tokens").ok()["results"]) == 2


def test_an_account_with_no_password_links_a_provider_and_sets_one(visit, service, issuers):
    club, guild = issuers["club"], issuers["guild"]
    made = service.api.post("/tokens", club.token("keyless") | {"username": "keyless"}).ok(201)
    player = service.api.signed_in(**made)
    player.patch("/me", club.token("keyless") | {"email": "old@example.com"}).ok()
    site = visit("/#/account/security", player, viewport=SMALL_PHONE)
    site.press("Link Guild")
    site.press("Allow")
    site.sees("Guild now signs in to this account")

    club.subject = "someone else"
    site.press("Set a password")
    site.press("Continue with Club")
    site.press("Allow")
    site.sees("That Club identity is not linked to this account")

    site.press("Change address")
    site.press("Continue with Guild")
    site.press("Allow")
    site.field("Email address").fill("new@example.com")
    site.press("Save address")
    site.sees("new@example.com")

    site.press("Set a password")
    site.press("Continue with Guild")
    site.press("Allow")
    site.field("New password").fill(PASSWORD)
    site.press("Save password")
    site.sees("Your password is set")
    site.sees("Change password")
    service.api.post("/tokens", {"username": "keyless", "password": PASSWORD}).ok(201)
    assert not [each for each in guild.server.requests if service.url in str(each.headers)]


def test_a_suspended_player_sets_a_password_by_a_provider(visit, service, issuers):
    club = issuers["club"]
    club.subject = "banned"
    made = service.api.post("/tokens", club.token("banned") | {"username": "banned"}).ok(201)
    player = service.api.signed_in(**made)
    moderate(service, player.id, "suspend", "None")
    site = visit("/", player)
    site.press("Change password")
    site.press("Continue with Club")
    site.press("Allow")
    site.field("New password").fill(PASSWORD)
    site.press("Save password")
    site.sees("You are suspended")
    site.sees("Your password is set")
    site.press("Sign out")
    site.sees("You can sign in again")


def test_a_new_account_has_its_username_as_its_name_and_this_time_zone(visit, service, issuers):
    site = visit("/#/account", timezone_id="Asia/Tokyo")

    def make_account(name):
        issuers["club"].subject = name
        site.press("Continue with Club")
        site.press("Allow")
        site.field("Username").fill(name)
        site.press("Create my account")

    def is_made(name):
        site.sees(f"You are signed in as {name}.")
        assert site.client.get("/me").ok()["time_zone"] == "Asia/Tokyo"

    gives_up = {"status": 504, "headers": {"Retry-After": "60"}}
    site.page.route("**/me/identities", lambda route: route.fulfill(**gives_up), times=1)
    site.press("Sign up")
    make_account("clubber")
    site.sees("may not have worked")
    site.press("Create my account")
    is_made("clubber")
    site.go("/#/account/delete").press("Use another account")
    make_account("second")
    is_made("second")
