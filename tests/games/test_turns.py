"""The sweep and tournaments' due work take turns between networks and players."""

from functools import partial
from unittest.mock import Mock

from config.core.turns import FairQueue, Job, Owner
from games.matches.clocks import sweep
from games.tournaments import progress
from tests.kit.tables import seat
from tests.kit.tournaments import account, advance, organise
from tests.kit.worker import run_tasks, take_messages


def test_the_sweep_shares_each_batch_and_reaches_every_match(api, clock, monkeypatch):
    monkeypatch.setattr(sweep, "BATCH", 3)
    greedy, tables = api.guest(), []
    for player in (*[greedy] * 4, api.guest(), api.at("198.51.100.7").guest()):
        tables.append(seat(api, [player], turn_seconds=100).id)
        clock.jump(seconds=1)
    run_tasks("bots")
    clock.jump(seconds=100)
    clock.pretend_no_outage()
    clock.sweep()
    timed_out = [tables.index(match_id) for _, (match_id,) in take_messages("bots.urgent")]
    assert timed_out == [0, 4, 5, 1, 2, 3]


def test_organisers_take_turns(api, monkeypatch):
    greedy, other = account(api), account(api)
    events = [organise(api, "swiss", 4, owner, rounds=1) for owner in (greedy, greedy, other)]
    monkeypatch.setattr(progress, "SLICE_SECONDS", -1)  # A slice is one step.
    for event in events:
        event.post(event.organiser, "start").ok()
    served, real = [], progress.advance
    monkeypatch.setattr(progress, "advance", lambda pk: served.append(pk) or real(pk))
    advance()
    first, second, others = (event.id for event in events)
    assert served[:4] == [first, others, second, others]
    assert [len(event.tables()) for event in events] == [1, 1, 1]


def test_a_long_backlog_is_not_read_again_for_each_turn():
    backlog, looks = dict.fromkeys(map(str, range(1000)), True), []

    def find_jobs():
        looks.append(len(backlog))
        return [Job(Owner(who, who), partial(backlog.pop, who)) for who in backlog]

    queue = FairQueue(Mock(), find_jobs)
    while backlog:
        queue.take_turn()
    assert sum(looks) < 50 * 1000  # It would be 500 rows for each turn.
