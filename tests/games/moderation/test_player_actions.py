import re

import pytest

from games.moderation.models import AuditEntry
from players.models import Player
from tests.kit.accounts import sign_up, try_sign_in
from tests.kit.panel import Panel, player_page
from tests.kit.tables import seat
from tests.kit.worker import run_tasks


def told(client):
    return [(each["action"], each["reason"]) for each in client.notifications("moderation")]


def say(table, number):
    return table.post(number, "messages", {"text": "Hello"})


def test_a_warning_is_told_without_the_note_and_can_be_withdrawn(api, panel):
    ann = api.guest()
    page = player_page(ann.id)
    panel.act(page, "warn", reason="Be kind", note="Bob complained")
    assert "Sanctions1" in panel.read(page)
    warning = AuditEntry.objects.get()
    panel.act(page, "withdraw_warning", reason="My mistake", warning_id=warning.pk)
    assert told(ann) == [("warned", "Be kind"), ("warning_withdrawn", "My mistake")]
    assert "Bob" not in str(ann.notifications()) + str(ann.get("/me/export").ok())
    assert "Warned Lifted Be kind Note: Bob complained" in panel.read(page)
    assert "Sanctions0" in panel.read(page)
    assert "withdraw_warning" not in panel.offered(page)


def test_a_mute_stops_chat_and_not_play_until_it_ends(panel, table, clock):
    panel.act(player_page(table[0].id), "mute", term="1 hour", reason="Spam")
    refusal = say(table, 0).refused(403, "muted")
    assert refusal["reason"] == "Spam"
    assert refusal["until"] == table[0].notifications("moderation")[0]["until"]
    table.play("2C")
    clock.jump(minutes=59)
    say(table, 0).refused(403, "muted")
    clock.jump(minutes=1)
    say(table, 0).ok(201)


@pytest.mark.parametrize(("action", "done"), [("mute", "Muted"), ("suspend", "Suspended")])
def test_a_shorter_sanction_is_logged_as_given_and_lifting_ends_both(panel, table, action, done):
    page = player_page(table[0].id)
    panel.act(page, action, term="Good", reason="Threats")
    panel.act(page, action, term="1 hour", reason="Spam")
    refusal = say(table, 0).refused(403, done.lower())
    assert (refusal["until"], refusal["reason"]) == (None, "Threats")
    history = panel.read(page)
    assert re.search(rf"{done} until [-\d :]+ UTC \(a longer one was in force\) Spam", history)
    assert f"{done} for good Threats" in history
    panel.act(page, f"un{action}")
    table[0].patch("/me", {"display_name": "Annie"}).ok()
    history = panel.read(page)
    for shown in ("Lifted Spam", "Lifted Threats", "Sanctions0"):
        assert shown in history


def test_lifting_a_mute_does_not_lift_one_that_was_served(panel, table, clock):
    page = player_page(table[0].id)
    panel.act(page, "mute", term="1 hour")
    clock.jump(hours=2)
    panel.act(page, "mute", term="1 hour")
    panel.act(page, "unmute")
    assert "Sanctions1" in panel.read(page)


def test_a_suspended_player_is_shut_out_and_their_match_goes_on(panel, table):
    ann, page = table[0], player_page(table[0].id)
    panel.act(page, "suspend", term="7 days", reason="Threats")
    assert ann.get(table.path).refused(403, "suspended")["reason"] == "Threats"
    run_tasks("bots")
    table.move(1, type="play", card="3C").ok()
    assert panel.listed("players/player/", state="suspended") == [ann.id]
    panel.act(page, "unsuspend", reason="Appeal upheld")
    assert told(ann) == [("suspended", "Threats"), ("suspension_lifted", "Appeal upheld")]
    assert table.view()["seats"][0]["away"] == "removed"


def test_a_name_is_reset_and_restored(api, panel):
    ann = api.guest("Rude Name")
    page = player_page(ann.id)
    ann.patch("/me", {"bio": "Rude words"}).ok()
    assert "Their bio: Rude words" in panel.read(page)
    panel.act(page, "reset_name")
    me = ann.get("/me").ok()
    assert (me["display_name"][:6], me["bio"]) == ("Guest ", "")
    panel.act(page, "restore_name")
    me = ann.get("/me").ok()
    assert (me["display_name"], me["bio"]) == ("Rude Name", "Rude words")
    assert [action for action, _ in told(ann)] == ["name_reset", "name_restored"]


def test_a_name_chosen_after_a_reset_is_not_overwritten(api, panel):
    ann = api.guest("Rude Name")
    panel.act(player_page(ann.id), "reset_name")
    ann.patch("/me", {"display_name": "Ann"}).ok()
    assert panel.attempt(player_page(ann.id), "restore_name").status_code == 409


def test_a_name_chosen_while_the_moderator_types_is_not_reset(api, panel):
    ann = api.guest("Rude Name")
    seen = panel.hidden_fields(f"players/player/{ann.id}/do/reset_name/")
    ann.patch("/me", {"display_name": "Ann"}).ok()
    assert panel.attempt(player_page(ann.id), "reset_name", **seen).status_code == 409
    assert ann.get("/me").ok()["display_name"] == "Ann"


def test_revoking_signs_out_every_device_and_link_code(api, panel):
    ann = sign_up(api)
    code = ann.post("/me/link-codes").ok(201)["link_code"]
    panel.act(player_page(ann.id), "revoke_tokens", reason="Your token was posted in a chat")
    ann.get("/me").refused(401, "not_authenticated")
    assert api.post("/tokens", {"link_code": code}).status == 401
    again = api.signed_in(**try_sign_in(api).ok(201))
    assert told(again) == [("tokens_revoked", "Your token was posted in a chat")]


def test_nobody_acts_on_themselves_or_on_a_deleted_account(api, root):
    gone = api.guest()
    gone.delete("/me").ok(204)
    for player_id, status in ((root.player.pk, 403), (gone.id, 409)):
        assert root.offered(player_page(player_id)) == set()
        assert root.attempt(player_page(player_id), "reset_name").status_code == status


def test_a_moderator_cannot_act_on_someone_whom_they_are_playing(api, panel):
    table = seat(api, [panel.plays, api.guest()])
    page = player_page(table[1].id)
    assert panel.offered(page) == set()
    for action in ("warn", "mute", "reset_name", "suspend", "revoke_tokens"):
        assert panel.attempt(page, action, term="1 day").status_code == 403
    assert not AuditEntry.objects.exists()


def test_inviting_a_moderator_is_no_shield(api, panel):
    ann = api.guest()
    seats = [{"kind": "me"}, {"kind": "invited", "player": panel.player.pk}, {"kind": "open"}]
    ann.post("/matches", {"seats": seats}).ok(201)
    assert "suspend" in panel.offered(player_page(ann.id))


def test_only_a_superuser_does_more_than_warn_a_moderator(api, panel, root):
    colleague = player_page(Panel(api, "colleague").player.pk)
    root.act(colleague, "mute", term="1 day")
    for page in (colleague, player_page(root.player.pk)):
        assert panel.offered(page) == {"warn"}
        assert panel.attempt(page, "mute", term="1 day").status_code == 403


def test_only_a_superuser_chooses_moderators(api, panel, root):
    ann = sign_up(api)
    assert panel.attempt(player_page(ann.id), "appoint").status_code == 403
    assert root.attempt(player_page(api.guest().id), "appoint").status_code == 409
    root.act(player_page(ann.id), "appoint")
    appointed = Player.objects.get(pk=ann.id)
    assert appointed.is_staff
    assert appointed.get_all_permissions() == panel.player.get_all_permissions()
    assert panel.attempt(player_page(ann.id), "stand_down").status_code == 403
    root.act(player_page(panel.player.pk), "stand_down")
    assert panel.get("games/match/").url.startswith("/admin/login/")
    assert [entry.action for entry in AuditEntry.objects.all()] == ["stand_down", "appoint"]


def test_a_moderator_cannot_lock_out_the_rest_of_the_staff(api, panel, root):
    for other in (root, Panel(api, "colleague")):
        response = panel.attempt(player_page(other.player.pk), "suspend", term="Good")
        assert response.status_code == 409
        assert other.get("").status_code == 200


def test_a_reset_name_is_barred_until_restored_and_even_a_muted_player_chooses_another(api, panel):
    ann = api.guest("Rude Name")
    page = player_page(ann.id)
    panel.act(page, "mute", term="Good")
    panel.act(page, "reset_name")
    for again in ("Rude Name", "rude-NAME!"):
        assert "barred" in ann.patch("/me", {"display_name": again}).invalid("display_name")
    ann.patch("/me", {"display_name": "Ann"}).ok()
    ann.patch("/me", {"display_name": "Ann says hello"}).refused(403, "muted")
    panel.act(page, "unmute")
    panel.act(page, "reset_name")
    panel.act(page, "restore_name")
    for name in ("Annie", "Ann"):
        ann.patch("/me", {"display_name": name}).ok()
