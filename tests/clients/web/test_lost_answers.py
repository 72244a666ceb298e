"""A write whose answer is lost ends in the true state, and no success comes before the server's."""

import secrets
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.kit.accounts import PASSWORD, sign_up
from tests.kit.browser import SMALL_PHONE
from tests.kit.processes import wait_until

# Its `Retry-After` makes the site give up at once.
GATEWAY_TIMEOUT = {"status": 504, "headers": {"Retry-After": "60"}}
UNKNOWN_ZONE = "Intl.DateTimeFormat.prototype.resolvedOptions = () => ({timeZone: 'Etc/Unknown'})"
START_DELETING = """async (path) => {
    window.api = (await import("/static/browser/lib/api.js")).api;
    window.deleting = api.delete(path).catch(() => {});
}"""


def lose(route):
    """The server acts on a write, but its answer does not come."""
    if route.request.method == "GET":
        return route.fallback()
    route.fetch()
    return route.fulfill(**GATEWAY_TIMEOUT)


@contextmanager
def losing(site, pattern):
    site.page.route(pattern, lose)
    yield
    site.sees("this may or may not have worked")
    site.page.unroute(pattern)


def refuse(site, pattern, status, **problem):
    kind = "application/problem+json"
    site.page.route(
        pattern,
        lambda route: route.fulfill(status=status, content_type=kind, json=problem),
        times=1,
    )


def tokens_of(client):
    return client.get("/me/tokens").ok()["results"]


def test_a_sign_up_a_token_a_password_and_a_deletion(visit, service):
    site = visit("/#/account", viewport=SMALL_PHONE, timezone_id="Asia/Tokyo")
    name = f"ann{secrets.token_hex(4)}"

    def sign_up_here():
        site.press("Sign up")
        site.field("Username").fill(name)
        site.field("Password").fill(PASSWORD)
        site.press("Create my account")

    with losing(site, "**/accounts"):
        sign_up_here()
    site.page.reload()
    sign_up_here()
    site.sees(f"You are signed in as {name}.")
    ann = site.client
    assert (ann.get("/me").ok()["time_zone"], len(tokens_of(ann))) == ("Asia/Tokyo", 1)

    site.go("/#/account/devices").press("Make a token")
    site.field("Name").fill("Script")
    with losing(site, "**/me/tokens"):
        site.press("Make it")
    assert len(tokens_of(ann)) == 1
    site.page.reload()
    site.press("Make a token")
    site.field("Name").fill("Script")
    with losing(site, "**/me/tokens{,/**}"):
        site.page.route("**/unseen/*", lambda route: route.abort())
        site.press("Make it")
    assert len(tokens_of(ann)) == 2
    site.page.unroute("**/unseen/*")
    site.page.reload()
    expect(site.page.get_by_role("listitem")).to_have_count(1)

    site.page.route("**/me/tokens", lambda route: route.fetch(), times=1)  # Never answered
    site.press("Make a token")
    site.field("Name").fill("Script")
    site.press("Make it")
    wait_until(lambda: site.page.title() and len(tokens_of(ann)) == 2, "the token")  # Runs routes.
    site.page.reload()
    expect(site.page.get_by_role("listitem")).to_have_count(1)

    def change_password():
        site.press("Change password")
        site.field("Current password").fill(PASSWORD)
        site.field("New password").fill(f"{PASSWORD} again")
        site.press("Save password")

    site.go("/#/account/security")
    with losing(site, "**/me/password"):
        change_password()
    assert PASSWORD not in site.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    site.page.reload()
    change_password()
    site.sees("Your password is changed.")

    site.go("/#/account").press("Delete account")
    site.sees("This cannot be undone.")
    with losing(site, "**/api/v1/me"):
        site.page.route("**/me/summary", lambda route: route.abort())
        site.press("Delete it")
    site.page.goto(f"{service.url}/api/v1/config")  # Away, so that only a new page finds out.
    site.page.unroute("**/me/summary")
    site.page.go_back()
    site.sees("Your account is deleted.")


def test_a_table_a_link_code_and_a_merge_that_is_refused(visit, service):
    ann = sign_up(service.api, f"ann{secrets.token_hex(4)}")
    site = visit("/", viewport=SMALL_PHONE)
    site.page.evaluate(UNKNOWN_ZONE)
    with losing(site, "**/api/v1/matches"):
        site.press("Play now")
    site.page.reload()
    site.press("Play now")
    assert site.match_id
    guest = site.client
    assert len(guest.get("/matches").ok()["results"]) == 1
    assert guest.get("/me").ok()["time_zone"] == "UTC"

    site.go("/#/account").press("Enter a link code")
    site.sheet.get_by_role("textbox").fill(ann.post("/me/link-codes").ok(201)["link_code"])
    with losing(site, "**/api/v1/tokens"):
        site.press("Continue")
    site.press("Continue")
    site.sees("You are signed in as ann")
    site.sees("You can still merge the guest")
    assert len(tokens_of(ann)) == 2

    site.go("/#/account").press("Merge the guest")
    fault = {"field": "guest_token", "code": "invalid", "detail": "Is no good."}
    refuse(site, "**/me/merges", 400, code="invalid_request", detail="No.", errors=[fault])
    site.press("Merge")
    site.sees("Is no good.")
    guest.delete("/me/tokens/current").ok(204)
    site.press("Merge")
    site.sees("That guest is no longer here to merge.")
    site.check()
    expect(site.page.get_by_text("A guest played here")).to_have_count(0)

    site.go("/#/account/devices").press("Revoke Unnamed device")
    site.page.route("**/me/tokens/*", lambda route: route.fulfill(status=404), times=1)
    site.press("Revoke")
    site.sees("The server answered 404.")


def test_a_lost_merge_is_found_out_and_a_deletion_that_never_arrived_is_not_sent(visit, service):
    ann, guest = sign_up(service.api, f"ann{secrets.token_hex(4)}"), service.api.guest()
    site = visit("/#/account", ann, viewport=SMALL_PHONE)
    site.page.evaluate(f"localStorage.setItem('blacklady.guest-tokens', '[\"{guest.token}\"]')")
    site.press("Delete account")
    site.page.route("**/api/v1/me", lambda route: route.fulfill(**GATEWAY_TIMEOUT), times=1)
    site.press("Delete it")
    site.sees("this may or may not have worked")
    site.page.reload()

    site.press("Merge the guest")
    with losing(site, "**/me/merges"):
        site.page.route("**/me/summary", lambda route: route.abort())
        site.press("Merge")
    site.page.goto(f"{service.url}/api/v1/config")  # Away, so that only a new page finds out.
    site.page.unroute("**/me/summary")
    site.page.go_back()
    site.sees("The guest's matches are now yours.")
    site.sees("Signed in as ann")
    expect(site.page.get_by_text("A guest played here")).to_have_count(0)
    ann.get("/me").ok()


def test_what_the_page_shows_to_have_worked_leaves_no_question_and_no_doubt(visit, service):
    ann = service.api.guest("Ann")
    match = ann.post("/matches", {"seats": [{"kind": "me"}, *[{"kind": "open"}] * 3]}).ok(201)
    site = visit(f"/#/match/{match['id']}", ann, viewport=SMALL_PHONE)

    def lose_once_shown(pattern, press, is_shown):
        held = []
        site.page.route(pattern, lambda route: (held.append(route), route.fetch()), times=1)
        press()
        is_shown()
        expect(site.sheet).to_have_count(0)
        with site.page.expect_response(pattern):
            held[0].fulfill(**GATEWAY_TIMEOUT)
        site.page.evaluate("fetch('/api/v1/config').then(() => {})")  # The page has had its turn.
        assert site.page.get_by_text("may not have worked").count() == 0

    bot = site.page.get_by_role("listitem").filter(has_text="Remove")
    site.press("Add a bot to seat 2")
    lose_once_shown("**/seats/1", lambda: site.press("Add the bot"), bot.wait_for)
    lose_once_shown(
        "**/seats/1?*", bot.get_by_role("button").click, lambda: bot.wait_for(state="detached")
    )
    site.press("Name the table")
    site.field("Table name").fill("Club")
    lose_once_shown(
        f"**/matches/{match['id']}", lambda: site.press("Save the name"), lambda: site.sees("Club")
    )
    site.press("Cancel table")
    lose_once_shown(
        "**/cancel", lambda: site.press("Cancel the table"), lambda: site.sees("was cancelled")
    )


def test_a_retry_does_not_undo_a_later_write(visit, service):
    ann, bo = map(service.api.guest, ["Ann", "Bo"])
    page, path = visit("/#/help", ann).page, f"/me/blocks/{bo.id}"

    def lose_once(route):
        route.fetch()
        route.fulfill(status=504, headers={"Retry-After": "1"})

    page.route(f"**{path}", lose_once, times=1)
    with page.expect_response(f"**{path}"):
        page.evaluate(START_DELETING, path)
    page.evaluate("path => Promise.all([api.put(path), deleting])", path)
    assert len(ann.get("/me/blocks").ok()["results"]) == 1
