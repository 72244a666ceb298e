"""Generated clients, against the service as a later release might answer. `make clients` runs this.

Each language's proof does the same things, and prints a line for each thing that it has read.
"""

import json
import re
from collections import defaultdict
from datetime import timedelta
from email.utils import format_datetime, parsedate_to_datetime

import pytest

from tests.clients.generated import toolchains
from tests.kit.relay import losing_first_answers, relay

_MAPS = ("card_points", "refused", "by_players")  # Their keys are data, not fields.
_LATER_VALUES = {"bot": "grandmaster", "by": "oracle", "visibility": "club", "ties": "duel"}


def as_a_later_release(exchange):
    """Adds an event, a notification and a field to each answer, and changes some enums' values."""
    answer = json.loads(exchange.body)
    news = {"seq": answer.get("cursor"), "type": "fireworks", "at": "2030-01-01T00:00:00Z"}
    answer.get("events", []).append(news)
    if exchange.path.startswith("/api/v1/me/notifications"):
        unnamed = dict.fromkeys(["match", "match_name", "tournament_name", "other_player", "table"])
        answer["notifications"].append(
            news | unnamed | {"read": False, "may_open_tournament": False}
        )
    exchange.body = json.dumps(_with_more(answer)).encode()


def _with_more(value):
    if isinstance(value, list):
        return [_with_more(item) for item in value]
    if not isinstance(value, dict):
        return value
    fields = {name: one if name in _MAPS else _with_more(one) for name, one in value.items()}
    changed = {name: later for name, later in _LATER_VALUES.items() if value.get(name)}
    return {"added_later": {"seq": "one", "type": [{"deep": None}]}} | fields | changed


@pytest.fixture(scope="module")
def built(service, tmp_path_factory):
    programs = {}

    def build(language):
        if language not in programs:
            folder = tmp_path_factory.mktemp(language)
            toolchains.generate(language, service, folder)
            programs[language] = toolchains.BUILDERS[language](folder)
        return programs[language]

    return build


@pytest.mark.parametrize("language", toolchains.BUILDERS)
def test_it_plays_pages_and_survives_what_it_does_not_know(service, built, language):
    with relay(service, as_a_later_release) as url:
        printed = toolchains.run(*built(language)["proof"], url)
    read = defaultdict(list)
    for kind, _, rest in (line.partition(" ") for line in printed.splitlines()):
        read[kind].append(rest.strip())

    assert read["ended"] == ["finished grandmaster 1"]
    assert len({event for event in read["event"] if event.startswith("card_played")}) == 52
    assert "fireworks" in read["event"]
    assert {"match_finished", "fireworks"} <= set(read["notification"])

    player = service.api.signed_in(read["token"][0])
    matches = player.get("/matches").ok()["results"]
    assert read["listed"] == [match["id"] for match in matches]
    assert [match["turn_seconds"] for match in matches] == [None, None, 86_400]
    me = player.get("/me").ok()
    assert (me["display_name"], me["notifications"]["muted"]) == ("Proof", ["message"])
    assert me["quiet_hours"] == {"start": "22:00", "end": "07:00"}


@pytest.mark.parametrize("language", ["kotlin", "dart"])
def test_its_example_outlasts_lost_answers_and_a_wrong_clock(service, built, language):
    lose, opened = losing_first_answers(), set()

    def meddle(exchange):
        lose(exchange)
        exchange.headers["Date"] = a_minute_later(exchange.headers["Date"])
        if exchange.path == "/api/v1/matches":
            opened.add(json.loads(exchange.body)["id"])

    with relay(service, meddle) as url:
        printed = toolchains.run(*built(language)["example"], url)
    assert 520 < int(re.search(r"You have (\d+) s", printed)[1]) <= 543
    assert (printed.count("Trick"), len(opened)) == (13, 1)
    assert "The match is finished" in printed


def a_minute_later(date):
    return format_datetime(parsedate_to_datetime(date) + timedelta(minutes=1), usegmt=True)


def test_swift_is_generated(service, tmp_path):
    """There is no Swift compiler to be had from the registries that this project uses."""
    toolchains.generate("swift", service, tmp_path)
    assert "struct MatchView" in next(tmp_path.rglob("MatchView.swift")).read_text()
