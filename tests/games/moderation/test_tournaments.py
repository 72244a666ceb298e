"""The panel's pages about tournaments: their names, their entrants and what they keep hidden."""

import re
from importlib import import_module

import pytest
from django.apps import apps

from games.moderation.admin.tournament_forms import ENTRANTS_OFFERED
from games.moderation.models import AuditEntry
from games.moderation.reports.models import Report
from players.models import Player
from tests.kit.panel import match_page, player_page, report_page, text_of, tournament_page
from tests.kit.tournaments import account, describe, organise

LOG = "moderation/auditentry/"


def report_name(event, **about):
    body = {"tournament": event.id, "invite_code": event.code, "reason": "name"} | about
    return event[0].post("/reports", body).ok(201)["id"]


def form_of(event, action):
    return tournament_page(event.id).replace("change/", f"do/{action}/")


def name_of(client):
    return client.get("/me").ok()["display_name"]


def test_a_reset_renames_the_reported_tournament_and_not_its_organiser(api, panel):
    event = organise(api, "swiss", entrants=1, name="Rude cup")
    report = report_name(event)
    assert "Reset the tournament's name" in panel.read(report_page(report))
    assert panel.decide(report, "reset_name", reason="Rude.").status_code == 302
    assert re.fullmatch(r"Tournament \d{4}", event.view()["name"])
    assert name_of(event.organiser) == "Olga"
    (told,) = event.organiser.notifications("moderation")
    assert (told["action"], told["reason"]) == ("rename_tournament", "Rude.")
    assert event[0].notifications("moderation")[0]["outcome"] == "upheld"


def test_the_organiser_cannot_use_a_name_again_once_it_is_reset(api, panel):
    event = organise(api, "swiss", entrants=1, name="Rude cup")
    panel.decide(report_name(event), "reset_name")
    event.act("cancel").post(event.organiser, "next-season", {"name": "RUDE-CUP"}).invalid("name")
    event.organiser.post("/tournaments", describe("swiss", name="Rude cup")).invalid("name")
    account(api).post("/tournaments", describe("swiss", name="Rude cup")).ok(201)
    assert event.next_season().view()["name"] == event.view()["name"]


def test_a_name_given_since_the_report_is_not_reset(api, panel):
    event = organise(api, "swiss", entrants=1, name="Rude cup")
    report = report_name(event)
    panel.act(tournament_page(event.id), "rename_tournament", name="Kind cup")
    assert "since been renamed “Kind cup”" in text_of(panel.decide(report, "reset_name"))
    assert (event.view()["name"], name_of(event.organiser)) == ("Kind cup", "Olga")


def test_a_report_of_an_entrant_resets_the_entrants_name(api, panel):
    event = organise(api, "swiss", entrants=1)
    rude = event.enter(api.guest("Rude"))
    panel.decide(report_name(event, player=rude.id), "reset_name", name="Rude")
    assert (event.view()["name"], name_of(event.organiser)) == ("Club night", "Olga")
    assert name_of(rude) != "Rude"


def test_an_entrant_who_has_changed_their_name_keeps_the_new_one_and_loses_the_old(api, panel):
    event = organise(api, "swiss", entrants=1)
    rude = event.enter(api.guest("Rude"))
    report = report_name(event, player=rude.id)
    rude.patch("/me", {"display_name": "Nice"}).ok()
    panel.decide(report, "reset_name", name="Nice")
    assert name_of(rude) == "Nice"
    panel.decide(report, "uphold_report")
    rude.patch("/me", {"display_name": "Rude"}).invalid("display_name")


def test_an_upgrade_finds_which_reports_are_about_a_tournament(api):
    kept, orphan = (organise(api, "swiss", entrants=2).start() for _ in range(2))
    for event in (kept, orphan):
        report_name(event)
        report_name(event, player=event[1].id)
    Player.objects.filter(pk=orphan.organiser.id).update(username=None)  # so with no password
    orphan.organiser.delete("/me").ok(204)
    about = Report.objects.filter(about_tournament=True).values_list("player", flat=True)
    Report.objects.update(about_tournament=False)
    migration = import_module("games.moderation.reports.migrations.0004_about_tournament")
    migration.note_subjects(apps, None)
    assert set(about) == {kept.organiser.id, orphan.organiser.id}


@pytest.mark.parametrize("also", [{}, {"clear_name": "on"}])
def test_a_reset_clears_a_reported_matchs_name_and_not_its_hosts(panel, table, also):
    table[0].patch(table.path, {"name": "Rude table"}).ok()
    report = table[1].post("/reports", {"match": table.id, "reason": "name"}).ok(201)["id"]
    assert "Reset the match's name" in panel.read(report_page(report))
    assert panel.decide(report, "reset_name", **also).status_code == 302
    assert (table.view(0)["name"] or "", name_of(table[0])) == ("", "Ann")
    assert AuditEntry.objects.filter(action="clear_name").count() == 1


def test_a_moderator_can_give_only_a_name_that_an_organiser_could(api, panel):
    event = organise(api, "swiss")
    for name in ("Daily deal", "DAILY  deal 2", "Dаily deal", "Admin cup", "x" * 200, "a\u202eb"):
        refused = event.organiser.post("/tournaments", describe("swiss", name=name))
        refused.invalid("name")
        page = panel.attempt(tournament_page(event.id), "rename_tournament", name=name)
        assert page.context["form"].errors.keys() == {"name"}, name
    assert "daily deal" in text_of(
        panel.attempt(tournament_page(event.id), "rename_tournament", name="Daily deal")
    )
    assert event.view()["name"] == "Club night"
    assert not AuditEntry.objects.exists()


def test_the_form_to_disqualify_says_who_it_is(api, panel):
    event = organise(api, "swiss")
    ann, bob = event.enter(account(api, "<i>Ann</i>")), event.enter(api.guest("Bob"))
    form, username = form_of(event, "disqualify"), ann.get("/me").ok()["username"]
    for named in (ann.id, username):
        text = panel.read(form, player_id=named)
        assert f"Who: <i>Ann</i> {username}" in text
        assert "Bob" not in text
    for stranger in (event.organiser.id, "\x00"):
        assert "not in this tournament" in panel.read(form, player_id=stranger)
    panel.act(tournament_page(event.id), "disqualify", player_id=bob.id)
    assert "Bob is already disqualified" in panel.read(form, player_id=bob.id)


def test_the_form_to_disqualify_finds_an_entrant_among_many(api, panel):
    event = organise(api, "duplicate", entrants=ENTRANTS_OFFERED)
    annabel, ann = event.enter(api.guest("Annabel Zed")), event.enter(api.guest("Zed"))
    api.guest("Zed outside")

    def offered(**query):
        return re.findall(r"\?player_id=(\w+)", panel.get(form, **query).text)

    form = form_of(event, "disqualify")
    assert offered() == [each.id for each in event[:ENTRANTS_OFFERED]]
    assert "There are more" in panel.read(form)
    assert offered(q="zed") == [ann.id, annabel.id]
    assert offered(q=annabel.id) == [annabel.id]
    assert "No entrant has such a name" in panel.read(form, q="nobody")


def test_no_page_tells_how_an_open_duplicate_was_played(api, panel):
    """Two attempts that went differently read the same, until the close."""
    event = organise(api, "duplicate")
    twins = [event.enter(api.guest("Ann")) for _ in range(2)]
    event.start()
    attempts = [event.rush(twin, seed=seed) for seed, twin in enumerate(twins)]
    views = [twin.get(f"/matches/{each}").ok() for twin, each in zip(twins, attempts, strict=True)]
    assert views[0]["scores"] != views[1]["scores"]
    reports = [
        event.organiser.post("/reports", {"player": twin.id, "reason": "cheating"}).ok(201)["id"]
        for twin in twins
    ]
    for report, attempt in zip(reports, attempts, strict=True):
        Report.objects.filter(pk=report).update(match=attempt)

    def pages(number):
        paths = match_page(attempts[number]), player_page(twins[number].id)
        texts = [panel.read(path, moves="") for path in (*paths, report_page(reports[number]))]
        ids_and_times = r"[0-9a-f]{20}|[0-9a-f]{8}|\d\d:\d\d:\d\d|\d+ seconds?"
        return [re.sub(ids_and_times, "", text) for text in texts]

    assert pages(0) == pages(1)
    assert "Score" not in panel.read(tournament_page(event.id))
    event.act("finish")
    assert all(one != other for one, other in zip(pages(0), pages(1), strict=True))
    assert "Score" in panel.read(tournament_page(event.id))


def test_the_log_and_the_reports_are_searched_by_tournament(api, panel):
    event = organise(api, "swiss", entrants=2, name="Rude cup").start()
    other = organise(api, "swiss", entrants=1, name="Other cup")
    report, _ = report_name(event), report_name(other)
    panel.act(match_page(event.tables()[0]["match"]), "pause")
    panel.act(tournament_page(event.id), "disqualify", player_id=event[1].id)
    panel.act(tournament_page(event.id), "rename_tournament", name="Kind cup")
    panel.decide(report, "warn")
    expected = list(AuditEntry.objects.values_list("pk", flat=True))
    panel.act(tournament_page(other.id), "cancel_tournament")
    link = f"https://hearts.example/admin/{tournament_page(event.id)}"
    for typed in ("kind CUP", "Rude", event.id, event.id[:8], link):
        assert panel.listed(LOG, q=typed) == expected, typed
        assert panel.listed("reports/report/", state="all", q=typed) == [report], typed
        assert panel.listed("tournaments/tournament/", q=typed) == [event.id], typed
    assert "Kind cup" in panel.read(LOG, q=event.id, did="disqualify")


def test_a_search_by_tournament_leaves_out_the_moderators_own(api, panel, root):
    event = organise(api, "swiss", name="Rude cup")
    event.enter(root.plays)
    panel.act(tournament_page(event.id), "rename_tournament", name="Kind cup")
    assert root.listed(LOG, q="Kind cup") == root.listed("tournaments/tournament/", q="Rude") == []
