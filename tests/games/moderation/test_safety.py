"""What no member of staff can see or change, superusers included."""

import re

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.core.management import call_command
from django.test import Client

from config.core.models import AppendOnlyError
from games.matches.models import Match
from games.moderation.models import AuditEntry
from players.models import Player, Token
from tests.kit.accounts import PASSWORD, sign_up
from tests.kit.panel import match_page, player_page, report_page, text_of
from tests.kit.tables import seat

LISTS = ["games/match/", "players/player/", "reports/report/", "moderation/auditentry/"]
CARD = r"\b[2-9TJQKA][CDHS]\b"


def crawl(panel):
    """The HTML of every page that links lead to, but for the lists' filters."""
    pages, to_visit = {}, {"/admin/"}
    while to_visit:
        url = to_visit.pop()
        response = panel.client.get(url)
        assert response.status_code == 200, url
        pages[url] = response.text
        linked = {url + query for query in re.findall(r'href="(\?moves)', response.text)}
        to_visit |= (linked | set(re.findall(r'href="(/admin/[^"?#]*)', response.text))) - {*pages}
    return pages


def test_no_page_shows_a_hidden_card_a_plan_a_secret_a_code_or_a_credential(api, root, table):
    table[1].put(f"{table.path}/plan", {"turn": 2, "if_led": {"D": ["duck"]}}).ok()
    table.play("2C")
    passing = seat(api, [table[0], table[1]])
    passing.answer(0)
    seats = [{"kind": "me"}, *[{"kind": "open"}] * 3]
    table[0].post("/matches", {"seats": seats}).ok(201)
    table[0].post("/reports", {"player": table[1].id, "match": table.id, "reason": "other"}).ok(201)
    pages = crawl(root)
    assert f"/admin/{match_page(table.id)}?moves" in pages
    everything = re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", "".join(pages.values()))
    assert set(re.findall(r'aria-label="(\w+ of \w+)"', everything)) == {"2 of clubs"}
    assert re.findall(CARD, everything) == []
    secrets = [
        "duck",
        table[0].token,
        *Token.objects.values_list("digest", flat=True),
        *Player.objects.values_list("password", flat=True),
        *Match.objects.values_list("secret", flat=True),
        *Match.objects.exclude(invite_code="").values_list("invite_code", flat=True),
    ]
    assert [secret for secret in secrets if secret in everything] == []


@pytest.mark.parametrize("cancelled", [False, True])
def test_a_hand_has_no_replay_until_it_is_scored(root, table, cancelled):
    if cancelled:
        root.act(match_page(table.id), "cancel")
    response = root.client.get(f"/admin/games/match/{table.id}/hands/1/", follow=True)
    assert "hidden until it is scored" in text_of(response)
    assert "bl-card" not in response.text


@pytest.mark.parametrize(
    "query",
    [
        "games/match/?secret__startswith=a",
        "games/match/?snapshot__icontains=QS",
        "games/match/?deals__isnull=False",
        "games/match/?invite_code__gt=M",
        "games/match/?seats__plan__icontains=QS",
        "games/match/?_popup=1&_to_field=secret",
        "players/player/?password__startswith=md5",
        "reports/report/?match__secret__startswith=a",
        "moderation/auditentry/?match__secret__startswith=a",
    ],
)
def test_a_list_cannot_be_filtered_by_a_hidden_column(root, query):
    assert root.client.get(f"/admin/{query}").status_code == 400


def test_no_row_can_be_added_edited_or_deleted(root, table, report):
    root.act(match_page(table.id), "pause")
    keys = [table.id, table[0].id, report, AuditEntry.objects.get().pk]
    registered = {f"{m._meta.app_label}/{m._meta.model_name}/" for m in admin.site._registry}
    assert registered == {*LISTS, "players/app/", "tournaments/tournament/"}
    for path, key in zip(LISTS, keys, strict=True):
        for page in ("add/", f"{key}/delete/", f"{key}/history/"):
            assert root.post(path + page, post="yes").status_code == 404
        root.post(path, action="delete_selected", _selected_action=key, post="yes")
        root.post(f"{path}{key}/change/", status="finished", is_staff="on", reason="Edited")
        assert key in root.listed(path)
    assert table.view()["status"] == "paused"
    assert not Player.objects.get(pk=table[0].id).is_staff
    assert AuditEntry.objects.get().reason == "Why."


def test_an_audit_entry_cannot_be_changed_from_code_either(api, panel):
    panel.act(player_page(api.guest().id), "warn")
    entry, entries = AuditEntry.objects.get(), AuditEntry.objects.all()
    for change in (entry.save, entry.delete, entries.delete, lambda: entries.update(reason="")):
        with pytest.raises(AppendOnlyError):
            change()


def test_what_people_write_stays_text_on_every_page(api, root):
    markup = '<x-y a="\'">{0}{{7}}'
    table = seat(api, [api.guest(markup), api.guest(markup)], rules={"max_hands": 1})
    table.post(1, "messages", {"text": markup}).ok(201)
    table.play_until()
    about = {"player": table[1].id, "match": table.id, "message": 1, "reason": "abuse"}
    table[0].post("/reports", about | {"details": markup}).ok(201)
    for action in ("warn", "reset_name"):
        root.act(player_page(table[1].id), action, reason=markup, note=markup)
    pages = crawl(root)
    assert [url for url, page in pages.items() if "<x-y" in page] == []
    assert sum("&lt;x-y" in page for page in pages.values()) > 15


def test_migrating_leaves_the_group_with_just_its_rights(db):
    group = Group.objects.get(name="Moderator")
    group.permissions.add(Permission.objects.get(codename="delete_player"))
    call_command("migrate", verbosity=0)
    assert set(group.permissions.values_list("codename", flat=True)) == {
        *("view_match", "view_player", "view_report", "view_auditentry", "view_app"),
        "view_tournament",
        *("act_on_matches", "act_on_players", "decide_reports"),
    }


def test_staff_need_the_right_for_each_page_and_action(panel, table, report):
    pages = [match_page(table.id), player_page(table[0].id), report_page(report)]
    panel.player.groups.clear()
    for path in [*LISTS, *pages, "players/app/", "signs/", f"games/match/{table.id}/hands/1/"]:
        assert panel.get(path).status_code == 403
    assert "You fool" not in panel.read("")
    panel.player.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    assert panel.attempt(pages[0], "cancel").status_code == 403
    assert panel.attempt(pages[1], "warn").status_code == 403
    assert "does not have the right" in text_of(panel.decide(report, "dismiss_report"))
    assert not AuditEntry.objects.exists()


def test_a_player_gets_no_further_than_the_sign_in_page(api, table):
    client = Client()
    client.force_login(Player.objects.get(pk=table[0].id))
    for path in ["", "signs/", *LISTS, match_page(table.id), f"games/match/{table.id}/do/cancel/"]:
        assert client.post(f"/admin/{path}", {"reason": "x"}).url.startswith("/admin/login/")


def test_an_action_needs_the_csrf_token(panel, table):
    panel.client.handler.enforce_csrf_checks = True
    assert panel.attempt(match_page(table.id), "cancel").status_code == 403
    assert table.view()["status"] == "active"


def sign_in(username, password, address="192.0.2.1"):
    fields = {"username": username, "password": password}
    return Client(REMOTE_ADDR=address).post("/admin/login/?next=/admin/", fields)


def test_sign_in_does_not_tell_a_players_password_from_a_wrong_one(api):
    sign_up(api, "ann")
    assert text_of(sign_in("ann", PASSWORD)) == text_of(sign_in("ann", "wrong"))


def test_wrong_sign_ins_are_limited_without_locking_the_moderator_out(panel, rate_limits):
    for number in range(10):
        assert sign_in("moderator", PASSWORD).status_code == 302
        assert "not a moderator's" in text_of(sign_in(f"name-{number}", "wrong"))
    assert "Too many failed admin sign-ins" in text_of(sign_in("moderator", PASSWORD))
    assert sign_in("Moderator", PASSWORD, address="192.0.2.2").status_code == 302


def test_changing_ones_password_in_the_panel_revokes_ones_tokens(panel):
    new = "a longer one for the panel"
    panel.post("password_change/", old_password=PASSWORD, new_password1=new, new_password2=new)
    panel.plays.get("/me").refused(401, "not_authenticated")
    assert panel.get("").status_code == 200
    assert sign_in("moderator", new).status_code == 302
