import pytest

from config.core.problems import Conflict
from games.chat.models import Message
from games.chat.services import remove_message
from games.moderation.reports.models import Outcome, Report
from games.moderation.reports.services import MAX_OPEN_ABOUT_ONE_PLAYER, NEW_REPORTS, resolve_report
from players.models import Player
from tests.kit.chat import say
from tests.kit.racing import at_once
from tests.kit.tables import Seated, seat


@pytest.fixture
def table(api):
    """Ann, in seat 0, has cause to report Rex, in seat 1."""
    people = [api.guest("Ann"), api.guest("Rex"), api.guest("Cy")]
    seated = seat(api, people=people, visibility="public")
    say(seated, 1, "Rude words")
    return seated


def report(table, by=None, **fields):
    body = {"player": table[1].id, "match": table.id, "message": 1, "reason": "abuse"} | fields
    return (by or table[0]).post("/reports", body)


def resolve(report_id, outcome=Outcome.UPHELD):
    moderator = Player.objects.create(display_name="Mod", is_staff=True)
    resolve_report(Report.objects.get(pk=report_id), moderator, outcome)
    return moderator


def test_a_report_is_filed_and_its_subject_hears_nothing(table):
    heard = table[1].notifications()
    filed = report(table, reason=" Abuse ", details="Twice now").ok(201)
    assert filed | {"id": "", "created_at": ""} == {
        "tournament": None,
        "id": "",
        "created_at": "",
        "player": table[1].id,
        "match": table.id,
        "message": 1,
        "reason": "abuse",
        "details": "Twice now",
        "outcome": None,
    }
    assert table[1].notifications() == heard
    assert table[1].get("/me/export").ok()["reports"] == []
    assert table[0].get("/me/export").ok()["reports"] == [filed]


def test_the_text_and_name_outlast_their_author(table):
    report(table).ok(201)
    table[1].patch("/me", {"display_name": "Angel"}).ok()
    table[1].delete("/me").ok(204)
    kept = Report.objects.get()
    assert (kept.player_name, kept.message_text, kept.message.text) == ("Rex", "Rude words", "")
    assert b"Rude words" not in table[0].get("/me/export").content


def test_a_report_outlasts_its_reporter_without_their_words(table):
    filed = report(table, details="I am Ann Smith").ok(201)
    table[0].delete("/me").ok(204)
    resolve(filed["id"])
    kept = Report.objects.get()
    assert (kept.reporter, kept.details, kept.outcome) == (None, "", "upheld")


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"reason": "ugly"}, "reason"),
        ({"match": None}, "match"),
        ({"message": 0}, "message"),
        ({"message": 10**15}, "message"),
        ({"message": "1"}, "message"),
        ({"player": "a\x00b"}, "player"),
        ({"details": "x" * 2001}, "details"),
        ({"details": "\x1b[2J"}, "details"),
    ],
)
def test_bad_input_names_its_field(table, fields, fault):
    report(table, **fields).invalid(fault)


def test_what_is_reported_must_be_that_players(api, table):
    report(table, player=table[0].id).invalid("player")
    report(table, player=table[2].id).invalid("message")
    report(table, player=api.guest().id, message=None).invalid("player")
    for missing in ({"player": "nobody"}, {"match": "none"}, {"message": 2}):
        report(table, **missing).refused(404, "not_found")
    assert not Report.objects.exists()


def test_only_what_the_reporter_could_see(api, table):
    outsider = api.guest()
    report(table, by=outsider).refused(403, "not_seated")
    report(table, by=outsider, message=None, reason="cheating").ok(201)
    report(table, by=outsider, message=None, match=None, reason="name").ok(201)
    private = seat(api, people=[table[0], table[1]])
    report(private, by=outsider, message=None).refused(404, "not_found")


@pytest.mark.parametrize(("blocker", "blocked"), [(0, 1), (1, 0)])
def test_a_block_hides_only_later_messages_from_reports(table, blocker, blocked):
    table[blocker].put(f"/me/blocks/{table[blocked].id}").ok(204)
    say(table, 1, "Unseen")
    report(table, message=1).ok(201)
    report(table, message=2).refused(404, "not_found")


def test_a_message_can_be_reported_after_its_removal_but_the_removal_cannot(table):
    remove_message(Message.objects.get())
    assert b"Rude" not in report(table).content
    assert Report.objects.get().message_text == "Rude words"
    report(table, message=2).refused(404, "not_found")


def test_giving_up_the_seat_is_no_escape(api):
    ann, rex = api.guest(), api.guest()
    seats = [{"kind": "me"}, *[{"kind": "open"}] * 3]
    match = ann.post("/matches", {"seats": seats, "visibility": "public"}).ok(201)
    table = Seated(match["id"], [ann, rex])
    table.post(1, "join").ok()
    say(table, 1, "Rude words")
    table.post(1, "leave").ok()
    report(table).ok(201)
    report(table, message=None).ok(201)


def test_a_repeat_adds_its_details_to_the_first(table):
    first = report(table, details="Rude").ok(201)
    assert report(table, details="Rude").ok() == first
    assert report(table, reason="other", details="And again").ok()["details"] == "Rude\n\nAnd again"
    report(table, details="x" * 2000).invalid("details")
    assert Report.objects.get().details == "Rude\n\nAnd again"
    report(table, by=table[2]).ok(201)


def test_a_message_is_judged_once_and_conduct_again(table):
    for fields in ({}, {"message": None, "reason": "stalling"}):
        resolve(report(table, **fields).ok(201)["id"], Outcome.DISMISSED)
    assert report(table).ok()["outcome"] == "dismissed"
    report(table, message=None, reason="stalling").ok(201)


def test_a_new_name_is_a_new_report(table):
    name = {"match": None, "message": None, "reason": "name"}
    report(table, **name).ok(201)
    table[1].patch("/me", {"display_name": "Worse"}).ok()
    report(table, **name).ok(201)
    assert {kept.player_name for kept in Report.objects.all()} == {"Rex", "Worse"}


def test_one_player_cannot_fill_the_queue_with_another(table):
    said = [say(table, 1, "More")["seq"] for _ in range(MAX_OPEN_ABOUT_ONE_PLAYER)]
    filed = [report(table, message=seq).ok(201) for seq in said]
    report(table).refused(409, "too_many_reports")
    resolve(filed[0]["id"])
    report(table).ok(201)


def test_new_reports_are_rate_limited_and_repeats_are_not(table, rate_limits):
    for _ in range(NEW_REPORTS.rate.amount - 1):
        NEW_REPORTS.spend(table[0].id)
    report(table).ok(201)
    report(table).ok()
    report(table, message=None).refused(429, "rate_limited")


def test_the_reporter_is_told_the_outcome_once(table):
    filed = report(table).ok(201)
    moderator = resolve(filed["id"])
    with pytest.raises(Conflict, match="already been upheld"):
        resolve(filed["id"], Outcome.DISMISSED)
    (told,) = table[0].notifications("moderation")
    assert told["action"] == "report_resolved"
    assert (told["report"], told["outcome"]) == (filed["id"], "upheld")
    assert Report.objects.get().resolved_by == moderator


def test_a_double_tap_makes_one_report(service):
    table = seat(service.api, people=2)
    say(table, 1, "Rude words")
    answers = at_once(*[lambda: report(table)] * 4)
    assert sorted(answer.status for answer in answers) == [200, 200, 200, 201]
    assert len({answer.json["id"] for answer in answers}) == 1
