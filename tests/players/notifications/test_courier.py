import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from players import networks
from players.models import Player
from players.notifications import pruning
from players.notifications.backlog import Backlog, backlog
from players.notifications.delivery import attempts, courier
from players.notifications.delivery.lanes import Lane
from players.notifications.inbox import Notice, notify
from players.notifications.models import Delivery, Inbox, Notification, Pace, Preferences, Target
from tests.kit.deliveries import after, deliver, store, tell
from tests.kit.receivers import Reply
from tests.kit.worker import committing, run_task, run_tasks, take_messages


def cost_of_notifying(player_id):
    with committing(), CaptureQueriesContext(connection) as queries:
        notify([Notice(player_id, "invited")])
    return len(queries), take_messages("deliveries")


def test_notifying_takes_two_queries_and_a_task_only_if_there_is_a_target(api, ann, hook):
    assert cost_of_notifying(api.guest().id) == (2, [])
    assert cost_of_notifying(ann.id) == (2, [("deliveries.send", [ann.id])])
    ann.delete(f"/me/webhooks/{hook['id']}").ok(204)
    assert cost_of_notifying(ann.id) == (2, [])


def test_a_device_that_went_with_its_token_costs_one_last_task(ann, browser):
    ann.delete("/me/tokens/current").ok(204)
    tell(ann)
    assert cost_of_notifying(ann.id) == (2, [])


def test_a_lost_message_shows_as_backlog_until_the_sweep(clock, ann, hook, receiver):
    store(ann)
    take_messages()
    clock.jump(minutes=2)
    assert backlog() == Backlog(overdue=1, oldest_seconds=120, failed=0)
    deliver()
    assert (len(receiver.requests), backlog()) == (1, Backlog(0, 0, 0))


def test_a_retry_is_overdue_only_once_it_is_late(clock, ann, hook, receiver):
    receiver.reply = Reply(503, headers={"Retry-After": 600})
    tell(ann)
    clock.jump(minutes=9)
    assert backlog().overdue == 0
    clock.jump(minutes=9)
    assert backlog().overdue == 1


def test_a_repeated_message_sends_nothing_twice(ann, hook, receiver):
    tell(ann)
    run_task("deliveries.send", ann.id)
    deliver()
    assert len(receiver.requests) == 1


def test_the_lease_of_a_worker_that_died_runs_out(clock, ann, hook, receiver):
    Inbox.objects.update(sending_until=timezone.now() + courier.LEASE)
    tell(ann)
    assert receiver.requests == []
    after(clock, seconds=60)
    assert len(receiver.requests) == 1


def test_players_take_turns(api, ann, hook, receiver):
    bob = api.guest()
    bob.post("/me/webhooks", {"url": receiver.url}).ok(201)
    with committing():
        notify([Notice(ann.id, "invited")] * 5)
    tell(bob)
    assert [request.json["player"] for request in receiver.requests].index(bob.id) == 1


def test_a_network_has_half_of_a_lane_and_those_held_back_are_woken(api):
    clients = [api.guest() for _ in range(4)] + [api.at("198.51.100.7").guest()]
    lane, players = Lane(places=4), [Player.objects.get(pk=client.id) for client in clients]
    assert [lane.enter(player) for player in players] == [True, True, False, False, True]
    for leaving, woken in ((0, 2), (1, 3)):
        with committing():
            lane.leave(players[leaving])
        assert take_messages("deliveries") == [("deliveries.send", [players[woken].pk])]


def test_players_who_have_been_away_are_not_one_network(api, clock):
    for _ in range(5):
        api.guest()
    clock.jump(days=2)
    networks.forget_some(5)
    lane = Lane(places=4)
    assert [lane.enter(player) for player in Player.objects.all()] == [True] * 4 + [False]


def test_a_slow_target_waits_for_its_lane_and_others_pass_it(ann, hook, receiver, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(attempts, "SLOW_SECONDS", -1)
        tell(ann)
    ann.post("/me/webhooks", {"url": f"{receiver.url}/new"}).ok(201)
    with monkeypatch.context() as patch:
        patch.setattr(courier._LANES[Pace.SLOW], "enter", lambda player: False)
        tell(ann)
    assert [request.path for request in receiver.requests] == ["/hook", "/new"]
    deliver()
    assert len(receiver.at("/hook")) == 2


def test_a_target_that_breaks_its_sender_holds_up_no_other(ann, hook, browser, caplog):
    Target.objects.filter(pk=hook["id"]).update(keys={})
    tell(ann)
    assert (len(browser.pushes()), "KeyError" in caplog.text) == (1, True)


def test_old_deliveries_and_then_notifications_are_pruned(clock, ann, hook, monkeypatch):
    monkeypatch.setattr(pruning, "BATCH", 2)
    for _ in range(5):
        tell(ann)
    for days, kept in [(8, [1, 2, 3, 4, 5, 6]), (23, [6, 7])]:
        clock.jump(days=days)
        tell(ann)
        run_task("upkeep.prune_notifications")
        run_tasks("upkeep")
        assert [item["seq"] for item in ann.notifications()] == kept
        assert Delivery.objects.count() == 1


@pytest.mark.usefixtures("browser")
def test_the_export_has_no_secret_and_erasing_leaves_nothing(ann, hook, receiver):
    ann.patch("/me", {"notifications": {"muted": ["message"]}}).ok()
    tell(ann)
    export = ann.get("/me/export").ok()
    assert [len(export[name]) for name in ("notifications", "webhooks", "devices")] == [1, 1, 1]
    assert hook["secret"] not in str(export)

    ann.delete("/me").ok(204)
    assert not any(
        rows.exists() for rows in (Target.objects, Delivery.objects, Preferences.objects)
    )
    assert not Notification.objects.exists()
    assert cost_of_notifying(ann.id) == (2, [])
