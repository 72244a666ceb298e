"""A group's weekly game, and what a tournament's pages say when things go wrong."""

import re
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.kit.accounts import sign_up
from tests.kit.browser import SMALL_PHONE
from tests.kit.table_page import advance
from tests.kit.tournaments import organise

NAME = "<i>Friday</i> club"


@pytest.fixture
def swiss(service):
    """A private weekly game of three rounds, with two entrants."""

    def make(**body):
        olga = sign_up(service.api, uuid4().hex[:20])
        usual = {"name": NAME, "hands": 1, "rounds": 3, "round_every_days": 7, "turn_seconds": 3600}
        event = organise(service.api, "swiss", organiser=olga, **usual | body)
        for name in ("Ann", "<b>Bob</b>"):
            event.enter(service.api.guest(name))
        return event

    return make


def test_a_guest_signs_up_and_finds_their_form_as_they_left_it(visit):
    phone = visit("/#/tournaments", viewport=SMALL_PHONE)
    phone.follow("Set up a weekly game")
    phone.field("Name").fill(NAME)
    phone.field("A new round").select_option("Every 2 weeks")
    phone.field("Skip empty tricks").uncheck()
    phone.field("Starts").fill(f"{datetime.now(UTC) + timedelta(days=3):%Y-%m-%dT19:00}")
    phone.check()
    phone.press("Create the weekly game")
    phone.sheet.get_by_label("Username").fill(uuid4().hex[:20])
    phone.sheet.get_by_label("Password").fill(uuid4().hex)
    phone.check()
    # The first answer is lost, so the repeat gets `already_registered`.
    phone.page.route("**/accounts", lambda route: (route.fetch(), route.abort()), times=1)
    phone.press("Create my account")
    expect(phone.sheet).to_have_count(0)
    gives_up = {"status": 504, "headers": {"Retry-After": "60"}}
    phone.page.route("**/join", lambda route: route.fulfill(**gives_up), times=1)
    phone.press("Create the weekly game")
    phone.sees("It is set up. If this page offers “Join”, you are not entered yet.")
    phone.press("Join")
    phone.sees("You are in")
    phone.sees("a round every 2 weeks")
    phone.check()
    (made,) = phone.client.get("/tournaments", mine=True).ok()["results"]
    assert (made["name"], made["round_every_days"], made["finish_early"]) == (NAME, 14, False)
    assert made["you"]["status"] == "entered"
    in_two_weeks = "new Date(Date.now() + 14 * 864e5).getDate()"
    day = phone.page.evaluate(in_two_weeks)
    phone.press("Start now")
    day = f"({day}|{phone.page.evaluate(in_two_weeks)})"  # Midnight may have passed.
    expect(phone.sheet).to_contain_text(re.compile(rf"moves with it: round 2 to \D+{day},"))
    phone.client.post(f"/tournaments/{made['id']}/cancel").ok()
    expect(phone.sheet).to_have_count(0)


def test_a_season_from_a_skipped_round_to_the_next_season(visit, swiss):
    event = swiss()
    ann, bob = event.entrants
    event.post(event.organiser, "start").ok()
    match_id = event.wait_for_table(ann, 1)
    leaver = visit(f"/#/match/{match_id}", bob, viewport=SMALL_PHONE)
    leaver.press("Menu")
    leaver.press("Leave the match")
    expect(leaver.sheet).to_contain_text("It counts as an absence")
    leaver.page.route("**/leave", lambda route: route.fetch())  # Only the feed tells.
    leaver.sheet.get_by_role("button", name="Leave").click()
    expect(leaver.sheet).to_have_count(0)
    leaver.go(f"/#{event.path}")
    leaver.sees("You left your table in round 1")
    leaver.sees("It also waits for any table")
    leaver.sees("Nobody has a result yet.")
    expect(leaver.page.locator(".place")).to_have_count(0)
    advance(ann, match_id, lambda match: match["result"])
    ann.put("/me/vacation", {"days": 10}).ok()
    phone = visit(f"/#{event.path}", ann, viewport=SMALL_PHONE)
    with phone.page.expect_download() as download:
        phone.press("Add to calendar")
    start = datetime.fromisoformat(event.view()["next_round_at"])
    assert start - datetime.now(UTC) > timedelta(days=6)
    assert f"DTSTART:{start:%Y%m%dT%H%M%SZ}" in download.value.path().read_text()
    phone.check()
    phone.press("Sit out round 2")
    phone.sees("You sit out round 2.")
    expect(phone.page.get_by_text("It also waits for any table")).to_have_count(0)
    phone.press("All coming rounds")
    phone.press("Skip")
    expect(phone.button("Play it").filter(has_not_text="after")).to_have_count(2)
    phone.check()
    phone.sheet.get_by_role("button", name="Play it").last.click()
    expect(phone.sheet.get_by_role("button", name="Skip")).to_be_visible()
    phone.press("Close")
    assert event.view(ann)["you"]["sits_out"] == [2]

    desk = visit(f"/#{event.path}", event.organiser, viewport=SMALL_PHONE)
    desk.sees(re.compile("Sitting out: .Ann"))
    desk.check()
    desk.press("Start round 2 now")
    desk.press("Go ahead")
    event.wait_for_table(bob, 2)
    event.post(event.organiser, "finish").ok()
    desk.press("Start a next season")
    desk.check()
    desk.press_until_answered("Open the season", "**/next-season")
    desk.sees("Earlier seasons")
    expect(desk.page.get_by_role("link", name=re.compile("Won by .Ann"))).to_be_visible()
    assert len(event.organiser.get("/tournaments", mine=True).ok()["results"]) == 2
    desk.check()
    phone.sees("You are in")
    phone.check()
    phone.follow("Go to season 2")
    phone.sees("You will be told when it starts.")
    phone.press("Leave")
    expect(phone.sheet).to_contain_text("you will need the organiser's link")
    expect(phone.sheet).not_to_contain_text("results")
    phone.press("Not now")
    phone.go("/#/inbox")
    phone.sees(f"You were entered in the next season of {NAME}.")
    phone.sees(f"{NAME} has finished. You are in place 1 of 2.")
    expect(phone.page.get_by_role("listitem").filter(has_text="has started")).to_have_count(1)
    phone.check()
    event.organiser.post(f"/tournaments/{event.view()['next_season']}/cancel").ok()
    phone.go(f"/#{event.path}")
    expect(phone.page.get_by_text("Cancelled", exact=True)).to_be_visible()


def test_absence_earns_no_place_and_a_cancelled_event_has_none(visit, swiss):
    event = swiss(rounds=4, round_every_days=1)
    ann, bob = event.entrants
    for number in (1, 2):
        event.post(event.organiser, f"rounds/{number}/start").ok()
        match_id = event.wait_for_table(ann, number)
        bob.post(f"/matches/{match_id}/leave").ok()
        advance(ann, match_id, lambda match: match["result"])
    phone = visit(f"/#/match/{match_id}", ann, viewport=SMALL_PHONE)
    last = phone.page.get_by_role("list", name="Standings").get_by_role("listitem").last
    expect(last).to_contain_text("<b>Bob</b>")
    expect(last.locator(".place")).to_have_text("\N{EN DASH}")
    expect(phone.page.locator(".crowned")).not_to_contain_text("Bob")
    phone.check()

    absent = visit(f"/#{event.path}", bob, viewport=SMALL_PHONE)
    absent.sees("You were withdrawn after two absences in a row.")
    absent.check()
    absent.press("Round 1")
    expect(absent.sheet.get_by_role("listitem").last).to_contain_text("Absent")
    absent.check()
    absent.press("Close")
    absent.press("Join again")
    expect(absent.button("Skip this round")).to_be_visible()

    phone.follow("See the standings")
    expect(phone.button("Share your result")).to_be_visible()
    event.post(event.organiser, "cancel").ok()
    phone.sees("It was cancelled, so nobody has a place.")
    expect(phone.button("Share your result")).to_have_count(0)
    expect(phone.page.locator(".place")).to_have_count(0)
    phone.check()


def test_an_invitation_is_enough_to_report_the_name(visit, swiss):
    event = swiss()
    phone = visit(f"/#{event.path}?code={event.code}", viewport=SMALL_PHONE)
    phone.check()
    phone.press("Report the name")
    phone.press("Send the report")
    phone.sees("A moderator will look at it.")
