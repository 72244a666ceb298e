"""The start page's order and badges, matches to watch, and bringing a guest along."""

import secrets

from playwright.sync_api import expect

from tests.kit.accounts import PASSWORD, sign_up
from tests.kit.browser import SMALL_PHONE
from tests.kit.chat import say
from tests.kit.processes import wait_until
from tests.kit.tables import seat


def test_the_soonest_turn_comes_first_and_what_is_read_here_is_read_everywhere(visit, service):
    ann = service.api.guest("Ann")
    _, week = (
        seat(service.api, [ann, service.api.guest(name)], turn_seconds=seconds)
        for name, seconds in (("Hasty", 7200), ("Slow", 604_800))
    )
    for text in ("Hello", "Still there?"):
        say(week, 1, text)
    table = visit("/", ann, viewport=SMALL_PHONE)
    rows = table.page.get_by_role("link", name="Your turn")
    expect(rows).to_contain_text(["Hasty", "Slow"])
    expect(rows.last).to_contain_text("2 unread")
    table.check()

    rows.last.click()
    table.press("Chat, 2 unread")
    wait_until(lambda: not ann.get("/me/summary").ok()["unread_messages"], "the marker")


def test_a_public_match_in_play_can_be_watched_from_the_lobby(visit, service):
    name = f"Star {secrets.randbelow(10**6)}"
    match = seat(service.api, [service.api.guest(name)], visibility="public")
    table = visit("/#/lobby")
    table.page.get_by_role("listitem").filter(has_text=name).get_by_role("link").click()
    assert table.match_id == match.id


def test_a_guest_is_merged_on_signing_in_or_later_if_that_was_refused(visit, service):
    username = f"ann-{secrets.token_hex(4)}"
    ann, guest = sign_up(service.api, username), service.api.guest()
    own, shared = seat(service.api, [guest]), seat(service.api, [ann, guest])
    table = visit("/#/account", guest)
    table.press("Sign in")
    table.field("Username or email").fill(username)
    table.field("Password").fill(PASSWORD)
    table.field("Bring my guest matches along").check()
    table.press("Continue")
    table.sees("the guest was not merged. You and the guest are in one match")

    shared.post(1, "leave").ok()
    table.go("/#/account").press("Merge the guest")
    table.press("Merge")
    table.sees("The guest's matches are now yours.")
    expect(table.button("Merge the guest")).to_have_count(0)
    assert ann.get(own.path).ok()["you"]["seat"] == 0
