"""Long polls and streams, against the running service."""

import signal
import time
from collections import defaultdict
from itertools import islice
from pathlib import Path

import pytest
import requests
from django.contrib.staticfiles import finders

from config.core.feeds import open_waits
from config.core.problems import RateLimited
from config.server.bridge import CHUNK_BYTES
from tests.kit.processes import wait_until
from tests.kit.service import running_service
from tests.kit.streams import frames, open_stream, still_parked
from tests.kit.tables import seat

HANDS = "2C | 3C | AC | 4C"


@pytest.fixture
def table(service):
    return seat(service.api, people=4, preset="no_pass", hands=HANDS)


def poll(table, number, **query):
    return table[number].get(f"{table.path}/events", **({"after": table.view()["seq"]} | query))


def test_a_wait_ends_with_the_next_event(table, background):
    waiting = background(poll, table, 3, after=table.view()["seq"], wait=50)
    still_parked(waiting)
    table.play("2C")
    assert [event["card"] for event in waiting.result(timeout=30).ok()["events"]] == ["2C"]


def test_each_poll_of_a_series_is_gzipped_if_it_asks(table):
    path, seq, pages = f"{table.path}/events", table.view()["seq"], []
    for accepted in ("gzip", "identity", "gzip"):
        answer = table[3].get(path, {"Accept-Encoding": accepted}, after=seq, wait=0.05)
        assert answer.headers.get("Content-Encoding", "identity") == accepted
        pages.append(answer.ok())
    assert "Accept-Encoding" in answer.headers["Vary"]
    assert pages[0] == pages[1] == pages[2]


def test_a_wait_that_runs_out_ends_with_what_there_is(table):
    seq = table.view()["seq"]
    page = poll(table, 3, wait=0.2).ok()
    assert (page["events"], page["cursor"], page["match"]["seq"]) == ([], seq, seq)
    assert len(poll(table, 3, after=0, wait=0.2, until="turn").ok()["events"]) == seq


def test_until_turn_spans_the_moves_of_others(table, background):
    waiting = background(poll, table, 3, after=table.view()["seq"], wait=50, until="turn")
    table.play("2C 3C")
    still_parked(waiting)
    table.play("AC")
    page = waiting.result(timeout=30).ok()
    assert (len(page["events"]), page["match"]["you"]["prompt"]["turn"]) == (3, 1)


def test_until_turn_ends_when_the_match_stops(service, background):
    host = service.api.guest()
    match = host.post("/matches", {"seats": [{"kind": "me"}, *[{"kind": "open"}] * 3]}).ok(201)
    waiting = background(host.get, f"/matches/{match['id']}/events", wait=50, until="turn")
    still_parked(waiting)
    host.post(f"/matches/{match['id']}/cancel").ok()
    assert waiting.result(timeout=30).ok()["match"]["status"] == "cancelled"


def test_the_inbox_is_a_feed_too(table, background):
    after = table[1].get("/me").ok()["notification_seq"]
    waiting = background(table[1].get, "/me/notifications", after=after, wait=50)
    table.play("2C")
    assert [item["type"] for item in waiting.result(timeout=30).ok()["notifications"]] == [
        "your_turn"
    ]


def test_many_more_waits_than_threads_hold_nobody_up(table, background):
    waiting = [background(poll, table, 3, after=5, wait=50) for _ in range(40)]
    still_parked(waiting[-1])
    table.play("2C")
    assert {future.result(timeout=60).ok()["cursor"] for future in waiting} == {6}


def test_a_stream_resumes_with_no_gap_or_repeat(service, table):
    with open_stream(
        service, table[1], f"{table.path}/events?after=1", **{"Last-Event-ID": "3"}
    ) as stream:
        assert stream.headers["Content-Type"].startswith("text/event-stream")
        received = frames(stream)
        assert [frame.get("id") for frame in islice(received, 3)] == ["4", "5", None]
        table.play("2C")
        event, view = islice(received, 2)
    assert (event["id"], event["data"]["card"]) == ("6", "2C")
    assert (view["event"], view["data"]["you"]["prompt"]["type"]) == ("match", "play")


def test_revoking_a_token_ends_its_stream(service, table):
    with open_stream(service, table[1], f"{table.path}/events?after=5") as stream:
        table[1].delete("/me/tokens/current").ok(204)
        assert [frame["event"] for frame in frames(stream)] == ["match"]


def test_a_refused_stream_is_a_problem_document(service, table):
    refused = open_stream(service, service.api.guest(), f"{table.path}/events")
    assert (refused.status_code, refused.json()["code"]) == (404, "not_found")


def test_a_chunked_body_is_read_and_limited(service):
    url = f"{service.url}/api/v1/guests"
    named = requests.post(url, data=iter([b'{"display_name"', b': "Ann"}']), timeout=60)
    assert named.json()["player"]["display_name"] == "Ann"
    assert requests.post(url, data=iter([b" " * 70_000]), timeout=60).status_code == 413


def test_across_processes_and_through_sigterm(tmp_path, settings, background):
    workers = 1 if settings.EMBEDDED else 2
    with running_service(tmp_path, workers=workers, BLACKLADY_RATE_LIMITS="on") as service:
        table = seat(service.api, people=4, preset="no_pass", hands=HANDS)
        path = f"{table.path}/events?after=5"
        streams = [
            open_stream(service, table[3], path) for _ in range(settings.OPEN_WAITS_PER_PLAYER)
        ]
        poll(table, 3, wait=50).refused(429, "rate_limited")
        streams.pop().close()
        wait_until(lambda: poll(table, 3, wait=0.01).status == 200, "the closed stream's place")

        table.play("2C 3C AC 4C")
        for stream in streams:
            ids = (frame["id"] for frame in frames(stream) if "id" in frame)
            assert list(islice(ids, 5)) == ["6", "7", "8", "9", "10"]

        waiting = background(poll, table, 0, after=10, wait=55)
        with pytest.raises(TimeoutError):
            waiting.result(timeout=2)
        service.web.child.send_signal(signal.SIGTERM)
        assert waiting.result(timeout=30).ok()["events"] == []
        service.web.child.wait(timeout=30)
        assert "Traceback" not in service.logs()


@pytest.mark.production
def test_a_wait_expires_unless_its_process_still_has_it_open(time_machine, settings, monkeypatch):
    settings.RATE_LIMITS_ON, settings.OPEN_WAITS_PER_PLAYER = True, 3
    open_waits.add("ann")
    monkeypatch.setattr(open_waits, "_in_process", defaultdict(set))  # That process is killed.
    open_waits.add("ann")
    open_waits.remove(open_waits.add("ann"))
    for _ in range(2):
        time_machine.move_to(time.time() + open_waits.EXPIRY_SECONDS - 10)
        open_waits.refresh()
    open_waits.add("ann")
    open_waits.add("ann")
    with pytest.raises(RateLimited):
        open_waits.add("ann")


def test_a_compressed_file_can_be_revalidated_and_a_304_has_no_length(service, table):
    script = f"{service.url}/static/admin/js/core.js"
    match = f"{service.url}/api/v1{table.path}"
    for url, headers in ((script, {}), (match, {"Authorization": f"Bearer {table[0].token}"})):
        first = requests.get(url, headers=headers, timeout=60)
        assert first.headers["Content-Encoding"] == "gzip"
        again = requests.get(url, headers=headers | {"If-None-Match": first.headers["ETag"]})
        assert (again.status_code, again.headers.get("Content-Length")) == (304, None)


def test_a_long_streamed_answer_arrives_whole(service):
    path = "drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"
    stored = Path(finders.find(path)).read_bytes()
    assert len(stored) > 2 * CHUNK_BYTES
    assert requests.get(f"{service.url}/static/{path}", timeout=60).content == stored
