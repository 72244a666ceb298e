"""Open screens after a real backup and restore."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.kit.accounts import sign_up
from tests.kit.chat import say
from tests.kit.service import running_service
from tests.kit.table_page import SET_HIDDEN, SUIT_EACH, TablePage
from tests.kit.tables import seat
from tests.kit.tournaments import organise


@pytest.mark.embedded
def test_each_screen_goes_back_with_the_server_and_follows_it_again(new_page, tmp_path):
    with running_service(tmp_path) as service:
        api = service.api

        def visit(address, player):
            return TablePage(new_page(service_workers="block"), service).open(address, player)

        match = seat(api, people=4, preset="no_pass", deals=[SUIT_EACH])
        event = organise(api, "swiss", 0, sign_up(api, "olga"), rounds=2)
        service.run("backup", str(tmp_path / "backup"))

        table = visit(f"/#/match/{match.id}", match[0])
        table.play("2C")
        expect(table.trick).to_have_count(1)
        say(match, 1, "Lost")
        expect(table.button("Chat, 1 unread")).to_be_visible()
        inbox = visit("/#/inbox", match[1])
        turn = inbox.page.get_by_role("listitem").filter(has_text="your turn")
        expect(turn).to_have_count(1)
        event.enter(api.guest())
        tournament = visit(f"/#{event.path}", event.organiser)
        tournament.sees("1 entrant")
        outsider = visit(f"/#{event.path}?code={event.code}", match[2])
        outsider.sees("1 entrant")

        other_tab = TablePage(table.page.context.new_page(), service).go("/#/help")
        other_tab.page.evaluate(SET_HIDDEN, True)

        service.web.stop()
        shutil.rmtree(tmp_path / "data")
        shutil.copytree(tmp_path / "backup", tmp_path / "data")
        service.web.start()

        expect(table.cards).to_have_count(13)
        expect(table.page.get_by_role("button", name="Chat", exact=True)).to_be_visible()
        expect(turn).to_have_count(0)
        other_tab.page.evaluate(SET_HIDDEN, False)
        other_tab.sees("The server has gone back")
        tournament.sees("0 entrants")
        outsider.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        outsider.sees("0 entrants")

        table.play("2C")
        expect(turn).to_have_count(1)
        match.play("2D")
        expect(table.trick).to_have_count(2)
        say(match, 1, "Found")
        table.button("Chat, 1 unread").click()
        expect(table.sheet.locator(".message p")).to_have_text(["Found"])
        event.enter(api.guest())
        tournament.sees("1 entrant")
