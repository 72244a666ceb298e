"""A turn's notice goes soon after it is read."""

import pytest

from players.notifications import pruning
from tests.kit.deliveries import deliver
from tests.kit.receivers import Reply
from tests.kit.tables import one_set, seat
from tests.kit.worker import run_task, run_tasks


@pytest.fixture
def table(clock, api, ann):
    return seat(api, [ann, api.guest()], rules=one_set(4, pass_cycle=["left"]))


@pytest.fixture
def kept(clock, ann):
    """Lets time pass, prunes, and gives the turns that Ann's inbox still has."""

    def turns(kind="your_turn", **span):
        clock.jump(**span)
        run_task("upkeep.prune_turn_notices")
        run_tasks("upkeep")
        return [item["turn"] for item in ann.notifications(kind)]

    return turns


def test_answered_turns_go_and_the_open_one_stays(ann, table, kept, monkeypatch):
    monkeypatch.setattr(pruning, "BATCH", 2)
    for _ in range(3):
        table.answer(0)
    unread = ann.get("/me/summary").ok()["unread_notifications"]
    assert kept(minutes=59) == [1, 2, 3, 4]
    assert kept(minutes=2) == [4]
    assert kept(days=20) == [4]
    assert ann.get("/me/summary").ok()["unread_notifications"] == unread == 2
    assert [item["turn"] for item in table[1].notifications("your_turn")] == [1]


def test_a_cursor_crosses_the_gap_that_is_left(ann, table, kept):
    ann.put("/me/notifications/read", {"seq": 2}).ok()
    assert kept(hours=2) == []
    for after, seqs in [(0, [1]), (1, [])]:
        page = ann.get("/me/notifications", after=after).ok()
        assert [item["seq"] for item in page["notifications"]] == seqs
        assert (page["cursor"], page["has_more"], page["reset"]) == (2, False, False)
    table.answer(0)
    assert [item["seq"] for item in ann.notifications()] == [1, 3]


def test_a_notice_stays_until_its_webhook_has_it(table, hook, kept):
    table.answer(0)
    table.answer(0)
    assert kept(hours=2) == [2, 3]  # Nothing has been fanned out.
    deliver()
    assert kept(minutes=10) == [2, 3]
    assert kept(hours=1) == [3]


def test_a_notice_stays_while_its_delivery_is_retried(table, receiver, hook, kept):
    receiver.reply = Reply(500)
    table.answer(0)
    table.answer(0)
    deliver()
    assert kept(hours=2) == [2, 3]


def test_an_answered_nudge_still_holds_off_the_next(clock, table, kept):
    clock.jump(hours=2)
    table.post(1, "nudge").ok()
    table.answer(0)
    assert kept("reminder", hours=3) == [1]
    table.post(1, "nudge").refused(409, "nobody_to_nudge")
