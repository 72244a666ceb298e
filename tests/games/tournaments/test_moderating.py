from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from games.moderation.models import AuditEntry
from tests.kit.panel import Panel, match_page, player_page, report_page, tournament_page
from tests.kit.tournaments import advance, check_log, organise, people_at, rush


@pytest.fixture
def panel(api):
    return Panel(api, "mod")


def test_the_list_and_the_page(api, panel):
    event = organise(api, "swiss", name="<b>Spring</b> cup")
    event.enter(api.guest("Ann"))
    other = organise(api, "duplicate")
    event.start().play_round()
    assert panel.listed("tournaments/tournament/", q="spring") == [event.id]
    assert panel.listed("tournaments/tournament/", kind="duplicate") == [other.id]
    text = panel.read(tournament_page(event.id))
    assert all(words in text for words in ("<b>Spring</b> cup", "Ann", "Round 2 of 3"))
    assert event.code not in text
    assert tournament_page(event.id) in panel.get(match_page(event.tables()[0]["match"])).text


def test_a_search_ignores_case_in_any_script(api, panel):
    event = organise(api, "swiss", name="Кубок весны")
    assert panel.listed("tournaments/tournament/", q="кУБОК") == [event.id]


def test_each_action_needs_a_reason_and_leaves_an_entry(api, panel):
    event = organise(api, "swiss", entrants=4).start()
    cheat, page = event[0], tournament_page(event.id)
    event.play_round()
    panel.attempt(page, "cancel_tournament", reason=" ")
    assert not AuditEntry.objects.exists()
    panel.act(page, "rename_tournament", name="Tuesday")
    panel.act(page, "disqualify", player_id=cheat.id, reason="Two accounts.")
    assert panel.attempt(page, "disqualify", player_id=cheat.id).status_code == 409
    assert cheat.id not in event.scores()
    assert cheat.notifications("moderation")[0]["reason"] == "Two accounts."
    assert [item["tournament"] for item in cheat.notifications("tournament_removed")] == [event.id]
    event.join(cheat).refused(403, "cannot_return")
    panel.act(page, "cancel_tournament")
    assert (event.view()["name"], event.view()["status"]) == ("Tuesday", "cancelled")
    entries = AuditEntry.objects.filter(tournament=event.id).order_by("pk")
    assert [entry.action for entry in entries] == [
        "rename_tournament",
        "disqualify",
        "cancel_tournament",
    ]
    assert "from “Club night” to “Tuesday”" in panel.read(page)
    check_log()


@pytest.mark.parametrize("part", ["organiser", "entrant"])
def test_a_moderator_cannot_act_on_their_own_tournament_or_its_matches(api, panel, part):
    event = organise(api, "duplicate", 1, panel.plays if part == "organiser" else None).start()
    if part == "entrant":
        event.enter(panel.plays)
    rivals = match_page(event.rush(event[0]))
    assert panel.offered(tournament_page(event.id)) == panel.offered(rivals) == set()
    assert (
        panel.attempt(tournament_page(event.id), "disqualify", player_id=event[0].id).status_code
        == 403
    )
    assert panel.attempt(rivals, "annul").status_code == 403


def test_a_name_is_reported_without_barring_the_organisers_own(api, panel):
    event, ann = organise(api, "swiss", entrants=1, name="Rude cup"), api.guest()
    body = {"tournament": event.id, "reason": "name"}
    ann.post("/reports", body).refused(404, "not_found")
    ann.post("/reports", {"reason": "name"}).invalid("player")
    report = event[0].post("/reports", body).ok(201)
    assert (report["player"], report["tournament"]) == (event.organiser.id, event.id)
    assert event[0].post("/reports", body).ok()["id"] == report["id"]
    assert "Rude cup" in panel.read(report_page(report["id"]))
    panel.decide(report["id"], "uphold_report")
    assert "Upheld" in panel.read(tournament_page(event.id))
    event.organiser.patch("/me", {"display_name": "Olly"}).ok()
    event.organiser.patch("/me", {"display_name": "Olga"}).ok()


def test_a_swiss_match_that_is_cancelled_or_annulled_counts_for_nothing(api, panel):
    event = organise(api, "swiss", entrants=8, rounds=1).start()
    played, cancelled = event.tables()
    rush(played["match"])
    panel.act(match_page(cancelled["match"]), "cancel")
    advance()
    assert event.view()["status"] == "finished"
    counted = {line["player"]["id"] for line in event.standings() if line["played"]}
    assert counted == set(people_at(played))
    panel.act(match_page(played["match"]), "annul")
    assert event.standings() == []
    check_log()


def test_a_pause_cannot_hold_a_round_for_ever(api, panel, clock):
    event = organise(api, "swiss", entrants=1, rounds=2, turn_seconds=60).start()
    ann, match_id = event[0], event.match_of(event[0])
    attempt = organise(api, "duplicate").start()
    unhurried = attempt.match_of(attempt.enter(ann))
    for paused in (match_id, unhurried):
        panel.act(match_page(paused), "pause")
    panel.act(match_page(match_id), "extend", seconds=600)

    clock.advance(minutes=59)
    assert ann.get(f"/matches/{match_id}").ok()["status"] == "paused"
    clock.advance(minutes=1)
    resumed = ann.get(f"/matches/{match_id}").ok()
    deadline = datetime.fromisoformat(resumed["seats"][resumed["you"]["seat"]]["deadline"])
    assert (resumed["status"], deadline - timezone.now()) == ("active", timedelta(minutes=11))
    assert ann.get(f"/matches/{unhurried}").ok()["status"] == "paused"
    check_log()


def test_an_annulled_attempt_is_compared_with_nobody_and_is_not_given_back(api, panel):
    event = organise(api, "duplicate", entrants=3).start()
    panel.act(match_page(event.rush(event[0], seed=1)), "annul")
    panel.act(match_page(event.rush(event[1], hands=1, seed=2)), "cancel")
    event.rush(event[2], seed=3)
    event.post(event[0], "play").refused(409, "nothing_to_play")
    assert event.scores() == event.act("finish").scores() == {event[2].id: 50}
    check_log()


def test_a_suspended_player_is_withdrawn_and_their_results_stand(api, panel):
    event = organise(api, "swiss", entrants=4, rounds=3).start()
    event.play_round()
    before, ann = event.scores(), event[0]
    panel.act(player_page(ann.id), "suspend", term="1 day")
    assert event.scores() == before
    event.play_round()
    assert ann.id not in people_at(event.tables(3)[0])
    (line,) = (line for line in event.standings() if line["player"]["id"] == ann.id)
    assert (line["status"], line["score"]) == ("withdrawn", before[ann.id])
    check_log()
