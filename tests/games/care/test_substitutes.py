import pytest

from games.lobby import substitutes
from games.matches.receivers import is_relevant
from players.notifications.delivery.wording import wording_of
from players.notifications.models import Notification
from players.notifications.selectors import items_of
from tests.kit.accounts import sign_up
from tests.kit.chat import chat, say
from tests.kit.panel import match_page, player_page
from tests.kit.rated import play_out, profile
from tests.kit.tables import seat
from tests.kit.tournaments import check_log, rush
from tests.kit.worker import run_tasks


@pytest.fixture
def eve(api):
    return api.guest("Eve")


def invite(table, number, player, host=0):
    return table[host].put(f"{table.path}/seats/{number}", {"kind": "invited", "player": player.id})


def replace(table, number, player):
    """Returns the client of whoever left."""
    table.post(number, "leave").ok()
    invite(table, number, player).ok()
    player.post(f"{table.path}/join").ok()
    leaver, table.people[number] = table[number], player
    return leaver


def invited(table, number):
    shown = table.view()["seats"][number]["substitute"]
    return shown and shown["id"]


def would_push(client, kind):
    return is_relevant(Notification.objects.filter(player=client.id, type=kind).latest("seq"))


def merge(account, guest):
    return account.post("/me/merges", {"guest_token": guest.token})


def test_the_others_hear_of_a_leaver_and_a_host_who_leaves_is_succeeded(table, eve):
    assert table.post(0, "leave").ok()["host_seat"] == 1
    heard = [one.notifications("player_away") for one in table.people]
    assert [[(item["seat"], item["away"]) for item in each] for each in heard] == [
        [],
        *[[(0, "left")]] * 3,
    ]
    invite(table, 0, eve).refused(403, "not_host")
    invite(table, 0, eve, host=1).ok()


def test_it_is_an_invitation_while_the_bot_plays_on(table, eve):
    table.post(1, "leave").ok()
    for _ in range(2):
        assert invite(table, 1, eve).ok()["seats"][1]["substitute"]["id"] == eve.id
    assert len(eve.notifications("invited")) == 1
    assert would_push(eve, "invited")
    summary = eve.get("/me/summary").ok()
    assert (summary["invitations"], summary["your_turn"]) == (1, 0)
    for query in ({}, {"needs_me": "true"}, {"order": "deadline"}, {"your_turn": "false"}):
        (listed,) = eve.get("/matches", **query).ok()["results"]
        assert (listed["id"], listed["you"]) == (table.id, None)
    eve.get(f"{table.path}/messages").refused(403, "not_seated")
    run_tasks("bots")
    assert table.events(0, "card_played")[0]["by"] == "bot"

    for _ in range(2):
        sat = eve.post(f"{table.path}/join").ok()
    taken = sat["seats"][1]
    assert (taken["player"]["id"], taken["away"], taken["substitute"]) == (eve.id, None, None)
    assert (sat["you"]["seat"], len(sat["you"]["cards"])) == (1, 12)
    assert not would_push(eve, "invited")
    assert eve.get("/me/summary").ok()["invitations"] == 0
    assert table[1].get("/matches").ok()["results"] == []
    check_log()


def test_it_can_be_declined_withdrawn_or_given_to_another(api, table, eve):
    table.post(1, "leave").ok()
    invite(table, 1, eve).ok()
    eve.post(f"{table.path}/leave", {"reason": "busy"}).ok()
    (told,) = table[0].notifications("match_stopped")
    assert (told["reason"], told["open_seat"], told["decline_reason"]) == ("declined", 1, "busy")
    assert would_push(table[0], "match_stopped")
    push = wording_of(items_of(table[0].id).get(type="match_stopped"))
    assert push.body == "Invite someone else, or let the bot play on."
    assert push.body_key == "push_substitute_declined_body"
    eve.get(table.path).refused(404, "not_found")

    fay = api.guest()
    for player in (eve, fay):
        invite(table, 1, player).ok()
    eve.post(f"{table.path}/join").refused(404, "not_found")
    assert [item["reason"] for item in eve.notifications("match_stopped")] == ["seat_freed"]
    table[0].delete(f"{table.path}/seats/1?player={eve.id}").ok()
    assert invited(table, 1) == fay.id
    for _ in range(2):
        table[0].delete(f"{table.path}/seats/1").ok()
    fay.post(f"{table.path}/join").refused(404, "not_found")
    reasons = [event["reason"] for event in table.events(0, "substitute_changed")]
    assert reasons == ["invited", "declined", *["invited", "withdrawn"] * 2]


@pytest.mark.parametrize("cause", ["block", "suspension", "deletion", "the end"])
def test_an_invitation_lapses(table, eve, panel, cause):
    table.post(1, "leave").ok()
    invite(table, 1, eve).ok()
    match cause:
        case "block":
            table[2].put(f"/me/blocks/{eve.id}").ok(204)
        case "suspension":
            panel.act(player_page(eve.id), "suspend", term="1 day")
        case "deletion":
            eve.delete("/me").ok(204)
        case "the end":
            panel.act(match_page(table.id), "cancel")
    assert invited(table, 1) is None


def test_it_is_vetted_like_any_invitation(api, table, eve, rate_limits):
    table.post(1, "leave").ok()
    shy, blocker = api.guest(), api.guest()
    shy.patch("/me", {"invitations_from": "nobody"}).ok()
    blocker.put(f"/me/blocks/{table[3].id}").ok(204)
    assert "does not take" in invite(table, 1, shy).invalid("player")
    assert "cannot be invited" in invite(table, 1, blocker).invalid("player")
    for _ in range(10):
        invite(table, 1, eve).ok()
        table[0].delete(f"{table.path}/seats/1").ok()
    invite(table, 1, eve).refused(429, "rate_limited")


def test_only_a_seat_left_for_good_at_a_private_table_takes_one(api, table, eve, monkeypatch):
    def why(at, number, player):
        return invite(at, number, player).refused(409, "no_substitute")["detail"]

    assert "not left for good" in why(table, 1, eve)
    public = seat(api, people=2, visibility="public")
    public.post(1, "leave").ok()
    assert "private" in why(public, 1, eve)
    replace(table, 1, eve)
    table.post(2, "leave").ok()
    monkeypatch.setattr(substitutes, "MOST_SUBSTITUTES", 1)
    assert "at most" in why(table, 2, api.guest())


def test_nobody_who_has_held_another_seat_may_sit(api, table, eve):
    bob = replace(table, 1, eve)
    for number in (2, 3):
        table.post(number, "leave").ok()
    for player in (bob, eve, table[0], table[3]):
        assert "held another seat" in invite(table, 2, player).invalid("player")
    fay = api.guest()
    invite(table, 3, fay).ok()
    assert "two seats" in invite(table, 2, fay).invalid("player")


@pytest.mark.parametrize("replaced", [False, True])
def test_nor_by_way_of_a_merged_guest(api, table, eve, replaced):
    account, guest = sign_up(api), table[1]
    replace(table, 1, eve) if replaced else table.post(1, "leave").ok()
    table.post(2, "leave").ok()
    invite(table, 2, account).ok()
    merge(account, guest).ok()
    assert invited(table, 2) is None
    assert "held another seat" in invite(table, 2, account).invalid("player")
    assert [match["id"] for match in account.get("/me/export").ok()["matches"]] == [table.id]


def test_nor_back_in_their_own_seat_once_they_have_merged_the_guest_from_another(table):
    account = sign_up(table[1])
    for number in (1, 2):
        table.post(number, "leave").ok()
    merge(account, table[2]).ok()
    assert "held another seat" in invite(table, 1, account).invalid("player")


@pytest.mark.parametrize("account_left", [False, True])
def test_a_merge_waits_if_it_would_join_a_substitute_to_another_seat(api, table, eve, account_left):
    fay = api.guest()
    bob = replace(table, 1, eve)
    replace(table, 2, fay)
    account, guest = (bob, fay) if account_left else (fay, bob)
    refusal = merge(sign_up(account), guest).refused(409, "shared_match")
    assert "different seats" in refusal["detail"]


def test_an_invited_guests_account_takes_the_seat(api, table, eve):
    table.post(1, "leave").ok()
    invite(table, 1, eve).ok()
    account = sign_up(api)
    merge(account, eve).ok()
    assert account.post(f"{table.path}/join").ok()["you"]["seat"] == 1


@pytest.mark.parametrize("action", ["join", "return"])
def test_whoever_left_can_be_invited_back_but_not_if_removed(table, panel, action):
    table.post(1, "leave").ok()
    invite(table, 1, table[1]).ok()
    assert table.post(1, action).ok()["you"]["prompt"]["legal"] == ["2C"]
    panel.act(match_page(table.id), "replace", player_id=table[1].id)
    assert "cannot be invited" in invite(table, 1, table[1]).invalid("player")


def test_a_substitute_inherits_nothing_private(api, clock, eve):
    table = seat(api, people=4, preset="no_pass", hands="3C | 2C | AC | 4C", turn_seconds=600)
    table[1].put(f"{table.path}/plan", {"play_forced": True, "duck_when_safe": True}).ok()
    table[1].put(f"{table.path}/stop").ok()
    table[1].put(f"{table.path}/events/read", {"seq": 3}).ok()
    assert table.events(1, "card_played")[0]["planned"]
    table.play("AC 4C 3C")
    table[1].put(f"{table.path}/plan", {"play_forced": False, "duck_when_safe": False}).ok()
    table.play_until(lambda view: view["hand"]["waiting_for"] == [1])
    clock.advance(seconds=601)
    table[1].put(f"{table.path}/plan", {"play_equal": True}).ok()
    bob = replace(table, 1, eve)

    assert eve.get(f"{table.path}/plan").ok() == table[0].get(f"{table.path}/plan").ok()
    assert not any("planned" in event for event in table.events(1))
    assert (table.view(1)["you"]["read_seq"], table.view(1)["stop_votes"]) == (0, [])
    table.play_until(lambda view: view["hand"]["waiting_for"] == [1])
    clock.advance(seconds=601)
    assert table.view()["seats"][1]["away"] is None  # It is her first timeout.
    assert bob.get(table.path).ok()["you"] is None


def test_statistics_and_the_export_give_each_their_own_hands(api, eve):
    table = seat(api, people=4, preset="no_pass", rules={"max_hands": 3})
    rush(table.id, hands=1)
    bob = replace(table, 1, eve)
    over = play_out(table)
    first, *rest = (row[1] for row in over["scores"])
    his, hers = (profile(one)["statistics"] for one in (bob, eve))
    assert (his["matches"], his["wins"], his["abandoned"], his["hands"]) == (1, 0, 1, 1)
    assert (hers["matches"], hers["abandoned"], hers["hands"]) == (1, 0, 2)
    assert (his["points_per_hand"], hers["points_per_hand"]) == (first, sum(rest) / 2)
    assert sum(profile(one)["statistics"]["queens_taken"] for one in (bob, *table.people)) == 3
    (exported,) = bob.get("/me/export").ok()["matches"]
    assert (exported["id"], exported["you"], exported["former_seat"]) == (table.id, None, 1)
    account = sign_up(eve)
    merge(account, bob).ok()
    assert profile(account)["statistics"] == hers


def test_the_chat_passes_to_the_substitute_and_the_leaver_can_still_report(table, eve):
    say(table, 1, "Must go")
    say(table, 2, "Good riddance")
    bob = replace(table, 1, eve)
    say(table, 2, "Welcome")
    assert [(item["seat"], item["text"]) for item in chat(table, 1)] == [
        (None, "Must go"),
        (2, "Good riddance"),
        (2, "Welcome"),
    ]
    bob.get(f"{table.path}/messages").refused(403, "not_seated")
    about = {"match": table.id, "reason": "abuse"}
    bob.post("/reports", about | {"player": table[2].id, "message": 2}).ok(201)
    bob.post("/reports", about | {"player": table[2].id, "message": 3}).refused(404, "not_found")
    table[0].post("/reports", about | {"player": bob.id}).ok(201)


def test_a_removal_holds_for_the_rematch_after_a_substitute_has_sat(api, eve, panel):
    table = seat(api, people=3, preset="no_pass", rules={"max_hands": 1})
    panel.act(match_page(table.id), "replace", player_id=table[1].id)
    invite(table, 1, eve).ok()
    eve.post(f"{table.path}/join").ok()
    play_out(table)
    again = f"/matches/{table.post(0, 'rematch').ok()['id']}"
    table[2].post(f"{again}/leave").ok()
    code = table[0].get(again).ok()["invite_code"]
    table[1].post(f"/invites/{code}/accept").refused(403, "removed_from_table")


def test_a_moderator_who_was_replaced_keeps_their_conflicts(api, eve, panel):
    table = seat(api, [api.guest(), panel.plays])
    replace(table, 1, eve)
    assert panel.attempt(match_page(table.id), "pause").status_code == 403
    assert panel.attempt(player_page(eve.id), "warn").status_code == 403

    other = seat(api, people=2)
    friend = replace(other, 1, api.guest())
    for one, another in ((panel.plays, friend), (friend, panel.plays)):
        one.put(f"/me/friends/{another.id}").ok(204)
    assert panel.attempt(match_page(other.id), "pause").status_code == 403
    assert panel.listed("games/match/", q=friend.id) == [other.id]


def test_the_panel_names_whoever_held_the_seat_at_the_time(table, eve, panel):
    table.play("2C")
    replace(table, 1, eve)
    rush(table.id, hands=1)
    page = panel.read(match_page(table.id), moves="")
    assert (page.count("Bob played"), page.count("Eve played")) == (1, 12)
    assert "Held before by Bob, who left" in page
    assert "Seat 1: a substitute was invited" in page
    steps = panel.get(f"games/match/{table.id}/hands/1/").context["replay"].steps
    names = [play.name for step in steps for play in step.plays]
    assert (names[0], names.count("Eve")) == ("Bob", 12)


def test_a_public_table_keeps_its_host_as_it_takes_no_substitute(api):
    assert seat(api, people=2, visibility="public").post(0, "leave").ok()["host_seat"] == 0


def test_the_inbox_names_the_table_but_the_push_does_not(table, eve):
    table[0].patch(table.path, {"name": "Sundays"}).ok()
    table.post(1, "leave").ok()
    invite(table, 1, eve).ok()
    assert [item["match_name"] for item in eve.notifications("invited")] == ["Sundays"]
    assert wording_of(items_of(eve.id).get()).match_name is None


@pytest.mark.parametrize("account_removed", [False, True])
def test_a_merge_does_not_undo_a_removal(table, eve, panel, account_removed):
    bob = table[1]
    panel.act(match_page(table.id), "replace", player_id=bob.id)
    invite(table, 1, eve).ok()
    eve.post(f"{table.path}/join").ok()
    account, guest = (sign_up(bob), eve) if account_removed else (sign_up(eve), bob)
    assert "removed" in merge(account, guest).refused(409, "shared_match")["detail"]
    panel.act(match_page(table.id), "cancel")
    merge(account, guest).ok()


def test_returns_count_towards_the_limit_and_leave_the_statistics_whole(api, eve, monkeypatch):
    monkeypatch.setattr(substitutes, "MOST_SUBSTITUTES", 3)
    table = seat(api, people=4, preset="no_pass", rules={"max_hands": 2})
    rush(table.id, hands=1)
    replace(table, 2, eve)
    for _ in range(2):
        replace(table, 1, table[1])
    table.post(3, "leave").ok()
    assert "at most" in invite(table, 3, table[3]).refused(409, "no_substitute")["detail"]
    rush(table.id, hands=2)
    his = profile(table[1])["statistics"]
    assert (his["matches"], his["abandoned"], his["hands"]) == (1, 0, 2)


def test_the_block_of_someone_who_has_left_keeps_no_substitute_out(table, eve):
    for number in (1, 2):
        table.post(number, "leave").ok()
    table[2].put(f"/me/blocks/{eve.id}").ok(204)
    invite(table, 1, eve).ok()
    assert "cannot be invited" in invite(table, 2, table[2]).invalid("player")
    eve.post(f"{table.path}/join").ok()
    assert "cannot be invited" in invite(table, 2, table[2]).invalid("player")
