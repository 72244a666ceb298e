from datetime import datetime

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.moderation.models import AuditEntry
from tests.kit.panel import match_page, player_page, text_of
from tests.kit.rated import members, play_out, rated_table
from tests.kit.tables import seat
from tests.kit.worker import run_tasks, take_messages

ACTIONS = ["pause", "resume", "extend", "replace", "wake", "cancel", "annul", "remove_message"]
DAY = 86_400


def deadline(table):
    return datetime.fromisoformat(table.view()["seats"][0]["deadline"])


def test_a_pause_stops_moves_and_clocks_until_it_is_resumed(panel, table, clock):
    page = match_page(table.id)
    panel.act(page, "pause", reason="Checking a complaint")
    clock.advance(days=2)
    table.move(0, type="play", card="2C").refused(409, "match_not_active")
    assert table.events(type="card_played") == []
    panel.act(page, "resume")
    table.play("2C")
    paused, resumed, _ = table.events()[-3:]
    assert (paused["type"], paused["reason"]) == ("match_paused", "moderator")
    assert resumed["type"] == "match_resumed"
    assert "complaint" not in str(table.events()) + str(table[0].notifications())
    first = AuditEntry.objects.last()
    assert (first.moderator, first.action, first.match_id) == (panel.player, "pause", table.id)
    assert "Paused the match Checking a complaint" in panel.read(page)
    call_command("check_log")


def test_extending_moves_the_deadline(panel, table):
    before = deadline(table)
    panel.act(match_page(table.id), "extend", seconds=3600)
    assert (deadline(table) - before).total_seconds() == 3600
    assert table.events()[-1]["type"] == "deadline_changed"
    assert "Extended the deadline by 1 hour" in panel.read("moderation/auditentry/")


@pytest.mark.parametrize(
    ("steps", "seconds_left"),
    [
        ("pause resume", 600),
        ("extend pause resume", 500 + DAY),
        ("pause extend resume", 600 + DAY),
        ("extend pause extend resume pause resume", 500 + 2 * DAY),
    ],
)
def test_an_extension_outlasts_a_pause(panel, clock, table, steps, seconds_left):
    clock.advance(seconds=100)
    for action in steps.split():
        panel.act(match_page(table.id), action, seconds=DAY)
        if action == "pause":
            clock.advance(days=3)
    assert (deadline(table) - timezone.now()).total_seconds() == seconds_left
    clock.advance(seconds=seconds_left - 1)
    table.play("2C")
    next_deadline = datetime.fromisoformat(table.view()["seats"][1]["deadline"])
    assert (next_deadline - timezone.now()).total_seconds() == 600


def test_a_pause_does_not_count_a_vacation_twice(api, panel, clock):
    table = seat(api, people=4, preset="no_pass", hands="2C | | |", turn_seconds=DAY)
    table[0].put("/me/vacation", {"days": 5}).ok()
    before = deadline(table)
    for action in ("pause", "resume"):
        panel.act(match_page(table.id), action)
    assert deadline(table) == before


def test_a_bot_plays_on_for_a_replaced_player(panel, table):
    panel.act(match_page(table.id), "replace", player_id=table[0].id)
    run_tasks("bots")
    view = table.view(1)
    assert (view["seats"][0]["away"], view["hand"]["waiting_for"]) == ("removed", [1])
    table.post(0, "return").refused(409, "cannot_return")
    assert AuditEntry.objects.get().player_id == table[0].id
    assert "Replaced with a bot Why." in panel.read("moderation/auditentry/")


def test_replacing_before_the_start_frees_the_seat(api, panel):
    ann, bob = api.guest(), api.guest()
    match = ann.post("/matches", {"seats": [{"kind": "me"}, *[{"kind": "open"}] * 3]}).ok(201)
    bob.post(f"/invites/{match['invite_code']}/accept").ok()
    panel.act(match_page(match["id"]), "replace", player_id=bob.id)
    assert ann.get(f"/matches/{match['id']}").ok()["seats"][1]["kind"] == "open"
    page = panel.read(match_page(match["id"]))
    assert (page.count("Freed the seat"), "with a bot" in page) == (2, False)


@pytest.mark.parametrize("other_seats", [{"kind": "open"}, {"kind": "bot", "level": "easy"}])
def test_removing_the_last_player_is_logged_as_the_cancellation_that_it_is(api, panel, other_seats):
    ann = api.guest()
    match = ann.post("/matches", {"seats": [{"kind": "me"}, *[other_seats] * 3]}).ok(201)
    panel.act(match_page(match["id"]), "replace", player_id=ann.id)
    page = panel.read(match_page(match["id"]))
    assert (page.count("which cancelled the match"), "with a bot" in page) == (2, False)


def test_a_removed_player_is_shown_in_the_place_that_was_rated(api, panel):
    table = rated_table(members(api))
    for number in range(3):
        panel.act(match_page(table.id), "replace", player_id=table[number].id)
    play_out(table)
    seats = panel.get(match_page(table.id)).context["table"]["seats"]
    assert [(line.place, line.seat.rating_change > 0) for line in seats][3] == (1, True)
    assert [line.place for line in seats[:3]] == [4, 4, 4]


def test_waking_sends_a_lost_message_again(api, panel):
    table = seat(api, preset="no_pass", hands="3C | 2C | |")
    take_messages()
    panel.act(match_page(table.id), "wake")
    run_tasks("bots")
    assert table.view()["you"]["prompt"]
    assert len(table.events(type="bots_woken")) == 1


def test_a_cancelled_match_is_over_for_good(panel, table):
    panel.act(match_page(table.id), "cancel")
    assert table.view()["status"] == "cancelled"
    assert table[2].notifications("match_stopped")[0]["reason"] == "moderator"
    assert panel.offered(match_page(table.id)) == set()


@pytest.mark.parametrize("ending", ["played out", "deserted"])
def test_annulling_takes_ratings_back_once(api, panel, ending):
    table = rated_table(members(api))
    if ending == "deserted":
        for number in range(4):
            table.post(number, "leave").ok()
    else:
        play_out(table)
    profile = f"/players/{table[0].id}"
    assert table[0].get(profile).ok()["ratings"]
    panel.act(match_page(table.id), "annul")
    assert table.view()["status"] == "annulled"
    assert table[0].get(profile).ok()["ratings"] == []
    assert panel.attempt(match_page(table.id), "annul").status_code == 409
    assert AuditEntry.objects.count() == 1


def test_a_removed_message_is_gone_for_players_only(panel, table, report):
    panel.act(match_page(table.id), "remove_message", seq=2)
    chat = table[3].get(f"{table.path}/messages").ok()["messages"]
    assert (chat[1]["text"], chat[-1]["type"]) == (None, "message_removed")
    assert "Removed You fool" in panel.read(match_page(table.id))
    assert AuditEntry.objects.get().player_id == table[1].id


def test_only_what_fits_is_offered_or_done(panel, table):
    page, seq = match_page(table.id), table.view()["seq"]
    assert panel.offered(page) == {"pause", "extend", "replace", "cancel"}
    for action in set(ACTIONS) - panel.offered(page):
        response = panel.attempt(page, action, reason="My long reason")
        assert response.status_code == 409
        assert "Nothing has been changed. You wrote: My long reason" in text_of(response)
    assert (table.view()["seq"], AuditEntry.objects.count()) == (seq, 0)


@pytest.mark.parametrize("reason", ["", " \n ", "x" * 501, "nul\0"])
def test_nothing_is_done_without_a_usable_reason(panel, table, reason):
    response = panel.attempt(match_page(table.id), "cancel", reason=reason)
    assert list(response.context["form"].errors) == ["reason"]
    assert table.view()["status"] == "active"


def test_a_line_break_counts_once_in_a_reason_or_a_note(panel, table):
    sent = "\r\n".join(["four"] * 100) + "!"
    panel.act(player_page(table[0].id), "warn", reason=sent, note=sent)
    entry = AuditEntry.objects.get()
    assert (len(entry.reason), entry.note) == (500, entry.reason)


def test_opening_an_action_does_not_do_it(panel, table):
    assert "cannot be undone" in panel.read(f"games/match/{table.id}/do/cancel/", reason="x")
    assert table.view()["status"] == "active"


def test_nobody_acts_on_a_match_that_they_sit_in_even_after_leaving(api, root):
    table = seat(api, [root.plays, api.guest()])
    table.post(0, "leave").ok()
    page = match_page(table.id)
    assert root.offered(page) == set()
    assert "You have a seat in this match" in root.read(page)
    assert {root.attempt(page, action).status_code for action in ACTIONS} == {403}
    assert not AuditEntry.objects.exists()


def test_nobody_acts_on_a_table_where_they_chatted_and_gave_up_the_seat(api, root):
    ann = api.guest()
    match = ann.post("/matches", {"seats": [{"kind": "me"}, *[{"kind": "open"}] * 3]}).ok(201)
    path = f"/matches/{match['id']}"
    root.plays.post(f"/invites/{match['invite_code']}/accept").ok()
    for client in (root.plays, ann):
        client.post(f"{path}/messages", {"text": "You fool"}).ok(201)
    root.plays.post(f"{path}/leave").ok()
    assert root.offered(match_page(match["id"])) == set()
    assert root.attempt(match_page(match["id"]), "remove_message", seq=1).status_code == 403
