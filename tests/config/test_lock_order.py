"""The watcher that every test runs under, and what it guards: `Idempotency-Key` above all."""

import pytest
from django.db import OperationalError, transaction

from config.core.errors import Errors
from config.core.problems import Conflict
from games.lobby.models import Pool
from games.matches.changes import changing, lock_table
from games.matches.models import Match
from players.availability.locks import lock_players
from players.models import IdempotencyKey, Player
from players.notifications.inbox import Notice, notify
from tests.kit import lock_order
from tests.kit.programs import program
from tests.kit.tables import seat

KEY, PEOPLE_ONLY = {"Idempotency-Key": "k"}, {"programs": False}


@pytest.fixture
def searcher(api):
    """Waits at a table with a program, which a search for people leaves in a transaction apart."""
    ann = api.guest()
    assert ann.post("/quick-match").ok()["id"] == program(api).post("/quick-match").ok()["id"]
    return ann


def matches_of(client):
    return [match["id"] for match in client.get("/matches").ok()["results"]]


@pytest.mark.production
@pytest.mark.parametrize(
    ("steps", "is_in_order"),
    [
        ("ann bob pool older newer ann's bob's ann older", True),
        ("refused older", True),
        ("bob ann", False),
        ("older ann", False),
        ("older rename", False),
        ("older pool", False),
        ("newer older", False),
        ("ann's older", False),
        ("bob's ann's", False),
    ],
)
def test_the_watcher_sees_locks_that_are_out_of_order(api, steps, is_in_order):
    ann, bob = sorted(api.guest().id for _ in range(2))
    older, newer = seat(api).id, seat(api).id
    Pool.objects.create(key="pool")

    def lock(match_id):
        with lock_table(match_id):
            pass

    def refused():
        with pytest.raises(Conflict), lock_table(newer):
            raise Errors.match_full()  # This gives the lock up.

    take = {
        "ann": lambda: lock_players([ann]),
        "bob": lambda: lock_players([bob]),
        "rename": lambda: Player.objects.filter(pk=ann).update(display_name="Ann"),
        "pool": lambda: Pool.objects.select_for_update().get(key="pool"),
        "older": lambda: lock(older),
        "newer": lambda: lock(newer),
        "refused": refused,
        "ann's": lambda: notify([Notice(ann, "moderation")]),
        "bob's": lambda: notify([Notice(bob, "moderation")]),
    }
    transaction.atomic(lambda: [take[step]() for step in steps.split()])()
    found, lock_order.faults[:] = list(lock_order.faults), []
    assert len(found) == (0 if is_in_order else 1)


def test_a_search_of_two_transactions_acts_once(api, searcher):
    first = searcher.post("/quick-match", PEOPLE_ONLY, KEY).ok()
    assert matches_of(searcher) == [first["id"]]
    searcher.post("/quick-match").ok()
    program(api).post(f"/matches/{first['id']}/join").ok()
    assert searcher.post("/quick-match", PEOPLE_ONLY, KEY).ok() == first
    assert matches_of(searcher) == [first["id"]]


@pytest.mark.parametrize(("path", "body"), [("/quick-match", PEOPLE_ONLY), ("/matches", {})])
def test_a_change_is_not_kept_without_its_answer(searcher, monkeypatch, path, body):
    def fail(*_):
        raise OperationalError

    before = Match.objects.count()
    with monkeypatch.context() as patched:
        patched.setattr("players.api.idempotency.JSONRenderer.render", fail)
        searcher.post(path, body, KEY).refused(503, "unavailable")
    assert (Match.objects.count(), IdempotencyKey.objects.count()) == (before, 0)
    assert searcher.post(path, body, KEY).json == searcher.post(path, body, KEY).json
    assert Match.objects.count() == before + 1


def test_a_repeat_that_comes_between_two_transactions_answers_for_both(searcher, monkeypatch):
    answers = []

    def overtaken(match_id, **options):
        monkeypatch.undo()
        answers.append(searcher.post("/quick-match", PEOPLE_ONLY, KEY).ok())
        searcher.post(f"/matches/{answers[0]['id']}/leave").ok()
        return changing(match_id, **options)

    monkeypatch.setattr("games.matches.changes.changing", overtaken)
    assert [searcher.post("/quick-match", PEOPLE_ONLY, KEY).ok()] == answers
    assert Match.objects.count() == 2
