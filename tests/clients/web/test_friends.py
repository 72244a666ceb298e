"""Friends, invitations and programs, on a small phone."""

from playwright.sync_api import expect

from tests.kit.browser import SMALL_PHONE
from tests.kit.programs import program

LONG_MARKUP = "<b>WWWWWWWWWWWWWWWWWWWWWWW</b>"


def test_befriending_inviting_and_challenging(visit, service):
    friend, ducker = service.api.guest(LONG_MARKUP), program(service.api, "ducker-on-a-phone")
    me = service.api.guest("Ann")
    friend.put(f"/me/friends/{me.id}").ok(204)
    ann = visit("/#/friends", me, viewport=SMALL_PHONE)
    page, row = ann.page, ann.page.get_by_role("listitem").filter(has_text=LONG_MARKUP)

    ann.field("Username").fill("@Ducker-on-a")
    ann.press("Search")
    expect(ann.button("@ducker-on-a-phone")).to_be_visible()
    ann.check()
    assert len({button.bounding_box()["y"] for button in row.get_by_role("button").all()}) == 1
    ann.press(f"Accept {LONG_MARKUP}")
    expect(row).to_be_focused()
    assert row.locator(".grow").bounding_box()["width"] > SMALL_PHONE["width"] / 2

    ann.press(f"Invite {LONG_MARKUP}")
    expect(ann.field("Pace")).to_have_value("86400")  # They are not online.
    expect(ann.field("Length")).to_have_value("set12")
    ann.field("Pace").select_option("300")
    ann.check()
    ann.press("Send the invitation")
    assert (ann.match()["turn_seconds"], ann.match()["rules"]["hands_at_once"]) == (300, 1)
    table = f"/matches/{ann.match_id}"
    ann.sees("Keep a seat for")
    friend.post(f"{table}/leave", {"reason": "too_slow"}).ok()
    ann.sees(f"{LONG_MARKUP} declined your invitation: the pace is too slow for them.")
    ann.check()
    ann.follow("Home")
    ann.follow("Fill the seat")
    ann.field("Username").fill("@ducker-on-a-phone")
    ann.press("Invite")
    expect(ann.button("Remove ducker-on-a-phone")).to_be_visible()

    ann.go("/#/programs").press("Challenge ducker-on-a-phone")
    ann.check()
    ann.press("Challenge")
    ducker.post(f"/matches/{ann.match_id}/join").ok()
    expect(ann.cards).to_have_count(13)
    expect(page.get_by_role("list", name="Players")).to_contain_text("program")


def test_the_start_page_says_that_a_table_did_not_wait(visit, service):
    host, late = service.api.guest("Hal"), service.api.guest()
    seats = [{"kind": "me"}, {"kind": "invited", "player": late.id}, {"kind": "open"}]
    table = host.post("/matches", {"seats": seats}).ok(201)
    host.post(f"/matches/{table['id']}/start").ok()
    home = visit("/", late)
    home.sees("The table of Hal did not wait for you.")
    home.check()


def test_saving_one_choice_keeps_another_made_on_another_device(visit, service):
    me = service.api.guest()
    account = visit("/#/account/privacy", me)
    account.field("Chat at the table").uncheck()
    me.patch("/me", {"invitations_from": "nobody"}).ok()
    account.press("Save")
    account.sees("Saved.")
    saved = me.get("/me").ok()
    assert (saved["chat"], saved["invitations_from"]) == (False, "nobody")
