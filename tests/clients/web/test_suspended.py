"""A suspension shows on every screen, from its start to its end."""

from playwright.sync_api import expect

from tests.kit.browser import SMALL_PHONE
from tests.kit.sanctions import moderate
from tests.kit.table_page import SET_HIDDEN


def test_it_begins_at_the_table_shows_at_every_address_and_ends_by_itself(sit, service):
    site = sit(browser={"viewport": SMALL_PHONE})
    token, player = site.client.token, site.client.get("/me").ok()["id"]
    heading = site.page.get_by_role("heading", level=1)

    moderate(service, player, "suspend", "timedelta(days=1)")
    expect(heading).to_have_text("You are suspended")
    for address in ("/join/NOSUCHCODE", "/#/help", "/#/lobby", "/"):
        site.go(address).sees("Threats")
        site.sees("suspended this account until")
    for way in ("Sign out", "Download", "Delete account"):
        expect(site.button(way).first).to_be_visible()
    site.check()
    site.press("Sign out")
    site.sees("A guest has no password")
    site.press("Not now")

    moderate(service, player, "unsuspend")
    site.page.evaluate(SET_HIDDEN, False)  # Which spares the wait for the next look.
    expect(site.page.get_by_role("link", name="Ann", exact=True)).to_be_visible()
    assert site.client.token == token
