"""The panel's pages about a Swiss: its schedule, its seasons and its tables."""

import html
import re

import pytest
from django.core.management import call_command

from games.matches.models import Match
from games.moderation.models import AuditEntry
from tests.kit.panel import match_page, text_of, tournament_page
from tests.kit.tournaments import Event, advance, check_log, organise, people_at, rush


def tables_offered(panel, event, **query):
    """The ids that the buttons to annul a table carry."""
    page = panel.get(tournament_page(event.id), **query).text
    return re.findall(r"/do/annul_table/\?pairing_id=(\d+)", page)


def next_season(event, **body):
    event.act("cancel")
    made = Event(event.post(event.organiser, "next-season", body).ok(201), event.organiser)
    advance()
    return made


def test_the_page_gives_the_schedule_and_who_sits_out(api, panel, clock):
    event = organise(api, "swiss", entrants=1, rounds=3, round_every_days=7)
    ann, page = event.enter(api.guest("Ann")), tournament_page(event.id)
    for number in (1, 3):
        ann.put(f"{event.path}/rounds/{number}/sit-out").ok()
    event.start().play_round()
    clock.advance(hours=36)
    text = panel.read(page)
    assert "A round every 7 days. Round 1 of 3. Round 2 is due in 5 days" in text
    assert "Sits out rounds 1, 3." in text
    assert "Sitting out: Ann." in text
    event.act("rounds/2/start")
    for asked, number in (("1", 1), ("2", 2), ("", 2), ("99", 2)):
        text = panel.read(page, round=asked)
        assert f"Tables of round {number}" in text
        assert ("Sitting out" in text) == (number == 1)
        assert event.tables(number)[0]["match"][:8] in text.partition("Tables of round")[2]


@pytest.mark.parametrize("state", ["In play", "Counted", "Deserted", "Damaged"])
def test_any_table_can_be_annulled_and_its_round_goes_on(api, panel, clock, state):
    event = organise(api, "swiss", entrants=8, rounds=2, round_every_days=7).start()
    (doomed, other), page = event.tables(), tournament_page(event.id)
    people = [each for each in event.entrants if each.id in people_at(doomed)]
    rush(other["match"])
    if state == "Counted":
        rush(doomed["match"])
    elif state == "Deserted":
        for each in people:
            each.post(f"/matches/{doomed['match']}/leave").ok()
    elif state == "Damaged":
        Match.objects.filter(pk=doomed["match"]).update(snapshot={})
        led_to = panel.client.get(f"/admin/{match_page(doomed['match'])}", follow=True)
        assert f"{page}?round=1#tables" in html.unescape(led_to.text)
    first, second = tables_offered(panel, event)
    form = panel.read(page.replace("change/", "do/annul_table/"), pairing_id=first)
    assert "Table 1 of round 1" in form
    assert state in form.partition("Table 1 of round 1")[2]

    panel.act(page, "annul_table", pairing_id=first)
    assert tables_offered(panel, event) == [second]
    assert "Annulled a table (table 1 of round 1)" in panel.read(page)
    assert {line["player"]["id"] for line in event.standings() if line["played"]} == {
        *people_at(other)
    }
    assert all(each.notifications("result_voided") for each in people)
    assert event.act("rounds/2/start").view()["round"] == 2
    assert tables_offered(panel, event, round=1) == [second]
    if state == "Damaged":
        call_command("check_log", "--repair", doomed["match"])
        clock.advance(minutes=1)
    assert not Match.objects.get(pk=doomed["match"]).is_live
    check_log()


def test_only_a_table_of_this_tournament_that_counts_can_be_annulled(api, panel):
    event, other = (organise(api, "swiss", entrants=count).start() for count in (5, 1))
    page, (first, _) = tournament_page(event.id), tables_offered(panel, event)
    panel.act(page, "annul_table", pairing_id=first)
    assert "counts for nothing already" in text_of(
        panel.attempt(page, "annul_table", pairing_id=first)
    )
    for wrong in (*tables_offered(panel, other), "", "x", "-1", "9" * 30):
        refused = panel.attempt(page, "annul_table", pairing_id=wrong)
        assert "has no such table" in text_of(refused), wrong
    assert AuditEntry.objects.count() == 1


def test_an_entrant_who_moderates_annuls_no_table(api, panel, root):
    event = organise(api, "swiss")
    event.enter(root.plays)
    (table,) = tables_offered(panel, event.start())
    assert tables_offered(root, event) == []
    refused = root.attempt(tournament_page(event.id), "annul_table", pairing_id=table)
    assert (refused.status_code, event.tables()[0]["status"]) == (403, "playing")


def test_a_tables_page_gives_the_places_that_the_tournament_gave(api, panel):
    event = organise(api, "swiss", entrants=4, rounds=1).start()
    match_id = event.tables()[0]["match"]
    event[0].post(f"/matches/{match_id}/leave").ok()
    event.play_round()

    def places():
        given = [seat["place"] for seat in event.tables()[0]["seats"]]
        seats = panel.get(match_page(match_id)).context["table"]["seats"]
        assert [line.place for line in seats] == given
        listed = re.findall(r"Place (\d)", panel.read(tournament_page(event.id)))
        assert listed == [str(place) for place in given if place]
        return given

    assert places().count(None) == 1
    winner = people_at(event.tables()[0])[places().index(1)]
    panel.act(tournament_page(event.id), "disqualify", player_id=winner)
    assert places().count(None) == 2
    panel.act(match_page(match_id), "annul")
    assert places() == [None] * 4


@pytest.mark.parametrize("how", ["rename", "reset"])
def test_a_new_name_reaches_the_seasons_that_had_the_same(api, panel, how):
    first = organise(api, "swiss", entrants=1, name="Rude cup")
    unrelated = organise(api, "swiss", organiser=first.organiser, name="Rude cup")
    second = next_season(first)
    third = next_season(second, name="Spring cup")
    fourth = next_season(third, name="Rude cup")
    seen = fourth.view()["seq"]
    if how == "rename":
        panel.act(tournament_page(second.id), "rename_tournament", name="Kind cup")
    else:
        report = first[0].post("/reports", {"tournament": second.id, "reason": "name"}).ok(201)
        panel.decide(report["id"], "reset_name")
    name = second.view()["name"]
    assert name != "Rude cup"
    names = [each.view()["name"] for each in (first, third, fourth, unrelated)]
    assert names == [name, "Spring cup", name, "Rude cup"]
    assert fourth.view()["seq"] > seen
    assert len(first.organiser.notifications("moderation")) == 1
    text = panel.read(tournament_page(fourth.id))
    assert "Season 1 Season 2 Season 3: Spring cup Season 4" in text
    assert "in season 2, and also in 1, 4" in text
