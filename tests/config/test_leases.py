"""Each kind of lease has one holder at a time, and a late release harms nobody."""

from datetime import timedelta
from unittest.mock import Mock

import pytest
from redis import Redis, RedisError

from config.core import leases, redis
from players.notifications.models import Inbox


@pytest.fixture
def on_row(api):
    inbox = Inbox.objects.get_or_create(pk=api.guest().id)[0]
    row = Inbox.objects.filter(pk=inbox.pk)
    return lambda: leases.OnRow(row, "sending_until", timedelta(minutes=1))


@pytest.fixture
def named():
    return lambda: leases.named("something")


@pytest.mark.parametrize("kind", ["on_row", "named"])
def test_it_is_refused_to_others_until_its_block_ends_even_in_an_error(request, kind):
    lease, answers = request.getfixturevalue(kind), []

    def fail_while_holding_it():
        with lease() as is_ours:
            answers.append(is_ours)
            for _ in range(2):
                with lease() as is_theirs:
                    answers.append(is_theirs)
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        fail_while_holding_it()
    with lease() as is_free_again:
        assert [*answers, is_free_again] == [True, False, False, True]


def test_a_row_that_has_been_taken_over_stays_with_its_new_holder(clock, on_row):
    with on_row():
        clock.jump(minutes=1)
        assert on_row().take()
    assert not on_row().take()


@pytest.mark.production
def test_a_name_that_has_been_taken_over_stays_with_its_new_holder():
    key = redis.key("lease:slow")
    with leases.named("slow"):
        assert redis.client().pttl(key) > 0
        redis.client().delete(key)  # As when it runs out.
        assert leases.named("slow").take()
    assert not leases.named("slow").take()


def test_while_redis_is_away_everyone_is_granted_one(monkeypatch):
    monkeypatch.setattr(Redis, "execute_command", Mock(side_effect=RedisError))
    monkeypatch.setattr(redis, "client", Redis)
    monkeypatch.setattr(redis, "_resting_until", 0.0)
    with leases.InRedis("something") as first, leases.InRedis("something") as second:
        assert (first, second) == (True, True)
