"""A suspension shows on every screen, from its start to its end."""

from playwright.sync_api import expect

from tests.kit.browser import SMALL_PHONE
from tests.kit.table_page import SET_HIDDEN

MODERATE = """
from datetime import timedelta
from games.moderation import player_actions
from games.moderation.audit import ActionContext
from players.models import Player
root = Player.objects.filter(username="root-{player}").first()
root = root or Player.objects.create_superuser("root-{player}", "{player}@example.com")
player_actions.{act}(ActionContext(root, "Threats"), "{player}", {term})
"""


def test_it_begins_at_the_table_shows_at_every_address_and_ends_by_itself(sit, service):
    site = sit(browser={"viewport": SMALL_PHONE})
    token, player = site.client.token, site.client.get("/me").ok()["id"]
    heading = site.page.get_by_role("heading", level=1)

    def moderate(act, term=""):
        service.run("shell", "-c", MODERATE.format(player=player, act=act, term=term))

    moderate("suspend", "timedelta(days=1)")
    expect(heading).to_have_text("You are suspended")
    for address in ("/join/NOSUCHCODE", "/#/help", "/#/lobby", "/"):
        site.go(address).sees("Threats")
        site.sees("suspended this account until")
    for way in ("Sign out", "Download", "Delete account"):
        expect(site.button(way).first).to_be_visible()
    site.check()

    moderate("unsuspend")
    site.page.evaluate(SET_HIDDEN, False)  # Which spares the wait for the next look.
    expect(site.page.get_by_role("link", name="Ann", exact=True)).to_be_visible()
    assert site.client.token == token
