"""A list of matches names those that it leaves out as damaged, and its schema says so."""

from config.core.api.pagination import page_of
from games.lobby.views import MatchSummaryJson
from games.matches.models import Match, Status
from tests.kit import contract
from tests.kit.tables import seat


def test_each_list_of_matches_names_the_damaged_ones(api):
    table, stranger = seat(api, visibility="public"), api.guest()
    Match.objects.update(snapshot={})
    pages = [table[0].get("/matches").ok(), stranger.get("/lobby", status="active").ok()]
    Match.objects.update(status=Status.FINISHED)
    pages.append(stranger.get(f"/players/{table[0].id}/matches").ok())
    assert [(page["results"], page["damaged"]) for page in pages] == [([], [table.id])] * 3


def test_no_other_page_declares_damaged():
    schemas = contract.document()["components"]["schemas"]
    declaring = [name for name, one in schemas.items() if "damaged" in one.get("properties", {})]
    assert declaring == ["MatchSummaryPage"]
    assert "damaged" not in page_of(MatchSummaryJson).fields
