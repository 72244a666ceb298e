"""A request is run again from the top at `enter`, so it must have committed nothing by then."""

from contextvars import copy_context

import pytest
from django.db import transaction
from django.urls import path
from rest_framework.response import Response

from config.core.slow_work import EnteredTooLate, RequestState, SlowWork, request_state
from config.core.transactions import on_its_own
from players.api.endpoints import ANY_TOKEN, PlayerView
from players.api.idempotency import KEY_LIFETIME
from players.models import Token

WORK = SlowWork("tests", each=1)


def write():
    Token.objects.update(name="Written")


STEPS = {
    "write": write,
    "commit": transaction.atomic(write),
    "interrupt": on_its_own()(write),
    "enter": WORK.enter,
}


class StepsView(PlayerView):
    scope = ANY_TOKEN

    def post(self, request, steps):
        for step in steps.split("-"):
            STEPS[step]()
        return Response({})


urlpatterns = [path("api/v1/<steps>", StepsView.as_view())]


@pytest.fixture
def bearer(api, settings):
    token = api.guest().token
    settings.ROOT_URLCONF = __name__
    return {"Authorization": f"Bearer {token}"}


@pytest.mark.parametrize("steps", ["write-enter", "commit-enter"])
def test_a_commit_before_enter_is_a_programming_error(client, bearer, steps):
    with pytest.raises(EnteredTooLate, match="UPDATE"):
        client.post(f"/api/v1/{steps}", headers=bearer)


def test_writes_may_follow_the_first_enter(client, bearer):
    assert client.post("/api/v1/enter-commit-enter", headers=bearer).status_code == 200


def test_a_write_in_a_transaction_that_is_still_open_may_come_first(client, bearer):
    keyed = bearer | {"Idempotency-Key": "one"}
    assert client.post("/api/v1/commit-enter", headers=keyed).status_code == 200


def test_a_keyed_request_that_has_committed_is_a_programming_error_too(client, bearer):
    with pytest.raises(EnteredTooLate):
        client.post("/api/v1/interrupt-enter", headers=bearer | {"Idempotency-Key": "one"})


def test_noting_a_tokens_use_and_dropping_an_old_key_may_come_first(client, clock, bearer):
    keyed = bearer | {"Idempotency-Key": "one"}
    client.post("/api/v1/enter", headers=keyed)
    last_used_at = Token.objects.get().last_used_at
    clock.jump(seconds=KEY_LIFETIME.total_seconds() + 1)
    assert client.post("/api/v1/enter", headers=keyed).status_code == 200
    assert Token.objects.get().last_used_at > last_used_at


def test_a_server_watches_only_a_second_run(client, bearer):
    def run(state):
        request_state.set(state)
        return client.post("/api/v1/write-enter", headers=bearer)

    assert copy_context().run(run, RequestState()).status_code == 202
    with pytest.raises(EnteredTooLate):
        copy_context().run(run, RequestState(is_second_run=True))
