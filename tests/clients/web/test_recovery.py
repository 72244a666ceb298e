"""Nothing is lost to a reload or a lost connection."""

from playwright.sync_api import expect

from tests.kit.table_page import SUIT_EACH, is_following


def test_a_reload_mid_trick_returns_to_the_same_seat(sit):
    table = sit(is_following)
    expect(table.trick).to_have_count(len(table.match()["hand"]["trick"]["cards"]))
    before = table.page.locator(".board").aria_snapshot()
    table.page.reload()
    expect(table.choices.first).to_be_visible()
    assert table.page.locator(".board").aria_snapshot() == before


def test_a_card_played_offline_arrives_once(sit):
    table = sit(preset="no_pass", deals=[SUIT_EACH])
    expect(table.choices).to_have_count(1)
    table.page.context.set_offline(True)
    table.card("2C").click()
    table.sees("Reconnecting")
    table.sees("Your move is not sent yet")
    expect(table.page.locator(".seat.to-move")).to_contain_text("You")
    assert len(table.match()["you"]["cards"]) == 13

    table.page.context.set_offline(False)
    expect(table.choices).to_have_count(12)
    expect(table.page.get_by_text("Reconnecting")).to_have_count(0)
    table.sees("Your turn to lead")
    assert table.held() == sorted(table.match()["you"]["cards"])


def test_a_screen_that_failed_to_load_can_be_tried_again(visit):
    site = visit()
    site.page.context.route("**/setup/*", lambda route: route.abort())
    site.follow("Custom match")
    site.sees("That did not open")
    site.page.context.unroute("**/setup/*")
    site.press("Try again")
    expect(site.button("Deal")).to_be_visible()


def test_a_card_that_had_not_arrived_is_sent_after_a_reload(sit):
    table = sit(preset="no_pass", deals=[SUIT_EACH])
    table.cut_off("/moves")
    table.card("2C").click()
    table.sees("Reconnecting")
    table.go("/").follow("Your move is not sent yet")
    table.sees("Your last move had not reached the server")
    expect(table.choices).to_have_count(12)


def test_a_move_whose_answer_is_lost_is_not_made_twice(sit):
    table = sit(preset="no_pass", deals=[SUIT_EACH])

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    table.page.route("**/moves", lose_the_answer, times=1)
    with table.page.expect_response("**/moves") as repeat:
        table.card("2C").click()
    assert repeat.value.ok
    expect(table.choices).to_have_count(12)


def test_a_revoked_token_does_not_stop_play_now(visit, service):
    ann = service.api.guest()
    table = visit(player=ann)
    ann.delete("/me/tokens/current").ok(204)
    table.press("Play now")
    expect(table.cards).to_have_count(13)


def test_a_table_whose_answer_is_lost_is_opened_once(visit, service):
    ann = service.api.guest()
    table = visit(player=ann)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    table.page.route("**/api/v1/matches", lose_the_answer, times=1)
    table.press("Play now")
    expect(table.cards).to_have_count(13)
    assert len(ann.get("/matches").ok()["results"]) == 1
