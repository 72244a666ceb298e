"""A hidden tab holds no long poll, and still does for its player what it must."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.kit.accounts import sign_up
from tests.kit.chat import say
from tests.kit.processes import wait_until
from tests.kit.table_page import SET_HIDDEN, SUIT_EACH, TablePage
from tests.kit.tables import seat
from tests.kit.tournaments import organise


class Tab(TablePage):
    """Its timers stop while it is hidden, unless the test runs them."""

    def __init__(self, page, service):
        super().__init__(page, service)
        self.open_reads = set()
        page.on("request", lambda sent: "wait=" in sent.url and self.open_reads.add(sent))
        page.on("requestfinished", lambda sent: self.open_reads.discard(sent))
        page.on("requestfailed", lambda sent: self.open_reads.discard(sent))
        page.clock.install()

    def waits(self):
        self.page.evaluate("0")  # Playwright hears of requests only during a call.
        return [sent.url.rpartition("wait=")[2] for sent in self.open_reads]

    def holds(self, count):
        wait_until(lambda: self.waits() == ["25"] * count, f"{count} long polls")

    def hide(self):
        self.page.clock.pause_at(self.page.evaluate("Date.now() / 1000") + 10)
        self.page.evaluate(SET_HIDDEN, True)
        self.holds(0)

    def run_until(self, condition, step_ms=500):
        """Returns how long that took by the page's clock."""
        began = self.page.evaluate("Date.now()")

        def has_run():
            self.page.clock.run_for(step_ms)
            assert "25" not in self.waits()
            self.holds(0)
            return condition()

        wait_until(has_run, "the hidden tab")
        return self.page.evaluate("Date.now()") - began

    def show(self):
        self.page.evaluate(SET_HIDDEN, False)


@pytest.fixture
def tab(new_page, service):
    return lambda address, player: Tab(new_page(service_workers="block"), service).open(
        address, player
    )


@pytest.fixture
def match(service):
    return seat(service.api, people=4, preset="no_pass", deals=[SUIT_EACH])


def test_a_hidden_table_tells_of_a_turn_and_catches_up_when_shown(tab, match):
    table = tab(f"/#/match/{match.id}", match[1])
    table.holds(2)
    table.hide()
    with table.page.expect_response("**/events?*wait=0") as first_read:
        table.run_until(first_read.is_done)
    match.play("2C")
    assert table.run_until(lambda: table.page.title().startswith("Your turn")) < 25_000

    say(match, 0, "Hello")
    table.show()  # No timer runs, so nothing but this can bring the message.
    expect(table.button("Chat, 1 unread")).to_be_visible()
    table.holds(2)


def test_a_hidden_tab_marks_nothing_as_read(tab, match):
    def unread():
        return match[1].get("/me/summary").ok()["unread_notifications"]

    home = tab("/#/inbox", match[1])
    home.holds(1)
    wait_until(lambda: not unread(), "the first marker")
    home.hide()
    match.play("2C")
    home.run_until(home.page.get_by_role("listitem").filter(has_text="your turn").count, 10_000)
    assert unread() == 1

    home.show()
    wait_until(lambda: not unread(), "the marker")
    home.holds(1)


def test_a_tab_that_is_left_alone_marks_nothing_as_read(tab, match):
    def unread():
        return match[1].get("/me/summary").ok()["unread_notifications"]

    inbox = tab("/#/inbox", match[1])
    inbox.holds(1)
    wait_until(lambda: not unread(), "the first marker")
    inbox.page.clock.set_system_time(inbox.page.evaluate("Date.now() / 1000") + 31)
    match.play("2C")
    expect(inbox.page.get_by_role("listitem").filter(has_text="your turn")).to_be_visible()
    inbox.holds(1)
    assert unread() == 1

    inbox.page.mouse.move(9, 9)
    wait_until(lambda: not unread(), "the marker")


def test_a_hidden_tournament_catches_up_when_shown(tab, service):
    event = organise(service.api, "swiss", 0, sign_up(service.api, uuid4().hex[:20]), rounds=2)
    page = tab(f"/#{event.path}", event.organiser)
    page.holds(1)
    page.hide()
    event.enter(service.api.guest())
    page.show()
    page.sees("1 entrant")
