"""Whatever the panel refuses, a moderator reads a page, and never JSON."""

import pytest
from django.test import Client

from tests.kit.panel import match_page, player_page, text_of

NO_ID = "0" * 20


def read(response, status):
    assert (response.status_code, response["Content-Type"]) == (status, "text/html; charset=utf-8")
    text = text_of(response)
    assert "Go to the dashboard" in text
    return text


def test_a_missing_object_is_named(panel):
    missing = {
        f"games/match/{NO_ID}/change/": "no such match.",
        f"games/match/{NO_ID}/do/cancel/": "no such match.",
        f"games/match/{NO_ID}/hands/1/": "no such match.",
        f"players/player/{NO_ID}/change/": "no such player.",
        f"tournaments/tournament/{NO_ID}/change/": "no such tournament.",
        f"tournaments/tournament/{NO_ID}/do/disqualify/": "no such tournament.",
        f"reports/report/{NO_ID}/change/": "no such report, or it is part of your own case",
        "moderation/auditentry/7/change/": "or it is part of your own case",
        "moderation/auditentry/seven/change/": "or it is part of your own case",
    }
    for path, words in missing.items():
        assert words in read(panel.get(path), 404), path


def test_so_is_a_missing_page(panel, table):
    for path in ("nowhere/", f"games/match/{table.id}/do/nothing/", "games/match/%00/change/"):
        assert "no such page" in read(panel.get(path), 404), path


def test_a_right_that_is_lacking(panel, table):
    panel.player.groups.clear()
    assert "does not have the right" in read(panel.get(player_page(table[0].id)), 403)


def test_a_stale_form(panel, table):
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(panel.player)
    path = "/admin/" + match_page(table.id).replace("change/", "do/cancel/")
    assert "Open it afresh" in read(strict.post(path, {"reason": "Why."}), 403)


def test_a_form_that_cannot_be_read(panel, table):
    path = "/admin/" + match_page(table.id).replace("change/", "do/cancel/")
    sent = {"content_type": "multipart/form-data; boundary=", "headers": {"Accept": "text/html"}}
    assert "body" in read(panel.client.post(path, "x", **sent), 400)


def test_a_stranger_is_shown_none_of_the_panel(db):
    refused = Client(enforce_csrf_checks=True).post("/admin/login/", {"username": "ann"})
    assert "Audit log" not in read(refused, 403)


@pytest.mark.parametrize("path", [f"/matches/{NO_ID}", "/nowhere"])
def test_the_api_still_answers_in_json(api, panel, path):
    answer = panel.client.get(f"/api/v1{path}")
    assert answer["Content-Type"] == "application/problem+json"
