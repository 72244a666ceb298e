"""Several people at a table."""

from playwright.sync_api import expect

from tests.kit.processes import wait_until
from tests.kit.table_page import SUIT_EACH
from tests.kit.tables import seat

MARKUP = "<img src=x onerror=alert(1)>"


def test_two_browsers_share_a_link_and_play_a_trick(visit, service):
    ann = visit()
    ann.follow("Play with friends")
    ann.field("Your name").fill("Ann")
    ann.field("Pace").select_option("No clock")
    ann.press("Open the table")
    link = ann.field("Anyone with this link").input_value()

    bo = visit(link.removeprefix(service.url))
    bo.field("Your name").fill("Bo")
    bo.press("Join the table")
    expect(ann.button("Remove Bo")).to_be_visible()
    bo.page.goto(link)  # Following the link again leads to the same seat.
    bo.sees("Your table")
    ann.press("Start with bots")
    ann.take_turn()
    bo.page.goto(link)  # And so it does once the code shows nothing.
    bo.take_turn()

    to_play = [ann, bo]
    while to_play:
        [table] = wait_until(lambda: [one for one in to_play if one.choices.count()], "a turn")
        table.take_turn()
        to_play.remove(table)
    for table in (ann, bo):
        expect(table.page.get_by_role("log")).to_contain_text("the trick")
        assert table.held() == sorted(table.match()["you"]["cards"])
    assert not set(ann.held()) & set(bo.held())


def test_names_and_chat_stay_text_and_can_be_reported(visit, service):
    match = seat(service.api, [service.api.guest("Ann"), service.api.guest(MARKUP)])
    ann = visit(f"/#/match/{match.id}", match[0])
    match.post(1, "messages", {"text": f"<b>{MARKUP}</b>"}).ok(201)
    ann.press("Chat, 1 unread")
    expect(ann.sheet).to_contain_text(f"<b>{MARKUP}</b>")
    expect(ann.page.get_by_role("list", name="Players")).to_contain_text(MARKUP)
    expect(ann.page.locator("img")).to_have_count(0)

    ann.sheet.get_by_role("textbox").fill("No, thanks")
    ann.press("Send")
    expect(ann.sheet.get_by_role("log")).to_contain_text("No, thanks")

    ann.press("Report")
    ann.field("Block them too").check()
    with ann.page.expect_response("**/reports") as report:
        ann.press("Send the report")
    assert (report.value.status, report.value.request.post_data_json["message"]) == (201, 1)
    ann.press("Chat")
    ann.sees("Hidden by a block.")

    ann.go("/#/account/privacy").button("Unblock").click()
    wait_until(lambda: not match[0].get("/me/blocks").ok()["results"], "the unblock")


def test_a_spectator_follows_the_trick_and_holds_no_card(visit, service):
    match = seat(service.api, people=4, preset="no_pass", visibility="public")
    watcher = visit(f"/#/match/{match.id}")
    watcher.sees("watching")
    match.play("2C")
    expect(watcher.trick).to_have_count(1)
    expect(watcher.page.get_by_role("timer")).to_have_text("23h")
    expect(watcher.page.locator("[data-card]")).to_have_count(0)


def test_a_plan_plays_the_card_when_the_turn_comes(visit, service):
    match = seat(service.api, people=4, preset="no_pass", deals=[SUIT_EACH])
    bo = visit(f"/#/match/{match.id}", match[1])
    bo.press("Plan")
    bo.field("If clubs are led").select_option("KD")
    bo.press("Save plan")
    bo.sees("Your plan is saved.")
    assert match.play("2C")["hand"]["trick"]["cards"] == ["2C", "KD"]
    expect(bo.card("KD")).to_have_count(0)


def test_a_quick_match_shows_in_the_lobby(visit, service):
    ann, bo = visit("/#/lobby", service.api.guest("Quick Ann")), visit()
    ann.field("Preset").select_option("Spot Hearts")
    ann.field("Fill with bots").uncheck()
    ann.press("Find a table")
    ann.sees("Waiting for 3 more players")
    bo.follow("Play online")
    bo.page.get_by_role("listitem").filter(has_text="Quick Ann").get_by_role("button").click()
    ann.sees("Waiting for 2 more players")
    assert bo.match_id == ann.match_id
    ann.press("Cancel table")
    ann.press("Cancel the table")
    bo.sees("The match was cancelled")


def test_a_rematch_is_offered_to_the_others(visit, service):
    ann, bo = service.api.guest(), service.api.guest()
    match = seat(service.api, [ann, bo], rules={"max_hands": 1}, play_forced=True)
    table = visit(f"/#/match/{match.id}", bo)
    while (view := match.view())["status"] == "active":
        for waited_for in {0, 1} & set(view["hand"]["waiting_for"]):
            match.answer(waited_for)
    rematch = match.post(0, "rematch").ok()
    table.press("Join the rematch")
    expect(table.choices).to_have_count(13)
    assert table.match_id == rematch["id"]


def test_a_dead_link_says_so(visit):
    visit("/join/NOSUCHCODE").sees("This invitation is no longer good")


def test_whoever_loses_a_seat_at_a_public_table_is_told(visit, service):
    host, guest = service.api.guest(), service.api.guest()
    seats = [{"kind": "me"}, {"kind": "open"}, {"kind": "open"}, {"kind": "open"}]
    match = host.post("/matches", {"seats": seats, "visibility": "public"}).ok(201)
    guest.post(f"/matches/{match['id']}/join").ok()
    room = visit(f"/#/match/{match['id']}", guest)
    room.sees("Your table")
    host.put(f"/me/blocks/{guest.id}").ok(204)
    room.sees("You are no longer at that table.")
    host.post(f"/matches/{match['id']}/cancel").ok()
