"""Who the site plays as, and what it does when that or the connection changes under it."""

import secrets

from playwright.sync_api import expect

from tests.kit.accounts import PASSWORD, sign_up
from tests.kit.table_page import TablePage
from tests.kit.tables import seat

MODERATE = """
from datetime import timedelta
from games.moderation import player_actions
from games.moderation.audit import ActionContext
from players.models import Player
root = Player.objects.create_superuser("root-{warned}", "root@example.com")
for reason in ("First notice", "Second notice"):
    player_actions.warn(ActionContext(root, reason), "{warned}")
player_actions.suspend(ActionContext(root, "Threats"), "{suspended}", timedelta(days=1))
"""


def account(service, name):
    return sign_up(service.api, f"{name}-{secrets.token_hex(4)}", display_name=name)


def sign_in(site, player):
    site.press("Sign in")
    site.field("Username or email").fill(player.player["username"])
    site.field("Password").fill(PASSWORD)
    site.press("Continue")
    site.sees("You are signed in")


def test_every_tab_follows_the_player_and_a_guest_comes_back(visit, service):
    bo = account(service, "Bo")
    first = visit("/#/account", service.api.guest("Ann"))
    first.press("Delete account")
    expect(first.sheet).to_contain_text("Ann")
    second = TablePage(first.page.context.new_page(), service).go("/#/account")
    sign_in(second, bo)
    first.sees(f"Signed in as {bo.player['username']}")
    expect(first.sheet).to_have_count(0)

    browser_token = bo.get("/me/tokens").ok()["results"][0]["id"]
    bo.delete(f"/me/tokens/{browser_token}").ok(204)
    expect(second.page.get_by_role("link", name="Ann")).to_be_visible()
    first.sees("Playing as a guest")


def test_a_link_to_ones_match_asks_to_sign_in_and_then_opens_it(visit, service):
    bo = account(service, "Bo")
    site = visit(f"/#/match/{seat(service.api, [bo]).id}")
    site.sees("You are not signed in")
    sign_in(site, bo)
    expect(site.cards).to_have_count(13)
    assert site.page.evaluate("localStorage['blacklady.guest-tokens'] ?? '[]'") == "[]"


def test_each_notice_waits_to_be_read_and_a_suspended_player_keeps_their_data(visit, service):
    warned, suspended = service.api.guest(), service.api.guest("Cy")
    service.run("shell", "-c", MODERATE.format(warned=warned.id, suspended=suspended.id))
    home = visit(player=warned)
    home.sees("Second notice")
    home.button("Understood").last.click()
    expect(home.button("Understood")).to_have_count(1)
    home.page.reload()
    home.sees("First notice")

    site = visit("/#/account", suspended)
    site.sees("Threats")
    expect(site.button("Sign out")).to_be_visible()
    with site.page.expect_download():
        site.press("Download")
    site.press("Delete account")
    site.press("Delete it")
    expect(site.button("Play now")).to_be_visible()
    suspended.get("/me/summary").refused(401, "not_authenticated")


def test_house_rules_outlast_a_change_of_preset_and_a_lost_answer_opens_one_table(visit, service):
    ann = service.api.guest("Ann")
    site = visit("/#/new/friends", ann)
    folded, target = site.page.locator("summary"), site.page.get_by_label("Target", exact=True)
    folded.click()
    target.fill("99999")
    folded.click()
    site.press("Open the table")
    expect(target).to_be_focused()
    target.fill("77")
    site.field("Preset").first.select_option("omnibus")
    expect(folded).to_contain_text("1 changed")
    site.press_until_answered("Open the table", "**/api/v1/matches")
    site.sees("Invite friends")
    (match,) = ann.get("/matches").ok()["results"]
    assert (match["preset"], match["rules"]["target"]) == ("omnibus", 77)
    site.press("Rules of this table")
    expect(site.sheet.get_by_text("(house rule)")).to_have_count(1)
    site.press("Close")

    service.api.guest("Bo").post(f"/invites/{match['invite_code']}/accept").ok()
    site.press("Remove Bo")
    expect(site.sheet).to_contain_text("link")
    site.press("Remove")
    site.sees("old link no longer works")


def test_a_lost_message_is_sent_once_and_a_deleted_players_chat_goes(visit, service):
    table = seat(service.api, [service.api.guest(name) for name in ("Ann", "Bo", "Cy")])
    table.post(1, "messages", {"text": "My address is"}).ok(201)
    site = visit(f"/#/match/{table.id}", table[0])
    site.button("Chat").click()
    site.sees("My address is")
    site.field("Message").last.fill("Hello")
    site.press_until_answered("Send", "**/messages")
    expect(site.field("Message").last).to_have_value("")
    assert len(table[0].get(f"{table.path}/messages").ok()["messages"]) == 2

    table[1].delete("/me").ok(204)
    site.sees("Its author deleted their account")
    expect(site.sheet.get_by_role("button", name="Report")).to_have_count(0)
    site.press("Close")
    site.press("Menu")
    site.press("Block or report a player")
    expect(site.sheet.get_by_role("button", name="Report")).to_have_count(1)


def test_leaving_a_rated_match_warns_and_its_rematch_says_what_it_is(visit, service):
    people = [account(service, name) for name in ("Ann", "Bo", "Cy", "Di")]
    wish = {"rated": True, "turn_seconds": 600 + secrets.randbelow(600)}
    path = "/matches/" + [each.post("/quick-match", wish).ok() for each in people][-1]["id"]
    site = visit(f"/#/match/{path.split('/')[-1]}", people[0])
    site.press("Menu")
    site.press("Leave the match")
    expect(site.sheet).to_contain_text("your rating will fall")
    site.press("Not now")
    for each in people:
        each.post(f"{path}/leave").ok()
    site.sees("A rematch is not rated")
    rematch = people[1].post(f"{path}/rematch").ok()
    expect(site.button("Join the rematch")).to_be_visible()
    people[1].post(f"/matches/{rematch['id']}/cancel").ok()
    site.page.reload()
    site.press("Rematch")
    site.sees("Waiting for 3 more players")


def test_a_quick_match_counts_down_to_the_bots(visit, service):
    ann = service.api.guest()
    wish = {"turn_seconds": 1300 + secrets.randbelow(600), "bots_after_seconds": 300}
    match = ann.post("/quick-match", wish).ok()
    visit(f"/#/match/{match['id']}", ann).sees("Bots take the empty seats in 4:")
