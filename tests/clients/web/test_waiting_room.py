"""The way to a seat by the link, and what the host does before the start."""

import secrets

from playwright.sync_api import expect

from tests.kit.accounts import PASSWORD, sign_up
from tests.kit.browser import SMALL_PHONE


def open_table(host, size=4):
    match = host.post("/matches", {"seats": [{"kind": "me"}, *[{"kind": "open"}] * (size - 1)]})
    return f"/matches/{match.ok(201)['id']}", match.json["invite_code"]


def test_the_link_leads_an_invited_player_to_their_seat_on_any_device(visit, service):
    ann, username = service.api.guest("Ann"), secrets.token_hex(8)
    bo = sign_up(service.api, username, display_name="Bo")
    path, code = open_table(ann, 3)
    ann.put(f"{path}/seats/1", {"kind": "invited", "player": bo.id}).ok()
    site = visit(f"/join/{code}", viewport=SMALL_PHONE)
    site.sees("Is a seat kept for you?")
    expect(site.page.get_by_text("Bo", exact=True)).to_have_count(0)

    ann.put(f"{path}/seats/2", {"kind": "bot"}).ok()
    site.go(f"/join/{code}").sees("No open seat")
    site.check()
    site.press("Sign in")
    site.field("Username or email").fill(username)
    site.field("Password").fill(PASSWORD)
    site.press("Continue")
    site.sees("A seat is kept for you.")
    site.press("Join the table")
    expect(site.cards).to_have_count(17)

    site.page.evaluate(f"localStorage.removeItem('blacklady.joined.{code}')")  # As another device.
    expect(site.go(f"/join/{code}").cards).to_have_count(17)


def test_the_host_seats_bots_one_by_one_and_is_asked_before_what_is_final(visit, service):
    ann, bo, cy = (service.api.guest(name) for name in ("Ann", "Bo", "Cy"))
    path, code = open_table(ann)
    ann.put(f"{path}/seats/3", {"kind": "invited", "player": cy.id}).ok()
    room = visit(f"/#{path.replace('matches', 'match')}", ann, viewport=SMALL_PHONE)
    effects = {
        "Cancel table": "It closes for everyone",
        "Leave": "the table is cancelled",
        "Start with bots": "even those kept for",
    }
    for name, effect in effects.items():
        room.press(name)
        expect(room.sheet).to_contain_text(effect)
        room.press("Not now")
    assert ann.get(path).ok()["status"] == "waiting"

    def add_a_bot(where):
        room.press(f"Add a bot {where}")
        room.sheet.get_by_label("Bot level").select_option("Easy")
        room.press("Add the bot")

    add_a_bot("to seat 2")
    room.sees("easy bot")
    room.check()

    def lose_the_answer_as_bo_sits(route):
        route.fetch()
        bo.post(f"/invites/{code}/accept").ok()
        route.abort()

    room.page.route("**/seats/1?*", lose_the_answer_as_bo_sits, times=1)
    bot = room.page.get_by_role("listitem").filter(has_text="easy bot")
    with room.page.expect_response("**/seats/1?*"):
        bot.get_by_role("button").click()
    assert ann.get(path).ok()["seats"][1]["player"]["id"] == bo.id

    add_a_bot("to seat 3")
    room.press("Add a bot in place of Cy")
    expect(room.sheet).to_contain_text("is withdrawn.This is the last seat, so the match starts")
    cy.post(f"{path}/join").ok()
    expect(room.cards).to_have_count(13)
    expect(room.sheet).to_have_count(0)


def test_a_table_cancelled_before_its_deal_offers_no_look_back(visit, service):
    ann = service.api.guest("Ann")
    body = {"seats": [{"kind": "me"}, *[{"kind": "open"}] * 3], "turn_seconds": 86400}
    match_id = ann.post("/matches", body).ok(201)["id"]
    ann.post(f"/matches/{match_id}/cancel").ok()
    table = visit(f"/#/match/{match_id}", ann, viewport=SMALL_PHONE)
    table.sees("The match was cancelled")
    table.check()
    expect(table.page.locator(".tools button:visible")).to_have_count(0)
