import pytest

from games.moderation.models import AuditEntry
from games.moderation.reports.models import Report
from tests.kit.panel import match_page, player_page, report_page, text_of
from tests.kit.rated import members, rated_table
from tests.kit.tables import seat

QUEUE = "reports/report/"


def file(reporter, player, reason="other", **fields):
    return reporter.post("/reports", {"player": player.id, "reason": reason, **fields}).ok(201)[
        "id"
    ]


def outcomes(client):
    return [each["outcome"] for each in client.notifications("moderation")]


def test_the_queue_is_oldest_first_and_a_decision_leads_to_the_next(api, panel):
    first, second = (file(api.guest(), api.guest()) for _ in range(2))
    assert panel.listed(QUEUE) == [first, second]
    assert panel.decide(first, "dismiss_report").url == f"/admin/{report_page(second)}"
    assert panel.listed(QUEUE) == [second]
    assert panel.decide(second, "uphold_report").url == f"/admin/{QUEUE}"
    assert panel.listed(QUEUE, state="decided") == [second, first]
    assert panel.listed(QUEUE, state="dismissed") == [first]


def test_the_page_shows_the_context_the_match_and_the_history(panel, table, report):
    panel.act(player_page(table[1].id), "warn", reason="An earlier offence")
    page = panel.read(report_page(report))
    assert page.index("Good luck") < page.index("Reported You fool") < page.index("Steady on")
    for shown in ("So rude", "An earlier offence", "Active", "Di"):
        assert shown in page


def test_one_step_sanctions_removes_resolves_and_tells(panel, table, report):
    panel.decide(report, "suspend", term="3 days", remove_message="on", reason="Insults")
    assert table[1].get("/me/notifications").refused(403, "suspended")["reason"] == "Insults"
    assert table[2].get(f"{table.path}/messages").ok()["messages"][1]["text"] is None
    assert table.view()["seats"][1]["away"] == "removed"
    assert outcomes(table[0]) == ["upheld"]
    assert "Insults" not in str(table[0].notifications())
    done = {(entry.action, entry.report_id) for entry in AuditEntry.objects.all()}
    assert done == {(action, report) for action in ("remove_message", "suspend", "uphold_report")}


@pytest.mark.parametrize(
    ("verdict", "told"), [("warn", "warned"), ("mute", "muted"), ("reset_name", "name_reset")]
)
def test_each_sanction_upholds_the_report(panel, table, report, verdict, told):
    panel.decide(report, verdict)
    assert [each["action"] for each in table[1].notifications("moderation")] == [told]
    assert outcomes(table[0]) == ["upheld"]


def test_a_dismissal_leaves_the_player_and_the_message_alone(panel, table, report):
    refused = panel.decide(report, "dismiss_report", remove_message="on")
    assert "Dismissing changes nothing" in text_of(refused)
    panel.decide(report, "dismiss_report")
    assert (outcomes(table[0]), table[1].notifications("moderation")) == (["dismissed"], [])
    assert table[2].get(f"{table.path}/messages").ok()["messages"][1]["text"] == "You fool"


def test_a_message_that_several_reported_is_punished_once(panel, table, report):
    file(table[2], table[1], "abuse", match=table.id, message=2)
    unrelated = file(table[3], table[1], "name")
    assert "also resolves 1 other report" in panel.read(report_page(report))
    panel.decide(report, "warn")
    assert outcomes(table[0]) == outcomes(table[2]) == ["upheld"]
    assert len(table[1].notifications("moderation")) == 1
    assert panel.listed(QUEUE) == [unrelated]


def test_a_decision_can_annul_the_match(api, panel):
    table = rated_table(members(api))
    for number in range(4):
        table.post(number, "leave").ok()
    panel.decide(file(table[0], table[1], "cheating", match=table.id), "warn", annul="on")
    assert table.view()["status"] == "annulled"
    assert AuditEntry.objects.get(action="annul").report.outcome == "upheld"


def test_a_second_decision_changes_nothing_and_says_so(panel, root, table, report):
    panel.decide(report, "dismiss_report")
    late = text_of(root.decide(report, "suspend", reason="My long reason"))
    assert "already been dismissed" in late
    assert "You wrote: My long reason" in late
    assert table.view(1)["seats"][1]["away"] is None


def test_a_report_outlives_both_accounts(panel, table, report):
    for number in (0, 1):
        table[number].delete("/me").ok(204)
    page = panel.read(report_page(report))
    assert "You fool" in page
    assert "The reported name was Bob" in page
    assert "verdict" in panel.decide(report, "suspend").context["form"].errors
    assert panel.decide(report, "uphold_report").status_code == 302


def test_nobody_decides_a_report_that_they_have_a_part_in(api, root):
    table = seat(api, [root.plays, api.guest(), api.guest()])
    for own in (file(root.plays, api.guest()), file(table[1], table[2], match=table.id)):
        assert "another moderator" in text_of(root.decide(own, "dismiss_report"))
    assert "No report is waiting for you" in root.read("")
    assert not Report.objects.exclude(resolved_at=None).exists()


def test_a_report_about_a_moderator_is_hidden_from_them_alone(api, panel, root):
    report = file(api.guest(), root.plays, details="Abuses the role")
    assert root.decide(report, "dismiss_report").status_code == 404
    assert root.listed(QUEUE, state="all") == []
    assert "Abuses the role" not in root.read(player_page(root.player.pk)) + root.read("")
    assert panel.decide(report, "warn").status_code == 302


def test_a_moderator_reads_no_decision_or_note_about_themselves(api, panel, root):
    table = seat(api, [root.plays, api.guest(), api.guest()])
    report = file(table[1], root.plays, "cheating", match=table.id)
    other = file(table[1], table[2])
    panel.decide(report, "dismiss_report", reason="Private reason", note="Private note")
    panel.act(player_page(root.player.pk), "warn", note="Private note")
    panel.act(match_page(table.id), "pause", reason="Private reason")
    pages = [match_page(table.id), player_page(root.player.pk), "moderation/auditentry/"]
    for page in pages:
        assert "Private" in panel.read(page)
        assert "Private" not in root.read(page)
    for entry in AuditEntry.objects.all():
        assert "Private" in panel.read(f"moderation/auditentry/{entry.pk}/change/")
        assert root.get(f"moderation/auditentry/{entry.pk}/change/").status_code == 404
    assert "has made 2 reports (1 dismissed)" in panel.read(report_page(other))
    assert "has made 1 report (0 dismissed)" in root.read(report_page(other))


def test_upholding_a_report_of_a_name_that_is_gone_leaves_the_new_one(api, panel):
    ann = api.guest("Rude Name")
    report = file(api.guest(), ann, "name")
    ann.patch("/me", {"display_name": "Ann"}).ok()
    assert "Bar the old name" in panel.read(report_page(report))
    assert panel.decide(report, "reset_name").status_code == 302
    assert ann.get("/me").ok()["display_name"] == "Ann"
    assert [each["action"] for each in ann.notifications("moderation")] == ["warned"]
    ann.patch("/me", {"display_name": "Rude Name"}).invalid("display_name")
    warning = AuditEntry.objects.get(action="warn")
    panel.act(player_page(ann.id), "withdraw_warning", warning_id=warning.pk)
    ann.patch("/me", {"display_name": "Rude Name"}).ok()


@pytest.mark.parametrize(("verdict", "status"), [("uphold_report", 400), ("dismiss_report", 200)])
def test_a_reported_name_is_barred_only_if_the_report_is_upheld(api, panel, verdict, status):
    ann = api.guest("Rude Name")
    report = file(api.guest(), ann, "name")
    ann.patch("/me", {"display_name": "Ann"}).ok()
    panel.decide(report, verdict)
    assert ann.patch("/me", {"display_name": "Rude Name"}).status == status
