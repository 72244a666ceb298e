import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.engine.view import PUBLIC_EVENT_FIELDS
from games.moderation.admin.search import MOST_NAMESAKES
from games.moderation.admin.timeline import SENTENCES
from games.moderation.templatetags.moderation import shared_matches_url
from games.ratings.models import Pair
from players.profile.services import create_guest
from tests.kit.accounts import sign_up
from tests.kit.panel import match_page, player_page
from tests.kit.rated import desert, members, rated_table
from tests.kit.tables import seat
from tests.kit.worker import run_task, take_messages

MATCHES = "games/match/"


def test_a_match_is_found_by_id_code_link_or_player(api, panel, table):
    seats = [{"kind": "me"}, *[{"kind": "open"}] * 3]
    waiting = table[0].post("/matches", {"seats": seats}).ok(201)
    own, code = seat(api, [panel.plays]), waiting["invite_code"]
    searches = {
        table.id: [table.id],
        f" {table.id[:8].upper()} ": [table.id],
        f"{code[:5]}-{code[5:]}".lower(): [waiting["id"]],
        f"https://hearts.example/join/{code}": [waiting["id"]],
        code[:-1]: [],
        "ann": [waiting["id"], table.id],
        "Ann + Bob": [table.id],
        "Ann+Bob": [table.id],
        "Ann +bob": [table.id],
        table[1].id: [table.id],
        "MODERATOR": [own.id],
        "%": [],
    }
    assert {typed: panel.listed(MATCHES, q=typed) for typed in searches} == searches


def test_a_player_is_found_by_any_part_of_any_name_in_any_case(api, panel, root):
    sveta = sign_up(api, "Ведьма_77", display_name="Rude Name")
    table = seat(api, [sveta])
    api.guest().post("/reports", {"player": sveta.id, "reason": "name"}).ok(201)
    sveta.patch("/me", {"display_name": "Ωμέγα"}).ok()
    panel.act(player_page(sveta.id), "reset_name")
    sveta.patch("/me", {"display_name": "Света+(Co)"}).ok()
    for typed in ("rude n", "ΩΜΈΓΑ", "ЕДЬМА_7", "СВЕТА", "света+(co"):
        assert panel.listed("players/player/", q=typed) == [sveta.id], typed
        assert panel.listed(MATCHES, q=typed) == [table.id], typed
        for path in ("reports/report/", "moderation/auditentry/"):
            assert len(panel.listed(path, q=typed)) == 1, typed


def test_a_search_does_not_tell_a_moderator_that_their_old_name_was_reported(api, panel, root):
    panel.plays.patch("/me", {"display_name": "Old Name"}).ok()
    api.guest().post("/reports", {"player": panel.player.pk, "reason": "name"}).ok(201)
    panel.plays.patch("/me", {"display_name": "New"}).ok()
    assert root.listed("players/player/", q="old name") == [panel.player.pk]
    assert panel.listed("players/player/", q="old name") == []


def test_a_signs_link_lists_just_the_matches_that_it_counts(api, panel):
    people = members(api)
    desert(counted := rated_table(people))
    desert(annulled := rated_table(people))
    panel.act(match_page(annulled.id), "annul")
    rated_table(people)
    pair = Pair.objects.first()
    listed = panel.client.get(shared_matches_url(pair)).context["cl"].result_list
    assert ([match.pk for match in listed], pair.matches) == ([counted.id], 1)


def test_a_search_for_a_common_name_keeps_the_exact_one_and_says_what_it_left_out(
    api, panel, table
):
    for number in range(MOST_NAMESAKES):
        create_guest(f"Anna {number}")
    assert panel.listed(MATCHES, q="ann") == [table.id]
    assert "some are left out" in panel.read(MATCHES, q="ann")
    assert "some are left out" not in panel.read(MATCHES, q="anna")


def test_reports_and_the_audit_log_are_searched_by_player_or_match(panel, table, report):
    panel.act(player_page(table[0].id), "warn")
    panel.act(match_page(table.id), "pause")
    searches = ("Bob", "Ann", table.id[:8], "moderator")
    reports = [len(panel.listed("reports/report/", q=typed)) for typed in searches]
    entries = [len(panel.listed("moderation/auditentry/", q=typed)) for typed in searches]
    assert (reports, entries) == ([1, 0, 1, 0], [0, 1, 1, 2])


@pytest.mark.parametrize(
    "path",
    [
        "games/match/nothing/change/",
        "games/match/%00/change/",
        "games/match/nothing/do/pause/",
        "players/player/nobody/change/",
        "reports/report/nothing/change/",
        "moderation/auditentry/nothing/change/",
    ],
)
def test_an_unknown_row_is_not_found(panel, path):
    assert panel.get(path).status_code == 404


@pytest.mark.parametrize(
    "path", [MATCHES, "players/player/", "reports/report/", "moderation/auditentry/"]
)
def test_a_list_survives_odd_queries(panel, path):
    for query in (
        {"q": "\0"},
        {"q": " "},
        {"q": "/ + "},
        {"q": "(\\" * 999},
        {"p": "99"},
        {"o": "1.-2.9"},
    ):
        assert panel.get(path, **query).status_code in (200, 302), query


def test_lists_take_as_many_queries_for_many_rows_as_for_one(api, panel):
    def add_rows():
        table = seat(api, people=2)
        table[0].post("/reports", {"player": table[1].id, "match": table.id, "reason": "other"})
        panel.act(player_page(table[1].id), "mute", term="1 day")
        panel.act(player_page(table[1].id), "unmute")

    def count(path):
        with CaptureQueriesContext(connection) as queries:
            panel.read(path)
        return len(queries)

    lists = ["", "signs/", MATCHES, "players/player/", "reports/report/", "moderation/auditentry/"]
    add_rows()
    few = list(map(count, lists))
    for _ in range(3):
        add_rows()
    assert list(map(count, lists)) == few


def test_the_match_page_shows_clocks_and_what_happened(panel, table, clock):
    clock.advance(seconds=601)
    page = panel.read(match_page(table.id))
    assert "Ann played (out of time, so a bot chose) 2" in page
    assert "Bob Due in 10 minutes" in page
    table.play("3C")
    assert "Bob played" not in panel.read(match_page(table.id))
    assert "Bob played 3" in panel.read(match_page(table.id), moves="")


def test_the_timeline_has_words_for_every_event():
    assert set(SENTENCES) == {event.type for event in PUBLIC_EVENT_FIELDS}


@pytest.mark.parametrize(
    ("preset", "players"), [("black_lady", 4), ("no_pass", 3), ("cancellation", 7)]
)
def test_a_replay_agrees_with_the_scored_hand(api, panel, preset, players):
    table = seat(api, bots=players - 1, preset=preset)
    table.play_until(lambda view: view["scores"])
    hand = table[0].get(f"{table.path}/hands/1").ok()
    replay = panel.get(f"games/match/{table.id}/hands/1/").context["replay"]
    assert [play.card for step in replay.steps for play in step.plays] == hand["plays"]
    assert [dealt.score for dealt in replay.deal] == hand["scores"]
    for first in replay.steps[0].plays:
        played = [p.card for step in replay.steps for p in step.plays if p.name == first.name]
        assert sorted(first.held) == sorted(played)
    if hand["shooter"] is None:
        assert {p.name: p.points_so_far for p in replay.steps[-1].plays} == {
            dealt.name: dealt.score for dealt in replay.deal
        }
    assert panel.get(f"games/match/{table.id}/hands/2/").status_code == 302


def test_a_replay_marks_the_cards_that_a_bot_chose_for_a_person(api, panel, clock):
    table = seat(api, preset="no_pass", hands="2C | | |", turn_seconds=60)
    clock.advance(seconds=61)
    table.play_until(lambda view: view["scores"])
    replay = panel.get(f"games/match/{table.id}/hands/1/").context["replay"]
    assert [p.card for step in replay.steps for p in step.plays if p.chosen_by_bot] == ["2C"]


def chart(panel):
    shown = json.loads(panel.get("").context["chart"])
    return {line["label"]: line["data"][-2:] for line in shown["datasets"]}


def test_the_dashboard_shows_a_stall_and_the_chart_remembers_it(api, panel, clock):
    clock.jump(hours=24 - timezone.now().hour, minutes=-timezone.now().minute)  # to midnight
    stuck = seat(api, preset="no_pass", hands="3C | 2C | |", rules={"max_hands": 1})
    seat(api, preset="no_pass", hands="2C | | |")
    take_messages()
    assert panel.listed(MATCHES, state="stalled") == []
    clock.jump(minutes=2)
    assert "Stalled matches1" in panel.read("")
    assert "Bots 2 minutes behind" in panel.read("")
    assert panel.listed(MATCHES, state="stalled") == [stuck.id]
    run_task("upkeep.count_matches")
    clock.tick()
    run_task("upkeep.count_matches")
    stuck.play_until()
    clock.jump(days=1)
    run_task("upkeep.count_matches")
    assert "Bots On time" in panel.read("")
    assert chart(panel) == {"Live": [2, 1], "Stalled": [1, 0], "Finished": [1, 0]}


def test_the_dashboard_recalls_a_match_that_a_moderator_paused(panel, table):
    panel.act(match_page(table.id), "pause")
    assert "1 match is paused until a moderator resumes it" in panel.read("")
    assert panel.listed(MATCHES, state="held") == [table.id]
