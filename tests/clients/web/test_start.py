"""Setting up a match, the list of matches, and accounts."""

from uuid import uuid4

from playwright.sync_api import expect

from tests.kit.accounts import PASSWORD, sign_up
from tests.kit.tables import seat


def test_the_form_makes_the_match_that_it_shows(visit):
    table = visit("/#/new")
    table.field("Preset").select_option("Omnibus")
    table.field("Bot level").select_option("Easy")
    table.field("Pace").select_option("1 hour")
    table.page.get_by_text("House rules").click()
    table.field("Card points").fill("hearts 1, q♠ 5, JD -10")
    table.field("Must beat").check()
    table.field("Players").select_option("5")
    table.field("Pass cycle").fill("across")
    table.press("Deal")
    expect(table.page.locator("form [role=alert]")).to_contain_text("Pass cycle: ")

    table.field("Pass cycle").fill("left2, hold")
    table.press("Deal")
    table.sees("Cards go 2 to the left")
    match = table.match()
    rules = match["rules"]
    assert (match["preset"], match["turn_seconds"]) == ("omnibus", 3600)
    assert [seat["bot"] for seat in match["seats"]] == [None, *["easy"] * 4]
    assert (rules["must_beat"], rules["pass_count"]) == (True, 2)
    assert [rules["card_points"][card] for card in ("QS", "JD", "TD", "AH")] == [5, -10, 0, 1]


def test_matches_that_wait_for_you_come_first(visit, service):
    ann = service.api.guest()
    waiting_for_her = seat(service.api, [ann], preset="omnibus")
    seat(service.api, [ann, service.api.guest()]).answer(0)
    table = visit(player=ann)
    links = table.page.get_by_role("listitem").get_by_role("link")
    expect(links).to_contain_text(["Your turn", "Black Lady with"])
    links.first.click()
    assert table.match_id == waiting_for_her.id


def test_a_guest_signs_up_links_a_device_and_keeps_the_match(sit, visit):
    phone, username = sit(), uuid4().hex[:20]
    phone.go("/#/account").press("Sign up")
    phone.field("Username").fill(username)
    phone.field("Password").fill(PASSWORD)
    phone.press("Create my account")
    phone.sees("You are signed in")
    phone.go("/#/account/devices").press("Link another device")

    laptop = visit("/#/account")
    laptop.press("Enter a link code")
    laptop.sheet.get_by_role("textbox").fill(phone.page.locator(".link-code").inner_text())
    laptop.press("Continue")
    laptop.follow("Your turn")
    expect(laptop.cards).to_have_count(13)
    assert laptop.client.get("/me").ok()["username"] == username


def test_signing_in_and_out_does_not_lose_the_guests_match(sit, service):
    table, username = sit(), uuid4().hex[:20]
    match_id = table.match_id
    sign_up(service.api, username)
    table.go("/#/account").press("Sign in")
    table.field("Username").fill(username)
    table.field("Password").fill("not the password")
    table.press("Continue")
    expect(table.sheet.locator("form [role=alert]")).not_to_be_empty()
    table.field("Password").fill(PASSWORD)
    table.press("Continue")
    table.sees("You are signed in")

    table.go("/#/account").press("Sign out")
    table.follow("Your turn")
    assert table.match_id == match_id
