import pytest

from games.care import names
from games.care.models import FormerName
from games.moderation.models import AuditEntry
from games.moderation.reports.models import Report
from tests.kit.accounts import sign_up
from tests.kit.panel import match_page, player_page, report_page
from tests.kit.rated import play_out
from tests.kit.tables import EASY_BOT, Seated, seat

NAME = "Sunday <b>club</b>"
ONE_HAND = {"preset": "no_pass", "rules": {"max_hands": 1}}


def rename(table, name, number=0):
    return table[number].patch(table.path, {"name": name})


def test_strangers_read_it_in_the_lobby_an_invitation_and_a_preview(api):
    ann, bob = api.guest(), api.guest()
    seats = [{"kind": "me"}, {"kind": "invited", "player": bob.id}, {"kind": "open"}, EASY_BOT]
    body = {"name": f" {NAME} ", "seats": seats, "visibility": "public"}
    match = ann.post("/matches", body).ok(201)
    shown = [match, api.get(f"/invites/{match['invite_code']}").ok()]
    shown += bob.get("/matches").ok()["results"] + api.guest().get("/lobby").ok()["results"]
    assert [each["name"] for each in shown] == [NAME] * 4


def test_only_the_host_changes_it_and_the_log_never_holds_it(table):
    assert table.view()["name"] is None
    rename(table, NAME, 1).refused(403, "not_host")
    assert [rename(table, NAME).ok()["name"] for _ in range(2)] == [NAME, NAME]
    assert table[0].patch(table.path, {}).ok()["name"] == NAME
    assert rename(table, "").ok()["name"] is None
    assert [event["reason"] for event in table.events(1, "match_renamed")] == ["host", "host"]
    assert "Sunday" not in str(table.events(1))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("x" * 41, "40"),
        ("a\x1b[2Jb", "control"),
        ("two\nlines", "control"),
        ("\u202ebackwards", "control"),
        ("\u3164", "visible"),
        ("Moderators' table", "staff"),
        ("D4rn it", "not allowed"),
        (7, "string"),
    ],
)
def test_it_is_checked_as_other_names_are(api, panel, name, cause):
    words = {"bar": "", "bar-words": "darn", "bar-reason": "Rude."}
    assert panel.post("barred-words/", **words).status_code == 302
    table = seat(api)
    assert cause in rename(table, name).invalid("name")
    assert cause in table[0].post("/matches", {"name": name}).invalid("name")


def test_a_muted_host_can_only_remove_it_and_a_rematch_drops_it(api, panel):
    table = seat(api, name=NAME, **ONE_HAND)
    play_out(table)
    panel.act(player_page(table[0].id), "mute", term="1 day")
    table[0].post("/matches", {"name": "Other"}).refused(403, "muted")
    again = Seated(table.post(0, "rematch").ok()["id"], table.people)
    assert again.view()["name"] is None
    rename(again, "Other").refused(403, "muted")
    assert rename(table, "").ok()["name"] is None


def test_new_names_are_limited(api, rate_limits):
    table = seat(api)
    for number in range(30):
        rename(table, f"Table {number}").ok()
    rename(table, "One more").refused(429, "rate_limited")


def test_it_follows_its_author_through_a_rematch_a_merge_an_export_and_a_deletion(api):
    table, account = seat(api, people=2, name=NAME, **ONE_HAND), sign_up(api)
    play_out(table)
    again = Seated(table.post(1, "rematch").ok()["id"], table.people)
    assert again.view(1)["name"] == NAME
    assert table[1].get("/me/export").ok()["match_names"] == []
    account.post("/me/merges", {"guest_token": table[0].token}).ok()
    exported = account.get("/me/export").ok()["match_names"]
    assert exported == [{"match": each.id, "name": NAME} for each in (table, again)]
    account.delete("/me").ok(204)
    assert [each.view(1)["name"] for each in (table, again)] == [None, None]


def test_a_moderator_finds_it_and_clears_it_with_its_copies(api, panel):
    table, other = seat(api, name=NAME, **ONE_HAND), seat(api, name="Chess + cards")
    play_out(table)
    again = Seated(table.post(0, "rematch").ok()["id"], table.people)
    assert set(panel.listed("games/match/", q="SUNDAY")) == {table.id, again.id}
    assert panel.listed("games/match/", q="chess + cards") == [other.id]
    assert NAME in panel.read("games/match/")
    assert NAME in panel.read(match_page(table.id))

    panel.act(match_page(table.id), "clear_name")
    assert [each.view()["name"] for each in (table, again, other)] == [None, None, "Chess + cards"]
    assert again.events(0, "match_renamed")[0]["reason"] == "moderator"
    entry = AuditEntry.objects.get()
    assert (entry.player_id, entry.details) == (table[0].id, {"match_name": NAME})
    assert "clear_name" not in panel.offered(match_page(table.id))
    assert "The name was changed: by a moderator" in panel.read(match_page(table.id))


def test_a_stranger_reports_it_even_after_its_author_has_left_the_table(api, panel):
    ann, bob, stranger = api.guest("Ann"), api.guest(), api.guest()
    seats = [{"kind": "me"}, *[{"kind": "open"}] * 3]
    match = ann.post("/matches", {"name": NAME, "seats": seats, "visibility": "public"}).ok(201)
    table, about = Seated(match["id"], [ann, bob]), {"match": match["id"], "reason": "name"}
    table.post(1, "join").ok()
    table.post(0, "leave").ok()
    report = stranger.post("/reports", about).ok(201)
    assert (report["player"], Report.objects.get().match_name) == (ann.id, NAME)
    assert f"the name that they gave the match: “{NAME}”" in panel.read(report_page(report["id"]))

    assert panel.decide(report["id"], "warn", clear_name="on").status_code == 302
    assert table.view(1)["name"] is None
    unnamed = about | {"match": seat(api, visibility="public").id}
    assert "no name" in stranger.post("/reports", unnamed).invalid("player")
    for name in ("Annie", "Ann"):  # Her own name was not what the report was about.
        ann.patch("/me", {"display_name": name}).ok()


def test_once_the_match_is_over_it_can_only_be_removed(api):
    table = seat(api, name=NAME, **ONE_HAND)
    play_out(table)
    assert "only be removed" in rename(table, "Other").refused(409, "cannot_name")["detail"]
    assert [rename(table, name).ok()["name"] for name in (NAME, "")] == [NAME, None]


def test_the_first_to_search_cannot_name_a_quick_match(api):
    ann = api.guest()
    match = ann.post("/quick-match", {}).ok()
    assert (match["quick"], match["host_seat"]) == (True, 0)
    assert "quick" in rename(Seated(match["id"], [ann]), NAME).refused(409, "cannot_name")["detail"]


def test_a_cleared_name_cannot_be_given_again(api, panel):
    first = seat(api, people=2, name=NAME, **ONE_HAND)
    play_out(first)
    table = Seated(first.post(0, "rematch").ok()["id"], first.people)
    table.post(1, "join").ok()
    panel.act(match_page(first.id), "clear_name")
    account = sign_up(api)
    account.post("/me/merges", {"guest_token": table[0].token}).ok()
    table.people[0] = account
    assert "moderator" in rename(table, "Other").refused(409, "cannot_name")["detail"]
    assert "barred" in account.post("/matches", {"name": NAME.upper() + "!"}).invalid("name")
    elsewhere = seat(api, [account], name="Other")
    assert "barred" in rename(elsewhere, NAME).invalid("name")
    table.post(0, "leave").ok()
    assert rename(table, "Bob's table", 1).ok()["name"] == "Bob's table"


def test_a_name_that_has_gone_can_still_be_reported(table, panel, monkeypatch):
    monkeypatch.setattr(names, "FORMER_NAMES_KEPT", 2)
    for name in ("First", "Second", NAME, ""):
        rename(table, name).ok()
    report = table[1].post("/reports", {"match": table.id, "reason": "name"}).ok(201)
    assert (report["player"], Report.objects.get().match_name) == (table[0].id, NAME)
    page = panel.read(match_page(table.id))
    assert [f"“{name}”" in page for name in ("First", "Second", NAME)] == [False, True, True]
    exported = table[0].get("/me/export").ok()["former_match_names"]
    assert {each["name"] for each in exported} == {"Second", NAME}
    table[0].delete("/me").ok(204)
    assert not FormerName.objects.exists()


def test_lists_and_a_rematch_leave_it_out_for_whoever_blocks_its_author(api):
    table = seat(api, people=3, name=NAME, visibility="public", **ONE_HAND)
    play_out(table)
    table[1].put(f"/me/blocks/{table[0].id}").ok(204)
    for path in ("/matches", f"/players/{table[2].id}/matches"):
        shown = [one.get(path).ok()["results"][0]["name"] for one in table.people]
        assert shown == [NAME, None, NAME]
    assert table.post(1, "rematch").ok()["name"] is None


def test_so_does_the_lobby_once_its_author_has_left_the_table(api):
    ann, bob, blocker = api.guest(), api.guest(), api.guest()
    seats = [{"kind": "me"}, *[{"kind": "open"}] * 3]
    match = ann.post("/matches", {"name": NAME, "seats": seats, "visibility": "public"}).ok(201)
    bob.post(f"/matches/{match['id']}/join").ok()
    ann.post(f"/matches/{match['id']}/leave").ok()
    blocker.put(f"/me/blocks/{ann.id}").ok(204)
    assert [each["name"] for each in blocker.get("/lobby").ok()["results"]] == [None]
