"""Changing an app on the site."""

from playwright.sync_api import expect

from tests.kit.accounts import sign_up
from tests.kit.browser import SMALL_PHONE
from tests.kit.oauth import REDIRECT, register


def test_an_app_is_edited_and_shows_the_secret_that_works_after_a_lost_answer(visit, service):
    owner = sign_up(service.api, "app-editor")
    app = register(owner)
    site = visit("/#/apps", owner, viewport=SMALL_PHONE)
    site.press("Edit")
    expect(site.field("Redirect addresses")).to_have_value(REDIRECT)
    site.field("Redirect addresses").fill(f"{REDIRECT}\n\nnot a url")
    site.press("Save")
    expect(site.sheet.locator(".fault")).to_have_text(
        "Redirect addresses: Line 3: Must have no fragment or wildcard, and must percent-encode "
        "spaces and the like."
    )
    site.field("Redirect addresses").fill(REDIRECT)
    site.field("Name").fill("Tally")
    site.field("It runs on a server").check()
    site.press_until_answered("Save", "**/api/v1/me/apps/*")
    first = site.sheet.get_by_text("bl_secret_").inner_text()
    app.secret = first
    app.tokens(owner)
    site.press("Close")

    site.sees("Tally")
    site.press("New secret")
    site.check()
    site.press("Replace it")
    app.secret = site.sheet.get_by_text("bl_secret_").inner_text()
    assert app.secret != first
    app.tokens(owner)
    site.press("Close")

    site.press("Edit")
    site.field("It runs on a server").uncheck()
    site.field("Sign every player out of it").check()
    site.press("Save")
    site.sees("You have allowed none")
