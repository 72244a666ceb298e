"""The daily deal, and a tournament from its form to its standings."""

import re
from uuid import uuid4

from playwright.sync_api import expect

from tests.kit.accounts import sign_up
from tests.kit.browser import SMALL_PHONE
from tests.kit.table_page import advance
from tests.kit.tournaments import describe


def test_the_daily_deal_is_one_tap_away_and_each_hand_is_compared(visit):
    table = visit(viewport=SMALL_PHONE)
    loaded = table.page.evaluate("performance.getEntriesByType('resource').map(({name}) => name)")
    assert not [name for name in loaded if "/browser/tournaments/" in name]
    expect(table.page.get_by_role("link", name="Today's deal")).to_be_in_viewport(ratio=1)
    table.follow("Today's deal")
    expect(table.cards).to_have_count(13)
    expect(table.button("Hint")).to_have_count(0)
    table.press("Menu")
    table.press("Leave the match")
    expect(table.sheet).to_contain_text("This ends your attempt")
    table.press("Not now")
    advance(table.client, table.match_id, lambda match: match["scores"])
    table.sees("Hand 1: how you did")
    expect(table.sheet).not_to_contain_text("%")
    table.check()
    table.button("Replay").first.click()
    table.sees("Passes")
    table.press("Next")
    table.sees("Trick 1 of 13")
    expect(table.sheet.get_by_role("img")).to_have_count(52)
    table.check()

    table.go("/#/tournaments/daily")
    table.sees("Nobody to compare with yet")
    expect(table.page.get_by_role("main")).not_to_contain_text("%")
    expect(table.button("Share your result")).to_be_visible()
    table.check()


def test_an_organiser_runs_a_swiss_that_a_guest_joins_by_link(visit, service):
    olga = sign_up(service.api, uuid4().hex[:20])
    desk = visit("/#/tournaments", olga, viewport=SMALL_PHONE)
    desk.follow("Organise one")
    desk.field("Name").fill("<i>Spring</i>")
    desk.field("Format").select_option("Swiss")
    desk.field("Preset").select_option("Partnership")
    desk.field("Rounds").fill("1")
    desk.page.get_by_label("Hands", exact=True).fill("1")
    desk.press("Create the tournament")
    desk.sees("cannot have teams")
    desk.check()
    desk.field("Preset").select_option("No pass")
    desk.press("Create the tournament")
    desk.sees("Nobody has entered yet")

    (made,) = olga.get("/tournaments", mine=True).ok()["results"]
    phone = visit(f"/#/tournaments/{made['id']}?code={made['invite_code']}")
    phone.sees("<i>Spring</i>")
    phone.field("Your name").fill("Ann")
    phone.press("Join")
    expect(desk.page.get_by_role("listitem")).to_have_text("Ann")
    desk.press("Start now")
    desk.press("Go ahead")
    phone.press("Play round 1")
    advance(phone.client, phone.match_id, lambda match: match["result"])
    expect(phone.page.locator(".result .place")).to_have_text([re.compile("[1-4]")] * 4)
    expect(phone.button("Rematch")).to_have_count(0)
    phone.follow("See the standings")
    phone.sees("in place 1")

    desk.sees("Finished")
    desk.check()
    with desk.page.expect_download() as download:
        desk.press("Download CSV")
    assert re.search('1,"Ann"', download.value.path().read_text("utf-8-sig"))
    desk.press("Round 1")
    expect(desk.sheet.get_by_role("listitem")).to_have_count(4)


def test_only_a_slow_swiss_offers_to_deal_its_hands_together(visit, service):
    olga = sign_up(service.api, uuid4().hex[:20])
    desk = visit("/#/tournaments", olga, viewport=SMALL_PHONE)
    desk.follow("Organise one")
    together = desk.field("Deal a round's hands together")
    desk.field("Name").fill("By post")
    desk.field("Format").select_option("Swiss")
    expect(together).to_be_hidden()
    desk.field("Time for a turn").select_option("1 day")
    expect(together).to_be_checked()
    desk.field("Format").select_option("Duplicate")
    expect(together).to_have_count(0)
    expect(desk.field("Hands at once")).to_have_count(0)
    desk.field("Format").select_option("Swiss")
    desk.check()
    desk.press("Create the tournament")
    desk.sees("4 hands, dealt together")
    (made,) = olga.get("/tournaments", mine=True).ok()["results"]
    assert made["rules"]["hands_at_once"] == 4


def test_the_start_page_and_an_invitations_other_tab_keep_up(visit, service):
    olga, ann = sign_up(service.api, uuid4().hex[:20]), service.api.guest("Ann")
    made = olga.post("/tournaments", describe("duplicate", name="<i>Cup</i>", hands=1)).ok(201)
    path, code = f"/tournaments/{made['id']}", made["invite_code"]
    phone = visit(f"/#{path}?code={code}", ann, viewport=SMALL_PHONE)
    expect(phone.button("Join")).to_be_visible()
    ann.post(f"{path}/join", {"invite_code": code}).ok()
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.sees("You are in")

    phone.follow("Home")
    olga.post(f"{path}/join").ok()
    olga.post(f"{path}/start").ok()
    phone.sees("<i>Cup</i> has started.")
    for player in (ann, olga):  # They play alike, and so share first place.
        advance(player, player.post(f"{path}/play").ok()["id"], lambda match: match["result"])
    olga.post(f"{path}/finish").ok()
    phone.sees("<i>Cup</i> has finished. You are in place 1 of 2.")
    phone.sees("Tournament · Every hand is played")
    phone.check()
    phone.follow("<i>Cup</i> has finished")
    phone.sees("50%, in place 1")
    expect(phone.button("Share your result")).to_be_visible()
    phone.press("Hand 1")
    phone.sees("Hand 1: how the field did")
    phone.check()
    phone.press("Done")
    phone.follow("See your table")
    expect(phone.page.locator(".result")).to_contain_text("Every hand is played")
    expect(phone.page.get_by_text(re.compile(r"\bwon\b"))).to_have_count(0)
