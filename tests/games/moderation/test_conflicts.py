"""The rule of conflict of interest, on every page and for every action."""

import re
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, resolve

from games.moderation.models import Action, AuditEntry, MergedGuest
from games.moderation.reports.models import Report
from games.ratings.models import Pair
from games.tournaments.models import Pairing
from players.models import App, Player
from tests.kit.oauth import register
from tests.kit.panel import Panel, match_page, player_page, report_page, text_of, tournament_page
from tests.kit.tables import seat
from tests.kit.tournaments import account, organise, rush
from tests.kit.worker import take_messages

QUEUE, LOG = "reports/report/", "moderation/auditentry/"


def file(reporter, player, **fields):
    body = {"player": player.id, "reason": "other", **fields}
    return reporter.post("/reports", body).ok(201)["id"]


def play(api, *people):
    table = seat(api, people, preset="partnership", rules={"max_hands": 1})
    rush(table.id)
    return table


def befriend(one, other):
    one.put(f"/me/friends/{other.id}").ok(204)
    other.put(f"/me/friends/{one.id}").ok(204)


def flag_as_pair(api, her, him):
    first, second = sorted([her.id, him.id])
    Pair.objects.create(first_id=first, second_id=second, matches=9, expected=987)


def attempt_in(event, him):
    event.match_of(event.enter(him))
    return event


def compete(api, her, him):
    event = organise(api, "duplicate").start()
    event.enter(her)
    return attempt_in(event, him)


def organise_for(api, her, him):
    attempt_in(organise(api, "duplicate", 0, her).start(), him)


def withdraw(api, her, him):
    compete(api, her, him).post(her, "leave").ok()


def unfriend(api, her, him):
    befriend(her, him)
    him.delete(f"/me/friends/{her.id}").ok(204)


def unblock(api, her, him):
    her.put(f"/me/blocks/{him.id}").ok(204)
    her.delete(f"/me/blocks/{him.id}").ok(204)


KNOWN_TIES = {
    "she has just withdrawn": withdraw,
    "they were just friends": unfriend,
    "she has just unblocked him": unblock,
    "they have played": lambda api, her, him: play(api, her, api.guest(), him),
    "they are rivals": compete,
    "she is his organiser": organise_for,
    "he is her organiser": lambda api, her, him: organise(api, "swiss", 0, him).enter(her),
    "they are friends": lambda api, her, him: befriend(her, him),
    "she blocks him": lambda api, her, him: her.put(f"/me/blocks/{him.id}").ok(204),
    "she reported him": lambda api, her, him: file(her, him),
}
SECRET_TIES = {
    "he reported her": lambda api, her, him: file(him, her),
    "they are a sign": flag_as_pair,
}


def later(clock, *panels, **span):
    clock.jump(**span)
    for each in panels:
        each.client.force_login(each.player)


@pytest.mark.parametrize("tie", KNOWN_TIES | SECRET_TIES)
def test_a_tie_leaves_the_player_to_another_moderator(api, panel, root, tie):
    him = account(api)
    (KNOWN_TIES | SECRET_TIES)[tie](api, root.plays, him)
    page, report = player_page(him.id), file(api.guest(), him)
    refused = root.attempt(page, "suspend", term="1 day", anyway="on")
    assert refused.status_code == 403
    assert re.search("conflict of interest.*another moderator must act", text_of(refused))
    assert "not recorded" in text_of(root.decide(report, "dismiss_report", anyway="on"))
    assert not AuditEntry.objects.exists()
    shown = ("suspend" in root.offered(page), bool(root.get("").context["queue"]))
    assert shown == (tie in SECRET_TIES,) * 2
    panel.act(page, "suspend", term="1 day")
    assert root.attempt(page, "unsuspend").status_code == 403
    assert Player.objects.get(pk=him.id).is_suspended


def test_what_a_player_can_do_alone_is_no_shield(api, panel):
    asks, blocks, invites = (account(api) for _ in range(3))
    asks.put(f"/me/friends/{panel.plays.id}").ok(204)
    blocks.put(f"/me/blocks/{panel.plays.id}").ok(204)
    seats = [{"kind": "me"}, {"kind": "invited", "player": panel.plays.id}, {"kind": "open"}]
    panel.act(match_page(invites.post("/matches", {"seats": seats}).ok(201)["id"]), "cancel")
    for each in (asks, blocks, invites):
        panel.act(player_page(each.id), "warn")


def test_a_table_that_closed_before_the_deal_is_no_tie(api, panel):
    host, seats = api.guest(), [{"kind": "me"}, {"kind": "open"}, {"kind": "open"}]
    match = host.post("/matches", {"seats": seats, "visibility": "public"}).ok(201)
    panel.plays.post(f"/matches/{match['id']}/join").ok()
    host.post(f"/matches/{match['id']}/cancel").ok()
    panel.act(player_page(host.id), "warn")


def test_a_tie_lapses_but_not_for_lifting_a_sanction_that_was_given_during_it(api, clock):
    panel, root = Panel(api, "moderator"), Panel(api, "root", superuser=True)
    opponent, partner, rival, reporter = (api.guest() for _ in range(4))
    play(api, panel.plays, opponent, partner)
    compete(api, panel.plays, rival).act("cancel")
    root.decide(file(reporter, panel.plays), "dismiss_report")
    root.act(player_page(partner.id), "suspend", term="Good")
    pages = [player_page(each.id) for each in (opponent, rival, reporter)]
    for days, status in ((29, 403), (2, 302)):
        later(clock, panel, days=days)
        assert [panel.attempt(page, "warn").status_code for page in pages] == [status] * 3
    assert "unsuspend" not in panel.offered(player_page(partner.id))
    assert panel.attempt(player_page(partner.id), "unsuspend").status_code == 403


def test_a_sanction_from_her_own_case_is_never_hers_to_lift_or_to_read(api, clock):
    panel, root = Panel(api, "moderator"), Panel(api, "root", superuser=True)
    ann, bob = api.guest(), api.guest()
    table = play(api, panel.plays, ann, bob)
    later(clock, panel, root, days=31)
    page = player_page(bob.id)
    for verdict in ("warn", "mute", "suspend", "reset_name"):
        root.decide(file(ann, bob, match=table.id), verdict, reason="Hidden")
    root.act(page, "suspend", term="1 hour")
    assert not panel.offered(page) & {"withdraw_warning", "unmute", "unsuspend", "restore_name"}
    for action in ("unmute", "unsuspend", "restore_name"):
        assert panel.attempt(page, action, anyway="on").status_code == 403
    root.act(page, "warn", reason="Another matter")
    form = panel.read(page.replace("change/", "do/withdraw_warning/"))
    assert ("Another matter" in form, "Hidden" in form) == (True, False)


def test_a_player_who_reports_every_moderator_is_sanctioned_on_the_record(api, panel, root):
    him = api.guest()
    page, report = player_page(him.id), file(api.guest(), him)
    for each in (panel, root):
        file(him, each.plays)
    refused = panel.attempt(page, "warn")
    assert (refused.status_code, 'name="anyway"' in refused.text) == (403, True)
    assert 'name="anyway"' in panel.decide(report, "dismiss_report").text
    panel.act(page, "warn", anyway="on")
    assert panel.decide(report, "mute", anyway="on").status_code == 302
    panel.act(player_page(api.guest().id), "warn", anyway="on")
    assert len(root.listed(LOG, did="despite_conflict")) == 3
    assert root.read(page).count("Despite a conflict of interest") == 2


def test_the_only_moderator_may_override_a_tie_but_never_judge_her_own_case(api, panel):
    table = seat(api, [panel.plays, api.guest()])
    page = player_page(table[1].id)
    assert "You are the only moderator" in panel.read("")
    assert "do/suspend" in panel.get(page, anyway="").text
    assert panel.attempt(match_page(table.id), "cancel", anyway="on").status_code == 403
    panel.act(page, "suspend", term="1 day", anyway="on")


def test_a_moderator_who_lacks_the_right_does_not_close_the_way_out(api, panel, root):
    colleague = Panel(api, "colleague")
    file(colleague.plays, root.plays)
    page = player_page(colleague.player.pk)
    assert root.attempt(page, "warn", anyway="on").status_code == 403
    root.act(page, "mute", term="1 day", anyway="on")
    root.act(page, "stand_down")


def test_a_merged_guests_record_is_her_own(api, panel, root):
    guest, reporter = api.guest(), api.guest()
    file(reporter, guest)
    root.act(player_page(guest.id), "warn", note="Hidden")
    panel.plays.post("/me/merges", {"guest_token": guest.token}).ok()
    assert panel.listed(LOG) == panel.listed(QUEUE) == []
    assert panel.attempt(player_page(reporter.id), "warn").status_code == 403

    MergedGuest.objects.all().delete()  # as after a merge under an earlier release
    migration = import_module("games.moderation.migrations.0005_merged_guests")
    migration.find_merged_guests(apps, SimpleNamespace(connection=connection))
    assert (panel.listed(LOG), len(root.listed(LOG))) == ([], 2)


def test_the_rule_takes_as_many_queries_for_many_ties_as_for_one(api, panel, root):
    him = account(api)
    report = file(api.guest(), him)

    def count_after(ties):
        for tie in ties:
            tie(api, panel.plays, account(api))
        with CaptureQueriesContext(connection) as queries:
            for page in ("", QUEUE, player_page(him.id), report_page(report)):
                panel.read(page)
        return len(queries)

    assert count_after([]) == count_after((KNOWN_TIES | SECRET_TIES).values())


# Every page.

NO_CASE_ON_IT = {
    *("login", "logout", "password_change", "password_change_done", "jsi18n"),
    *("autocomplete", "view_on_site"),  # These read through each list's own rows.
}


def routes(patterns):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns)
        elif each.name:
            yield each.name


def walk(panel, keys, searches):
    """What each page says, for these rows of each model."""
    paths = ["", "signs/", "barred-words/", "games/"]
    paths += [f"search/?s={typed}&extended=1" for typed in searches]
    for model, model_admin in admin.site._registry.items():
        listing = f"{model._meta.app_label}/{model._meta.model_name}/"
        paths += [f"{listing}?state=all" if model is Report else listing]
        paths += [f"{listing}?q={typed}" for typed in searches]
        paths += [f"{listing}{key}/change/" for key in keys[model.__name__]]
        for button in getattr(model_admin, "buttons", ()):
            paths.append(f"{listing}{keys[model.__name__][0]}/do/{button.action}/")
    paths.append(f"games/match/{keys['Match'][0]}/hands/1/")
    walked = {resolve(f"/admin/{path.partition('?')[0]}").url_name for path in paths}
    assert walked | NO_CASE_ON_IT == set(routes(admin.site.get_urls())), "Walk the new page here."
    return {path: text_of(panel.client.get(f"/admin/{path}")) for path in paths}


def test_no_page_changes_for_her_when_her_own_cases_are_decided(api, clock, panel, root):
    her, ann, stranger = root.plays, account(api, "Ann"), account(api, "Stranger")
    bob = account(api, "Former")
    table = seat(api, [her, ann, bob], rules={"max_hands": 1})
    table.post(2, "messages", {"text": "Hidden"}).ok(201)
    rush(table.id)
    event = compete(api, her, bob)
    attempt = event.match_of(bob)
    panel.act(player_page(stranger.id), "warn")
    keys = {
        "Player": [bob.id, stranger.id, her.id],
        "Match": [table.id, attempt],
        "Tournament": [event.id],
        "App": [register(stranger).id],
        "Report": [file(stranger, ann)],
        "AuditEntry": [AuditEntry.objects.get().pk],
    }
    bob.patch("/me", {"display_name": "Bob"}).ok()
    searches = ["Former"]
    before = walk(root, keys, searches)

    hidden = {"details": "Hidden"}
    words = {"reason": "Hidden", "note": "Hidden"}
    panel.decide(file(ann, bob, match=table.id, message=1), "warn", remove_message="on", **words)
    warning = AuditEntry.objects.filter(action="warn").first()
    panel.act(player_page(bob.id), "withdraw_warning", warning_id=warning.pk, **words)
    panel.decide(file(bob, event.organiser, tournament=event.id, **hidden), "warn", **words)
    panel.decide(file(stranger, her, **hidden), "warn", **words)
    panel.decide(file(her, bob, **hidden), "warn", **words)
    file(ann, bob, match=table.id, **hidden)
    Report.objects.filter(pk=file(ann, bob, **hidden)).update(match=attempt)
    Report.objects.exclude(pk__in=keys["Report"]).update(player_name="Former")
    flag_as_pair(api, her, stranger)

    assert walk(root, keys, searches) == before
    assert [path for path, text in before.items() if "Hidden" in text] == []
    assert "Hidden" in panel.read(player_page(bob.id))
    own_entries = AuditEntry.objects.exclude(pk__in=keys["AuditEntry"])
    own_pages = [report_page(each.pk) for each in Report.objects.exclude(pk__in=keys["Report"])]
    own_pages += [f"{LOG}{each.pk}/change/" for each in own_entries]
    assert {root.get(page).status_code for page in own_pages} == {404}


def test_djangos_own_pages_give_no_row_away(api, root):
    report = file(api.guest(), root.plays)
    query = {"app_label": "moderation", "model_name": "auditentry", "field_name": "report"}
    assert report not in root.get("autocomplete/", **query).text
    assert report not in root.get("autocomplete/", term=root.player.pk, **query).text


# Every action.

ABOUT_NOBODY = {Action.BAR_WORDS, Action.UNBAR_WORDS}
FOR_THE_OPERATOR = {Action.APPOINT, Action.STAND_DOWN}


def test_every_action_is_refused_to_her_and_open_to_a_colleague(api, panel, root):
    """The tie is a secret one, so that it is the services that refuse, and not the pages."""
    him = account(api)
    file(him, root.plays)
    live = seat(api, [him, api.guest()], turn_seconds=600, name="Ours")
    live.post(0, "messages", {"text": "Hello"}).ok(201)
    over, event = play(api, him), organise(api, "swiss", 2, him)
    waits_for_bot = seat(api, [him], preset="no_pass", hands="3C | 2C | |")
    take_messages()
    app, player = f"players/app/{register(him).id}/change/", player_page(him.id)
    done = set()

    def both(page, action, **fields):
        entries = AuditEntry.objects.count()
        assert root.attempt(page, action, anyway="on", **fields).status_code == 403, action
        assert AuditEntry.objects.count() == entries
        panel.act(page, action, **fields)
        done.add(action)

    both(match_page(waits_for_bot.id), "wake")
    both(match_page(over.id), "annul")
    both(match_page(live.id), "clear_name")
    for action in ("extend", "pause", "resume", "remove_message", "replace", "cancel"):
        both(match_page(live.id), action, seconds=60, seq=1, player_id=him.id)
    event.start()
    answers = {"name": "Cup", "player_id": event[0].id, "pairing_id": Pairing.objects.get().pk}
    for action in ("rename_tournament", "annul_table", "disqualify", "cancel_tournament"):
        both(tournament_page(event.id), action, **answers)
    both(app, "disable_app")
    assert App.objects.get().disabled_at
    both(app, "enable_app")
    for verdict in ("uphold_report", "dismiss_report"):
        report = file(him, api.guest())
        assert "not recorded" in text_of(root.decide(report, verdict))
        assert panel.decide(report, verdict).status_code == 302
        done.add(verdict)
    both(player, "warn")
    both(player, "withdraw_warning", warning_id=AuditEntry.objects.first().pk)
    for action in ("mute", "unmute", "reset_name", "restore_name", "suspend", "unsuspend"):
        both(player, action, term="1 day")
    both(player, "revoke_tokens")
    assert done | ABOUT_NOBODY | FOR_THE_OPERATOR == set(Action), "Try the new action here."
    assert {each.actions for each in admin.site._registry.values()} == {None}, "Bulk actions too."
