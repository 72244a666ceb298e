"""A push waits a moment, and goes only if it is still news."""

import pytest

from games.chat.models import Message
from games.chat.services import remove_message
from games.matches.models import Match
from tests.kit.chat import say
from tests.kit.deliveries import after, deliver, tell
from tests.kit.panel import Panel, player_page
from tests.kit.tables import seat
from tests.kit.tournaments import organise
from tests.kit.worker import run_tasks

DAY = 86_400


@pytest.fixture
def at_once():
    """Here the waits are the real ones."""


@pytest.fixture
def bob(api):
    return api.guest("Bob")


@pytest.fixture
def pushes(clock, browser):
    """Lets time pass, and gives the types that were pushed since it was last called."""
    seen = []

    def since(seconds=20):
        after(clock, seconds=seconds)
        new = browser.pushes()[len(seen) :]
        seen.extend(new)
        return [push["type"] for push in new]

    return since


def invite(host, *guests):
    invited = [{"kind": "invited", "player": guest.id} for guest in guests]
    seats = [{"kind": "me"}, *invited, *[{"kind": "open"}] * (3 - len(guests))]
    return f"/matches/{host.post('/matches', {'seats': seats}).ok(201)['id']}"


def read_inbox(client):
    client.put("/me/notifications/read", {"seq": client.notifications()[-1]["seq"]}).ok()


def test_only_the_turn_that_is_left_waiting_is_pushed(pushes, api, ann, hook, receiver):
    table = seat(api, [ann], turn_seconds=DAY)
    for turns in range(1, 6):
        assert pushes(seconds=0) == []
        assert [each.json["type"] for each in receiver.at("/hook")].count("your_turn") == turns
        assert pushes(seconds=19) == []
        table.answer(0)
        run_tasks("bots")
    assert (pushes(seconds=19), pushes(seconds=1), pushes()) == ([], ["your_turn"], [])


def test_a_fast_clock_waits_a_quarter_of_the_turn(pushes, api, ann):
    seat(api, [ann], turn_seconds=8)
    assert (pushes(seconds=1), pushes(seconds=1)) == ([], ["your_turn"])


def test_saving_a_setting_does_not_cut_the_wait_short(pushes, api, ann):
    seat(api, [ann])
    deliver()
    ann.patch("/me", {"time_zone": "Asia/Tokyo"}).ok()
    assert (pushes(seconds=19), pushes(seconds=1)) == ([], ["your_turn"])


def test_a_turn_that_was_read_and_left_still_has_its_reminder(pushes, clock, api, ann):
    seat(api, [ann], turn_seconds=400)
    read_inbox(ann)
    assert pushes() == []
    clock.advance(seconds=281)
    read_inbox(ann)
    assert pushes(seconds=0) == ["reminder"]


def test_what_is_read_in_the_inbox_is_not_pushed(pushes, ann, bob):
    invite(bob, ann)
    tell(ann, "moderation", action="warned")
    assert pushes(seconds=4) == []
    read_inbox(ann)
    bob.put(f"/me/friends/{ann.id}").ok(204)
    assert pushes(seconds=5) == ["friend_request"]


INVITATION_ENDINGS = {
    "accepted": lambda ann, bob, path: ann.post(f"{path}/join"),
    "declined": lambda ann, bob, path: ann.post(f"{path}/leave"),
    "cancelled": lambda ann, bob, path: bob.post(f"{path}/cancel"),
    "freed": lambda ann, bob, path: bob.delete(f"{path}/seats/1"),
    "filled": lambda ann, bob, path: bob.post(f"{path}/start"),
    "blocking": lambda ann, bob, path: ann.put(f"/me/blocks/{bob.id}"),
    "blocked": lambda ann, bob, path: bob.put(f"/me/blocks/{ann.id}"),
}


@pytest.mark.parametrize("ending", INVITATION_ENDINGS)
def test_an_invitation_that_is_over_is_not_pushed(pushes, api, ann, bob, ending):
    path = invite(bob, ann)
    invite(api.guest(), ann)
    deliver()
    INVITATION_ENDINGS[ending](ann, bob, path).ok(204 if "block" in ending else 200)
    assert pushes() == ["invited"]


def test_an_invitation_that_arrived_is_replaced_by_its_withdrawal(pushes, ann, bob, browser):
    path = invite(bob, ann)
    assert pushes() == ["invited"]
    bob.delete(f"{path}/seats/1").ok()
    assert pushes() == ["match_stopped"]
    assert len({push["tag"] for push in browser.pushes()}) == 1


def test_the_loss_of_a_seat_that_was_taken_is_pushed(pushes, ann, bob):
    path = invite(bob, ann)
    ann.post(f"{path}/join").ok()
    bob.delete(f"{path}/seats/1").ok()
    assert pushes() == ["match_stopped"]


@pytest.mark.parametrize(("withdrawn", "expected"), [(False, ["rematch_offered"]), (True, [])])
def test_a_rematch(pushes, api, ann, bob, withdrawn, expected):
    table = seat(api, [bob, ann])
    for number in (0, 1):
        table.post(number, "leave").ok()
    rematch = table.post(0, "rematch").ok()
    if withdrawn:
        bob.post(f"/matches/{rematch['id']}/cancel").ok()
    assert pushes() == expected


@pytest.mark.parametrize(("refilled", "expected"), [([2], ["match_stopped"]), ([1, 2], [])])
def test_a_host_hears_of_a_decline_while_its_seat_is_open(pushes, api, ann, refilled, expected):
    guests = api.guest(), api.guest()
    path = invite(ann, *guests)
    for guest in guests:
        guest.post(f"{path}/leave").ok()
    for number in refilled:
        ann.put(f"{path}/seats/{number}", {"kind": "bot"}).ok()
    assert pushes() == expected


FRIEND_ENDINGS = {
    "withdrawn": lambda ann, bob: bob.delete(f"/me/friends/{ann.id}"),
    "declined": lambda ann, bob: ann.delete(f"/me/friends/{bob.id}"),
    "accepted": lambda ann, bob: ann.put(f"/me/friends/{bob.id}"),
    "blocked": lambda ann, bob: ann.put(f"/me/blocks/{bob.id}"),
    "deleted": lambda ann, bob: bob.delete("/me"),
}


@pytest.mark.parametrize("ending", FRIEND_ENDINGS)
def test_a_friend_request_that_is_over_is_not_pushed(pushes, api, ann, bob, browser, ending):
    for asker in (api.guest(), bob):
        asker.put(f"/me/friends/{ann.id}").ok(204)
    FRIEND_ENDINGS[ending](ann, bob).ok(204)
    assert (pushes(), browser.pushes()[0]["seq"]) == (["friend_request"], 1)


@pytest.mark.parametrize(("ended", "expected"), [(False, ["friend_accepted"]), (True, [])])
def test_a_new_friendship(pushes, ann, bob, ended, expected):
    ann.put(f"/me/friends/{bob.id}").ok(204)
    bob.put(f"/me/friends/{ann.id}").ok(204)
    if ended:
        bob.delete(f"/me/friends/{ann.id}").ok(204)
    assert pushes() == expected


MESSAGE_ENDINGS = {
    "read": lambda table: table[0].put(f"{table.path}/messages/read", {"seq": 1}).ok(),
    "removed": lambda table: remove_message(Message.objects.get()),
    "blocked": lambda table: table[0].put(f"/me/blocks/{table[1].id}").ok(204),
    "chat off": lambda table: table[0].patch("/me", {"chat": False}).ok(),
    "deleted": lambda table: table[1].delete("/me").ok(204),
}


@pytest.mark.parametrize("ending", MESSAGE_ENDINGS)
def test_a_message_that_is_read_or_hidden_is_not_pushed(pushes, api, ann, bob, ending):
    say(table := seat(api, [ann, bob]), 1, "Hello")
    MESSAGE_ENDINGS[ending](table)
    assert pushes() == ["your_turn", *(["player_away"] if ending == "deleted" else [])]


def test_a_message_that_is_hidden_does_not_replace_an_earlier_one(pushes, api, ann, bob, browser):
    table = seat(api, [ann, api.guest(), bob])
    say(table, 1, "Hello"), say(table, 2, "Hurry up")
    ann.put(f"/me/blocks/{bob.id}").ok(204)
    assert (pushes(seconds=5), browser.pushes()[0]["message"]) == (["message"], 1)


def test_a_match_that_was_left_is_not_pushed(pushes, api, ann, bob):
    seat(api, [ann, bob]).post(0, "leave").ok()
    assert pushes() == []


def test_a_stand_in_and_a_pause_that_are_over_are_not_pushed(pushes, clock, api, ann):
    ann.patch("/me", {"notifications": {"muted": ["your_turn", "reminder", "match_started"]}}).ok()
    tables = [seat(api, [ann], turn_seconds=60) for _ in range(2)]
    while tables[0].view()["status"] == "active":
        clock.advance(seconds=61)
    tables[0].post(0, "return").ok()
    assert (len(ann.notifications("stood_in")), pushes()) == (2, ["match_stopped"])


@pytest.mark.parametrize(
    ("action", "expected"), [(None, ["tournament_started"]), ("leave", []), ("play", ["your_turn"])]
)
def test_a_tournaments_start(pushes, api, ann, action, expected):
    event = organise(api, "duplicate", entrants=1)
    event.enter(ann)
    event.start()
    if action:
        event.post(ann, action).ok()
    assert pushes() == expected


@pytest.mark.parametrize(("stays", "titles"), [(True, ["A new season · Club night"]), (False, [])])
def test_a_new_season_is_pushed_by_name_to_whoever_stays(pushes, api, ann, browser, stays, titles):
    event = organise(api, "swiss")
    event.enter(ann)
    event.act("cancel")
    assert pushes() == ["tournament_cancelled"]
    season = event.next_season()
    if not stays:
        season.post(ann, "leave").ok()
    pushes()
    assert [push["title"] for push in browser.pushes()[1:]] == titles


def test_an_entry_that_was_lost_and_made_again_is_not_pushed(pushes, api, ann):
    event = organise(api, "swiss", entrants=0)
    event.enter(ann)
    ann.put(f"/me/blocks/{event.organiser.id}").ok(204)
    ann.delete(f"/me/blocks/{event.organiser.id}").ok(204)
    event.enter(ann)
    assert ann.notifications("tournament_removed")
    assert pushes() == []


@pytest.mark.parametrize("sanction", ["mute", "suspend"])
def test_a_sanction_that_was_lifted_is_not_pushed(pushes, api, ann, sanction):
    panel, page = Panel(api, "moderator"), player_page(ann.id)
    panel.act(page, sanction, term="1 day")
    assert pushes() == ["moderation"]
    panel.act(page, f"un{sanction}")
    panel.act(page, sanction, term="1 day")
    panel.act(page, f"un{sanction}")
    assert pushes() == ["moderation"] * 2  # Only the liftings.


def test_a_turn_in_a_damaged_match_holds_up_no_other_push(pushes, api, ann):
    Match.objects.filter(pk=seat(api, [ann]).id).update(snapshot={})
    tell(ann, "moderation", action="warned")
    assert pushes()[-1] == "moderation"


@pytest.mark.parametrize(("name", "title"), [("New", "Your turn · New"), ("", "Your turn")])
def test_a_notice_has_the_name_that_its_table_has_now(pushes, api, ann, browser, name, title):
    table = seat(api, [ann], name="Old")
    ann.patch(table.path, {"name": name}).ok()
    assert (pushes(), browser.pushes()[0]["title"]) == (["your_turn"], title)
    assert {item["match_name"] for item in ann.notifications()} == {name or None}


def test_an_invitation_shows_its_name_only_in_the_inbox(pushes, ann, bob, browser):
    bob.patch(path := invite(bob, ann), {"name": "Buy pills"}).ok()
    assert (pushes(), ann.notifications()[0]["match_name"]) == (["invited"], "Buy pills")
    bob.post(f"{path}/cancel").ok()
    assert pushes() == ["match_stopped"]
    assert "pills" not in str(browser.pushes())


@pytest.mark.parametrize("ending", ["left", "blocked"])
def test_a_name_is_not_shown_without_a_seat_or_past_a_block(api, ann, bob, ending):
    if ending == "left":
        bob.patch(path := invite(bob, ann), {"name": "Private"}).ok()
        ann.post(f"{path}/leave").ok()
    else:
        seat(api, [bob, ann], name="Rude")
        ann.put(f"/me/blocks/{bob.id}").ok(204)
    assert {item["match_name"] for item in ann.notifications()} == {None}


def test_a_nudge_does_not_say_that_time_is_running_out(pushes, clock, api, ann, bob, browser):
    table = seat(api, [ann, bob], turn_seconds=DAY)
    clock.advance(hours=1)
    table.post(1, "nudge").ok()
    assert (pushes(), browser.pushes()[0]["title"]) == (["reminder"], "Your table is waiting")


@pytest.mark.parametrize(("withdrawn", "expected"), [(False, ["stop_proposed"]), (True, [])])
def test_a_vote_to_stop_is_pushed_beside_the_turn(pushes, api, ann, bob, withdrawn, expected):
    table = seat(api, [ann, bob])
    bob.put(f"{table.path}/stop").ok()
    if withdrawn:
        bob.delete(f"{table.path}/stop").ok()
    assert pushes() == ["your_turn", *expected]


def test_a_leaver_is_pushed_beside_the_turn(pushes, api, ann, bob):
    seat(api, [ann, bob]).post(1, "leave").ok()
    assert pushes() == ["your_turn", "player_away"]
