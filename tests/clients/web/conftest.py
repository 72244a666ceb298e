import pytest

from tests.kit.browser import chromium, new_page, pytest_itemcollected  # noqa: F401
from tests.kit.table_page import TablePage, advance
from tests.kit.tables import EASY_BOT


@pytest.fixture
def visit(new_page, service):  # noqa: F811
    """Opens an address in a new browser: as `player`, or as someone who has never been here."""

    def open_table(address="/", player=None, speed="instant", **options):
        page = new_page(**{"service_workers": "block"} | options)
        return TablePage(page, service).open(address, player, speed)

    return open_table


@pytest.fixture
def sit(visit, service):
    """Opens a new match against easy bots, played through the API as far as `until`."""

    def open_match(until=lambda match: match["you"]["prompt"], players=4, browser=None, **body):
        ann = service.api.guest("Ann")
        seats = [{"kind": "me"}, *[EASY_BOT] * (players - 1)]
        match_id = ann.post("/matches", {"seats": seats, **body}).ok(201)["id"]
        advance(ann, match_id, until)
        return visit(f"/#/match/{match_id}", ann, **browser or {})

    return open_match
