"""Making a tournament, entering it, and what its organiser can do."""

import csv
import io
from datetime import timedelta

import pytest
from django.utils import timezone

from games.tournaments import limits
from players.models import Player
from players.names.barred_words.models import BarredWord
from players.names.barred_words.spelling import search_key
from tests.kit.tournaments import account, advance, check_log, describe, organise


def ahead(**span):
    return (timezone.now() + timedelta(**span)).isoformat()


def test_the_defaults(api):
    olga = account(api)
    swiss = olga.post("/tournaments", {"name": " Spring ", "format": "Swiss"}).ok(201)
    expected = {"name": "Spring", "status": "open", "hands": 4, "level": "hard", "rounds": 3}
    expected |= {"visibility": "private", "entrants": "both", "turn_seconds": 86_400, "you": None}
    assert swiss | expected == swiss
    assert (swiss["rules"]["max_hands"], swiss["fairness"]) == (4, None)


def test_a_guest_cannot_organise(api):
    api.guest().post("/tournaments", describe("swiss")).refused(403, "account_required")


@pytest.mark.parametrize(
    ("form", "body", "field"),
    [
        ("swiss", {"preset": "partnership"}, "preset"),
        ("swiss", {"rules": {"teams": True}}, "rules.teams"),
        ("swiss", {"rounds": limits.MAX_ROUNDS + 1}, "rounds"),
        ("swiss", {"hands": limits.MAX_HANDS + 1}, "hands"),
        ("swiss", {"rules": {"max_hands": 9}}, "rules.max_hands"),
        ("swiss", {"rules": {"players": 9}}, "rules.players"),
        ("swiss", {"ends_at": "2099-01-01T00:00:00Z"}, "ends_at"),
        ("swiss", {"starts_at": "2001-01-01T00:00:00Z"}, "starts_at"),
        ("swiss", {"starts_at": "2099-01-01T00:00:00Z"}, "starts_at"),
        ("swiss", {"name": "a\u202eb"}, "name"),
        ("duplicate", {"rounds": 2}, "rounds"),
        ("duplicate", {"turn_seconds": 60}, "turn_seconds"),
        ("duplicate", {"ends_at": "2001-01-01T00:00:00Z"}, "ends_at"),
        ("duplicate", {"ends_at": "2099-01-01T00:00:00Z"}, "ends_at"),
        ("duplicate", {"rules": {"target": 50}}, "rules.target"),
        ("duplicate", {"rules": {"moon": "auto"}}, "rules.moon"),
        ("duplicate", {"rules": {"reset_at_target": True}}, "rules.reset_at_target"),
        ("duplicate", {"rules": {}, "preset": "spot", "hands": 9}, "hands"),
        ("duplicate", {"rules": {"moon_points": 400}, "hands": 4}, "hands"),
    ],
)
def test_what_does_not_fit_is_refused_by_name(api, form, body, field):
    account(api).post("/tournaments", describe(form, **body)).invalid(field)


def test_a_name_passes_the_word_list(api):
    BarredWord.objects.create(text="rotter", key=search_key("rotter"))
    account(api).post("/tournaments", describe("swiss", name="R0tter cup")).invalid("name")


def test_limits_on_tournaments_and_entrants(api, monkeypatch, rate_limits):
    monkeypatch.setattr(limits, "MAX_LIVE_PER_ORGANISER", 1)
    monkeypatch.setattr(limits, "MAX_SWISS_ENTRANTS", 2)
    event = organise(api, "swiss", entrants=2)
    event.join(late := api.guest()).refused(409, "tournament_full")
    event.post(event[0], "leave").ok()
    event.join(late).ok()
    olga = event.organiser
    olga.post("/tournaments", describe("swiss")).refused(409, "too_many_tournaments")
    monkeypatch.setattr(limits, "MAX_LIVE_PER_ORGANISER", 100)
    for _ in range(limits.NEW_TOURNAMENTS.rate.amount - 1):
        olga.post("/tournaments", describe("swiss")).ok(201)
    olga.post("/tournaments", describe("swiss")).refused(429, "rate_limited")


def test_a_private_tournament_needs_its_code(api):
    event, ann = organise(api, "swiss"), api.guest()
    event.get("", ann).refused(404, "not_found")
    event.post(ann, "join").refused(404, "not_found")
    event.post(ann, "join", {"invite_code": "WRONG"}).refused(404, "not_found")
    assert event.get("", ann, invite_code=event.code).ok()["invite_code"] is None
    assert ann.get("/tournaments").ok()["results"] == []
    for _ in range(2):
        joined = event.post(ann, "join", {"invite_code": f" {event.code.lower()} "}).ok()
    assert (joined["entrant_count"], joined["you"]["status"]) == (1, "entered")
    assert [each["id"] for each in ann.get("/tournaments").ok()["results"]] == [event.id]


def test_the_list_filters_and_takes_a_fixed_number_of_queries(api, django_assert_max_num_queries):
    ann = api.guest()
    events = [organise(api, form, visibility="public") for form in ("swiss", "duplicate") * 3]
    for event in events[:4]:
        event.enter(ann)
        event.start()
    ann.get("/tournaments/daily").ok()

    def listed(**query):
        return {each["id"] for each in ann.get("/tournaments", **query).ok()["results"]}

    with django_assert_max_num_queries(4):
        assert listed() == {event.id for event in events}
    assert listed(mine=True, format="swiss") == {events[0].id, events[2].id}
    assert listed(status="open,finished") == {events[4].id, events[5].id}
    assert len(listed(daily=True)) == 1


@pytest.mark.parametrize(("admits", "automated"), [("people", True), ("programs", False)])
def test_a_tournament_can_be_for_people_or_for_programs(api, admits, automated):
    event, wrong, right = organise(api, "swiss", admits=admits), api.guest(), api.guest()
    Player.objects.filter(pk=(wrong if automated else right).id).update(automated=True)
    event.join(wrong).refused(403, "not_eligible")
    event.join(right).ok()


def test_the_organisers_block_keeps_a_player_out(api):
    event, ann = organise(api, "duplicate"), api.guest()
    event.organiser.put(f"/me/blocks/{ann.id}").ok(204)
    event.join(ann).refused(403, "blocked")


def test_only_the_organiser_runs_it_and_a_repeat_changes_nothing(api):
    event = organise(api, "swiss")
    event.post(event.organiser, "start").refused(409, "no_entrants")
    event.post(event.organiser, "finish").refused(409, "tournament_not_running")
    ann = event.enter(api.guest())
    for action in ("start", "finish", "cancel"):
        event.post(ann, action).refused(403, "not_organiser")
    assert event.start().view() == event.start().view()
    assert event.act("finish").view() == event.act("finish").view()
    event.post(event.organiser, "cancel").refused(409, "tournament_over")
    event.join(api.guest()).refused(409, "tournament_over")
    told = ann.notifications("tournament_started", "round_started", "tournament_finished")
    assert [item["tournament"] for item in told] == [event.id] * 3


def test_cancelling_stops_the_matches_and_tells_the_entrants(api):
    event = organise(api, "swiss", entrants=3).start()
    match_id = event.match_of(event[0])
    assert event.act("cancel").view()["status"] == "cancelled"
    assert event[0].get(f"/matches/{match_id}").ok()["status"] == "cancelled"
    assert len(event[0].notifications("tournament_cancelled")) == 1
    event.post(event[0], "play").refused(409, "nothing_to_play")
    check_log()


def test_a_removed_entrant_loses_seat_and_results_for_good(api):
    event = organise(api, "swiss", entrants=4, rounds=3).start()
    event.play_round()
    gone, match_id = event[0], event.match_of(event[0])
    for _ in range(2):
        assert event.organiser.delete(f"{event.path}/entrants/{gone.id}").ok()["entrant_count"] == 3
    seats = event[1].get(f"/matches/{match_id}").ok()["seats"]
    assert [seat["player"]["id"] for seat in seats if seat["away"] == "removed"] == [gone.id]
    assert gone.id not in event.scores()
    assert [item["tournament"] for item in gone.notifications("tournament_removed")] == [event.id]
    event.join(gone).refused(403, "cannot_return")
    event.organiser.delete(f"{event.path}/entrants/nobody").refused(404, "not_found")
    check_log()


def test_time_starts_a_tournament_or_gives_it_up(api, clock):
    timed = organise(api, "swiss", entrants=2, starts_at=ahead(hours=1))
    empty = organise(api, "swiss", starts_at=ahead(hours=1))
    forgotten = organise(api, "swiss", entrants=2)

    def statuses(**span):
        clock.jump(**span)
        advance()
        return [event.view()["status"] for event in (timed, empty, forgotten)]

    assert statuses(minutes=59) == ["open"] * 3
    assert statuses(minutes=1) == ["running", "cancelled", "open"]
    assert statuses(days=limits.LONGEST_WAIT.days)[2] == "cancelled"


def test_names_stay_text_in_the_spreadsheet(api):
    names = ["=1+1", "+44", "-2", "@SUM(A1)", "007", "＝1", 'Zoë, "the ace"', "a;=1"]
    event = organise(api, "swiss")
    for name in names:
        event.enter(api.guest(name))
    event.get("standings.csv", event[0]).refused(403, "not_organiser")
    answer = event.get("standings.csv")
    assert answer.headers["Content-Type"] == "text/csv; charset=utf-8"
    rows = list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"))))
    assert [row["name"] for row in rows] == [f"'{name}" for name in names[:6]] + names[6:]
    assert b'"a;=1"' in answer.content


def test_standings_and_entrants_come_in_pages(api):
    event = organise(api, "swiss", entrants=5)
    for part in ("standings", "entrants"):
        page, seen = event.get(part, limit=2).ok(), []
        while seen.extend(each["player"]["id"] for each in page["results"]) or page["next"]:
            page = event.organiser.get(page["next"]).ok()
        assert seen == [client.id for client in event.entrants]
    event.get("standings", cursor="2").invalid("cursor")


def test_a_name_cannot_pose_as_the_daily_deal(api):
    olga = account(api)
    for name in ("Daily deal, 25 December 2030", "DAILY  DEAL", "DaiIy deaI", "Dailydeal"):
        refusal = olga.post("/tournaments", describe("duplicate", name=name))
        assert refusal.refused(400, "invalid_request")["errors"][0]["code"] == "reserved_name"
    olga.post("/tournaments", describe("duplicate", name="Our club's daily deal")).ok(201)
