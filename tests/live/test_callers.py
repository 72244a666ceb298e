"""Who counts as one caller, when the web threads are shared out."""

import asyncio
import threading

import pytest

from config.core.api.bearer import bearer_token
from config.server import callers
from config.server.callers import Callers
from tests.kit.processes import wait_until
from tests.kit.tables import seat

GAPS = [" ", "  ", "\t", " \t ", " " * 40]


def spellings(token):
    return [f"{scheme}{gap}{token}" for scheme in ("Bearer", "bEARER") for gap in GAPS] + [
        f"Bearer {token},Bearer {token}"  # which is also how a repeated header is read
    ]


def one_token(api):
    return [{"Authorization": header} for header in spellings(api.guest().token)]


def one_players_tokens(api):
    ann = api.guest()
    tokens = [ann.post("/me/tokens").ok(201)["token"] for _ in range(10)]
    return [{"Authorization": f"Bearer {token}"} for token in tokens]


def invented_tokens(api):
    return [{"Authorization": f"Bearer bl_{number}"} for number in range(10)] + [{}]


def revoked_tokens(api):
    guests = [api.guest() for _ in range(10)]
    for guest in guests:
        guest.delete("/me/tokens/current").ok(204)
        guest.get("/me").refused(401, "not_authenticated")
    return [{"Authorization": f"Bearer {guest.token}"} for guest in guests]


def one_network(api):
    return [
        {"X-Forwarded-For": f"2001:db8::{number}", "Authorization": f"Bearer bl_{number}"}
        for number in range(10)
    ]


@pytest.mark.parametrize(
    "disguises", [one_token, one_players_tokens, invented_tokens, revoked_tokens, one_network]
)
def test_one_caller_has_half_of_the_threads(instrumented, background, settings, disguises):
    api, journal = instrumented.api, instrumented.service.folder / "journal"
    sent, bystander, half = disguises(api), api.guest(), settings.WEB_THREADS // 2
    with instrumented.recording(), instrumented.gate_closed():
        stuck = [background(api.get, "/me", headers | {"X-Test": "gated"}) for headers in sent]
        wait_until(lambda: journal.read_text().count("view") >= half, "them to start")
        bystander.get("/matches").ok()  # A new token, from the same address.
        assert journal.read_text().count("view /api/v1/me\n") == half
    statuses = {future.result(timeout=60).status for future in stuck}
    assert statuses == ({200} if disguises in (one_token, one_players_tokens) else {401})


def test_a_poll_is_renewed_however_its_token_is_spelt(instrumented):
    table = seat(instrumented.api, people=4)
    path = f"{table.path}/events?after={table.view()['seq']}&wait=0.01"
    table[0].get(path).ok()
    with instrumented.recording() as journal:
        for header in spellings(table[0].token):
            table[0].get(path, {"Authorization": header}).ok()
    assert not [entry for entry in journal if entry.startswith("view")]


@pytest.mark.parametrize("header", ["Bearer a,Bearer b", "Bearer a,", "Bearer a b", "Basic a", "a"])
def test_a_header_that_is_not_one_token_has_none(header):
    assert bearer_token(header) is None


def test_a_request_does_not_wait_long_to_be_identified(monkeypatch, background):
    monkeypatch.setattr(callers, "LOOK_UP_SECONDS", 0.01)
    database_is_back = threading.Event()
    scope = {"headers": [(b"authorization", b"Bearer a")], "client": ("192.0.2.1", 1)}
    stalled = Callers(lambda token: database_is_back.wait(60) and None)
    assert background(asyncio.run, stalled.of(scope)).result(timeout=30) == "192.0.2.1"
    database_is_back.set()
