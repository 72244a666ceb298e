from datetime import timedelta
from functools import partial

import pytest
from django.db import connection
from django.db.models import ForeignObjectRel
from django.test.utils import CaptureQueriesContext

from games.moderation import player_actions
from games.moderation.audit import ActionContext
from games.moderation.reports.models import Report
from players.models import Player
from tests.kit.accounts import narrowed, sign_up
from tests.kit.chat import chat, say
from tests.kit.panel import Panel, player_page
from tests.kit.racing import at_once
from tests.kit.rated import play_out, profile
from tests.kit.tables import EASY_BOT, seat
from tests.kit.worker import committing

ONE_HAND = {"rules": {"max_hands": 1}, "preset": "no_pass"}

# What a merge does with each reference to the guest. For these it must query the model's table:
MOVED = "a step of `on_merge` hands it to the account"
ERASED = "it goes when the guest is deleted"
# Anything else says why nothing needs doing.
NOT_FOR_GUESTS = "only an account or a moderator can have one"

ASKED_AGAIN = "a worker drops it, and the account's next request makes it anew"
FATES = {
    "admin.LogEntry.user": NOT_FOR_GUESTS,
    "chat.Message.author": MOVED,
    "chat.ReadMarker.player": MOVED,
    "coach.Analysis.asked_by": ASKED_AGAIN,
    "friends.Friendship.other": MOVED,
    "friends.Friendship.player": MOVED,
    "games.FormerName.author": MOVED,
    "games.FormerSeat.player": MOVED,
    "games.Match.named_by": MOVED,
    "games.Removal.player": MOVED,
    "games.Seat.player": MOVED,
    "games.Seat.substitute": MOVED,
    "games.Vacation.player": "the account keeps its own vacations and allowance",
    "identities.Identity.player": NOT_FOR_GUESTS,
    "moderation.AuditEntry.moderator": NOT_FOR_GUESTS,
    "moderation.AuditEntry.player": MOVED,
    "moderation.FormerTie.moderator": NOT_FOR_GUESTS,
    "moderation.FormerTie.player": MOVED,
    "moderation.MergedGuest.account": NOT_FOR_GUESTS,
    "moderation.MergedGuest.guest": "the merge itself writes it",
    "notifications.Inbox.player": "it is only a counter and a lock",
    "notifications.Notification.other_player": MOVED,
    "notifications.Notification.player": ERASED,
    "notifications.Preferences.player": ERASED,
    "notifications.Target.player": ERASED,
    "players.App.owner": NOT_FOR_GUESTS,
    "players.Grant.player": "it ends with the guest's tokens",
    "players.Block.blocked": MOVED,
    "players.Block.blocker": MOVED,
    "players.IdempotencyKey.player": ERASED,
    "players.MailedLink.player": ERASED,
    "players.Player_groups.player": NOT_FOR_GUESTS,
    "players.Player_user_permissions.player": NOT_FOR_GUESTS,
    "players.Token.player": ERASED,
    "programs.Terms.player": NOT_FOR_GUESTS,
    "ratings.Pair.first": NOT_FOR_GUESTS,
    "ratings.Pair.second": NOT_FOR_GUESTS,
    "ratings.Performance.player": MOVED,
    "ratings.Rating.player": NOT_FOR_GUESTS,
    "reports.Report.player": MOVED,
    "reports.Report.reporter": MOVED,
    "reports.Report.resolved_by": NOT_FOR_GUESTS,
    "tournaments.Entrant.player": MOVED,
    "tournaments.Par.asked_by": ASKED_AGAIN,
    "tournaments.Tournament.organiser": NOT_FOR_GUESTS,
}


@pytest.fixture
def ann(api):
    return sign_up(api)


@pytest.fixture
def guest(api):
    return api.guest("Ann's phone")


def merge(account, guest):
    return account.post("/me/merges", {"guest_token": guest.token})


def test_the_merge_accounts_for_every_model_that_refers_to_a_player(ann, guest):
    """A new reference needs a step of `on_merge` in config/wiring.py, and its row in `FATES`."""
    references = {
        f"{relation.related_model._meta.label}.{relation.field.name}": relation.related_model
        for relation in Player._meta.get_fields(include_hidden=True)
        if isinstance(relation, ForeignObjectRel)
    }
    assert references.keys() == FATES.keys()
    with CaptureQueriesContext(connection) as made:
        merge(ann, guest).ok()
    about_the_guest = " ".join(query["sql"] for query in made if guest.id in query["sql"])
    tables = {name: f'"{model._meta.db_table}"' for name, model in references.items()}
    handled = [name for name, fate in FATES.items() if fate in (MOVED, ERASED)]
    assert [name for name in handled if tables[name] not in about_the_guest] == []


def test_matches_statistics_and_chat_move_and_the_guest_ends(api, ann, guest):
    for client in (ann, guest):
        play_out(seat(api, [client], **ONE_HAND))
    live = seat(api, [guest, api.guest()])
    for author in (0, 1):
        say(live, author, "Hello")
    guest.put(f"{live.path}/messages/read", {"seq": 2}).ok()
    held = live.view()["you"]

    assert merge(ann, guest).ok()["id"] == ann.id

    guest.get("/me").refused(401, "not_authenticated")
    ann.get(f"/players/{guest.id}").refused(404, "not_found")
    assert (len(ann.get("/matches").ok()["results"]), profile(ann)["statistics"]["matches"]) == (
        3,
        2,
    )
    assert ann.get("/me/summary").ok().items() >= {"your_turn": 1, "unread_messages": 0}.items()
    live.people[0] = ann
    assert live.view()["you"] == held
    live.answer(0)
    assert (chat(live, 1)[0]["text"], chat(live, 1)[0]["player"]["id"]) == ("Hello", ann.id)
    merge(ann, guest).invalid("guest_token")


def test_an_invitation_moves_too(api, ann, guest):
    seats = [{"kind": "me"}, {"kind": "invited", "player": guest.id}, EASY_BOT]
    match = api.guest().post("/matches", {"seats": seats}).ok(201)
    merge(ann, guest).ok()
    assert ann.post(f"/matches/{match['id']}/join").ok()["status"] == "active"


def test_a_shared_match_must_be_over_and_the_guests_seat_in_it_becomes_nameless(api, ann, guest):
    shared, own = seat(api, [ann, guest], **ONE_HAND), seat(api, [guest])
    merge(ann, guest).refused(409, "shared_match")
    assert own.view()["you"]
    ann.get(own.path).refused(404, "not_found")

    play_out(shared)
    merge(ann, guest).ok()
    names = [held["player"]["display_name"] for held in shared.view()["seats"][:2]]
    assert (names, profile(ann)["statistics"]["matches"]) == (["ann", "Deleted player"], 1)


def test_a_guest_who_has_left_a_shared_match_can_be_merged(api, ann, guest):
    shared = seat(api, [ann, guest])
    shared.post(1, "leave").ok()
    merge(ann, guest).ok()
    assert shared.view()["you"]["seat"] == 0


def test_blocks_move_both_ways(api, ann, guest):
    blocked, both, blocker = (api.guest() for _ in range(3))
    for one, other in [
        (guest, blocked),
        (guest, both),
        (ann, both),
        (blocker, guest),
        (guest, ann),
    ]:
        one.put(f"/me/blocks/{other.id}").ok(204)
    merge(ann, guest).ok()

    def blocks(client):
        return {block["player"]["id"] for block in client.get("/me/blocks").ok()["results"]}

    assert (blocks(ann), blocks(blocker)) == ({blocked.id, both.id}, {ann.id})


def test_sanctions_and_reports_follow_and_can_be_lifted(api, ann, guest):
    panel, bob, table = Panel(api, "maud"), api.guest(), seat(api, [ann])
    for one, other in [(bob, guest), (guest, bob), (ann, guest)]:
        one.post("/reports", {"player": other.id, "reason": "abuse"}).ok(201)
    with committing():
        player_actions.mute(ActionContext(panel.player, "Long."), ann.id, timedelta(days=7))
        player_actions.mute(ActionContext(panel.player, "Short."), guest.id, timedelta(hours=1))
        player_actions.warn(ActionContext(panel.player, "Be civil."), guest.id)
        player_actions.suspend(ActionContext(panel.player, "Cheating."), guest.id, None)

    merge(ann, guest).ok()

    assert ann.get("/matches").refused(403, "suspended")["reason"] == "Cheating."
    assert "Be civil." in panel.read(player_page(ann.id))
    reports = set(Report.objects.values_list("reporter", "player"))
    assert reports == {(bob.id, ann.id), (ann.id, bob.id), (ann.id, guest.id)}
    panel.act(player_page(ann.id), "unsuspend")
    assert table.view()["seats"][0]["away"] == "removed"
    assert ann.patch("/me", {"display_name": "A"}).refused(403, "muted")["reason"] == "Long."


def test_it_takes_a_persons_account_a_guest_and_a_full_token_on_both_sides(api, ann, guest):
    merge(narrowed(ann, "account"), guest).refused(403, "insufficient_scope")
    merge(ann, narrowed(guest, "read", "play")).refused(403, "insufficient_scope")
    merge(api.guest(), guest).refused(403, "account_required")
    merge(sign_up(api, "robot", automated=True), guest).refused(409, "automated_account")
    for account in (ann, sign_up(api, "bob")):
        merge(ann, account).refused(409, "already_registered")
    guest.get("/me").ok()


def test_of_two_accounts_that_merge_one_guest_at_once_one_gets_it(service):
    guest = service.api.guest()
    accounts = [sign_up(service.api, f"merger-{name}") for name in "ab"]
    seat(service.api, [guest])
    answers = at_once(*(partial(merge, account, guest) for account in accounts))
    matches = [len(account.get("/matches").ok()["results"]) for account in accounts]
    assert sorted(zip(matches, (answer.status for answer in answers), strict=True)) == [
        (0, 400),
        (1, 200),
    ]
