"""What is new, whom it names, and how an invitation reaches a player who is elsewhere."""

from playwright.sync_api import expect

from tests.kit.browser import SMALL_PHONE
from tests.kit.processes import wait_until
from tests.kit.tables import EASY_BOT, seat


def invite(host, guest):
    seats = [{"kind": "me"}, {"kind": "invited", "player": guest.id}, EASY_BOT]
    return host.post("/matches", {"seats": seats}).ok(201)["id"]


def test_news_is_new_until_it_is_seen_and_leads_only_where_the_player_may_go(visit, service):
    ann, bo, fay = map(service.api.guest, ["Ann", "Bo", "Fay"])
    fay.put(f"/me/friends/{ann.id}").ok(204)
    ann.post(f"/matches/{invite(fay, ann)}/leave").ok()
    bo.post(f"/matches/{invite(ann, bo)}/leave").ok()

    site = visit("/", ann, viewport=SMALL_PHONE)
    page, rows = site.page, site.page.get_by_role("listitem")
    way = page.get_by_role("link", name="Inbox")
    expect(way).to_contain_text("2 new")
    site.sees("Bo declined your invitation.")
    site.check()
    site.press("Got it")
    expect(way).to_contain_text("1 new")

    way.click()
    expect(rows).to_contain_text(["Fay asked to be your friend", "Bo declined", "table by Fay"])
    expect(rows.filter(has_text="New")).to_contain_text(["Fay asked"])
    expect(rows.nth(1).get_by_role("link")).to_contain_text("Black Lady")
    expect(rows.nth(2).get_by_role("link")).to_have_count(0)
    expect(rows.nth(2)).to_contain_text("no longer open")
    site.check()
    wait_until(lambda: not ann.get("/me/summary").ok()["unread_notifications"], "the marker")

    fay.delete("/me").ok(204)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(rows.first).to_contain_text("Deleted player asked")
    assert "Fay" not in page.inner_text("body") + page.evaluate("JSON.stringify(localStorage)")


def covers_the_heading(bell):
    heading = bell.page.get_by_role("heading", level=1).bounding_box()
    return heading["x"] + heading["width"] > bell.bounding_box()["x"] + 1


def test_an_invitation_reaches_any_screen_and_moves_nothing(visit, service):
    ann, hal = map(service.api.guest, ["Ann", "Hal"])
    match = seat(service.api, [ann])
    site = visit("/#/help", ann, viewport=SMALL_PHONE)
    page, bell = site.page, site.button("1 invitation")
    withdrawn = invite(hal, ann)
    expect(bell).to_be_visible()
    assert not covers_the_heading(bell)
    hal.post(f"/matches/{withdrawn}/cancel").ok()
    expect(bell).to_have_count(0)

    page.clock.install()
    asked = []
    page.on("request", lambda sent: asked.append(sent.url))
    with page.expect_response("**/me/notifications?*") as first_read:
        page.evaluate(f"location.hash = '#/match/{match.id}'")
    first_read.value.finished()
    expect(site.cards).to_have_count(13)
    before = page.locator(".table").bounding_box()
    offered = invite(hal, ann)
    page.clock.fast_forward(15_000)
    expect(bell).to_be_visible()
    assert page.locator(".table").bounding_box() == before
    assert not covers_the_heading(bell)
    assert bell.bounding_box()["y"] + bell.bounding_box()["height"] <= before["y"]
    assert not [url for url in asked if "/me/notifications" in url and "wait=" in url]

    bell.click()
    site.check()
    site.follow("You were invited to a table by Hal")
    page.wait_for_url(f"**/{offered}")
    expect(site.button("Take a seat")).to_be_visible()
    expect(bell).to_have_count(0)
