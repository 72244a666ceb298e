"""What the service worker adds: installing, opening with the server down, and Web Push."""

import json

import pytest
from playwright.sync_api import expect

from players.notifications.credentials import new_vapid_key
from tests.kit.processes import wait_until
from tests.kit.receivers import Browser, receiving
from tests.kit.service import running_service
from tests.kit.table_page import TablePage

SEATS = [{"kind": "me"}, {"kind": "open"}, {"kind": "bot"}]

# Chromium's own push service is on the internet, so a receiver on loopback stands in for it.
SUBSCRIBE_TO = """(subscription) => {
    PushManager.prototype.getSubscription = async () => null;
    PushManager.prototype.subscribe = async () => ({toJSON: () => subscription});
}"""
# No test can click a real notification, and only a real click may focus or open a window.
TAP = """(address) => new Promise(async (resolve) => {
    WindowClient.prototype.focus = async function () {
        this.postMessage({focused: true});
        resolve("focused");
    };
    Clients.prototype.openWindow = async (opened) => resolve(`opened ${opened}`);
    const tap = new Event("notificationclick");
    dispatchEvent(Object.assign(tap, {notification: {data: address, close() {}}, waitUntil() {}}));
})"""
NOTE_FOCUS = """navigator.serviceWorker.addEventListener("message", ({data}) => {
    window.focused ||= data.focused;
})"""
NOTED = """async () => {
    const notes = await (await caches.open("blacklady-tabs")).matchAll();
    return (await Promise.all(notes.map((note) => note.text()))).sort();
}"""
NOTIFICATIONS = """async () => {
    const shown = await (await navigator.serviceWorker.ready).getNotifications();
    return shown.map(({title, data, renotify}) => [title, data, renotify]);
}"""


@pytest.fixture(scope="module")
def own_service(tmp_path_factory):
    with running_service(
        tmp_path_factory.mktemp("service"),
        production=False,
        BLACKLADY_VAPID_PRIVATE_KEY=new_vapid_key(),
        BLACKLADY_VAPID_SUBJECT="mailto:operator@example.com",
        BLACKLADY_WEBHOOK_ALLOW_HOSTS="127.0.0.1",
    ) as service:
        yield service


@pytest.fixture
def table(new_page, own_service):
    table = TablePage(new_page(permissions=["notifications"]), own_service).open()
    table.page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    return table


def test_it_is_installable_and_outlasts_a_restart_even_if_reloaded(table, own_service):
    tools = table.page.context.new_cdp_session(table.page)
    errors = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert tools.send("Page.getAppManifest")["errors"] == []
    assert {error["errorId"] for error in errors} <= {"in-incognito"}  # As every test profile is.

    table.press("Play now")
    table.take_turn()
    expect(table.choices.first).to_be_visible()
    held = table.held()

    own_service.web.kill()
    table.sees("Reconnecting")
    tools.send("Network.clearBrowserCache")
    table.page.reload()
    table.sees("You are offline")
    invited = TablePage(table.page.context.new_page(), own_service).go("/join/NOSUCHCODE")
    invited.sees("You are offline")
    own_service.web.start()
    invited.sees("No open seat")

    expect(table.cards).to_have_count(13)
    assert table.held() == held
    table.take_turn()
    expect(table.cards).to_have_count(12)
    expect(table.choices.first).to_be_visible()


def test_a_turn_becomes_a_notification_that_leads_to_the_match(table, own_service):
    table.follow("Play online")  # Which makes a guest.
    expect(table.button("Find a table")).to_be_visible()
    ann = table.client
    with receiving() as push_service:
        keys = Browser(f"{push_service.url}/push")
        table.go("/#/account/notifications")
        table.page.evaluate(SUBSCRIBE_TO, keys.subscription)
        with table.page.expect_response("**/me/devices"):
            table.field("Notify me").check()
        match = ann.post("/matches", {"turn_seconds": 8, "seats": SEATS}).ok(201)
        own_service.api.guest().post(f"/invites/{match['invite_code']}/accept").ok()
        push = keys.read(wait_until(lambda: push_service.requests, "a push")[0])

    tools, registrations = table.page.context.new_cdp_session(table.page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda news: registrations.extend(news["registrations"]),
    )
    tools.send("ServiceWorker.enable")
    wait_until(lambda: table.page.evaluate("true") and registrations, "the worker")
    worker = {"origin": own_service.url, "registrationId": registrations[0]["registrationId"]}
    tools.send("ServiceWorker.deliverPushMessage", worker | {"data": json.dumps(push)})
    shown = wait_until(lambda: table.page.evaluate(NOTIFICATIONS), "the notification")
    assert shown == [[push["title"], f"/#/match/{match['id']}", True]]

    table.field("Notify me").uncheck()
    wait_until(lambda: not ann.get("/me/devices").ok()["results"], "the device to go")


def test_a_tap_finds_the_tab_by_where_it_is_now(table, own_service):
    table.press("Play now")
    expect(table.cards).to_have_count(13)
    playing, match = table.page, table.page.url.removeprefix(own_service.url)
    other = TablePage(playing.context.new_page(), own_service).go(match).page
    [worker] = playing.context.service_workers

    def tap(address, *open_at):
        wait_until(lambda: worker.evaluate(NOTED) == sorted(open_at), "the tabs to be noted")
        return worker.evaluate(TAP, address)

    for page in (playing, other):
        page.evaluate(NOTE_FOCUS)
    other.evaluate("location.hash = '#/help'")
    assert tap(match, match, "/#/help") == "focused"
    wait_until(lambda: playing.evaluate("window.focused"), "the table to be focused")
    assert tap("/#/friends", match, "/#/help") == "opened /#/friends"
    assert not other.evaluate("window.focused")

    other.evaluate("location.hash = '#/'")
    assert tap("/#/friends", match, "/") == "focused"
    expect(other).to_have_url(f"{own_service.url}/#/friends")
    assert playing.url == own_service.url + match

    playing.close()
    other.evaluate("location.hash = '#/help'")
    assert tap(match, "/#/help") == f"opened {match}"


def test_a_changed_subscription_is_renewed_by_the_worker_or_else_by_the_page(table):
    table.follow("Play online")
    expect(table.button("Find a table")).to_be_visible()
    ann = table.client

    def has_devices(count):
        table.page.evaluate("true")
        return len(ann.get("/me/devices").ok()["results"]) == count

    with receiving() as push_service:
        first, second, third = (Browser(f"{push_service.url}/{n}").subscription for n in range(3))
        table.go("/#/account/notifications")
        table.page.evaluate(SUBSCRIBE_TO, first)
        table.field("Notify me").check()
        wait_until(lambda: table.page.evaluate("caches.match('/push').then(Boolean)"), "the first")

        [worker] = table.page.context.service_workers
        worker.evaluate(SUBSCRIBE_TO, second)
        worker.evaluate("dispatchEvent(new ExtendableEvent('pushsubscriptionchange'))")
        wait_until(lambda: has_devices(2), "the worker to renew it")

        table.page.evaluate(SUBSCRIBE_TO, third)
        table.follow("Account")
        table.follow("Home")
        wait_until(lambda: has_devices(3), "the page to renew it")
