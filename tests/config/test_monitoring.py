"""Request ids, logs and metrics."""

import json
import logging
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import requests
from prometheus_client.parser import text_string_to_metric_families

from config.server.monitoring.logs import JSONFormatter, TextFormatter
from tests.kit.processes import is_alive, wait_until
from tests.kit.service import running_service
from tests.kit.tables import seat
from tests.kit.worker import run_tasks

TOKEN = "a-token-for-metrics"
AS_PROMETHEUS = {"Authorization": f"Bearer {TOKEN}"}
MOVES = "/api/v1/matches/<key:match_id>/moves"


def readings(text):
    """Each sample's value, by its name and then its labels' values in alphabetical order."""
    return Counter(
        {
            (sample.name, *(value for _, value in sorted(sample.labels.items()))): sample.value
            for family in text_string_to_metric_families(text)
            for sample in family.samples
        }
    )


def logged(service, request_id):
    lines = service.web.log.read_text().splitlines()
    return [json.loads(line) for line in lines if f'"request_id":"{request_id}"' in line]


@pytest.fixture
def scrape(client, settings, db):
    settings.METRICS_TOKEN = TOKEN
    return lambda: readings(client.get("/metrics", headers=AS_PROMETHEUS).content.decode())


def test_metrics_need_their_own_token(api, client, settings):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = TOKEN
    for wrong in ("", "Bearer ", f"Bearer {api.guest().token}", f"Basic {TOKEN}", "Bearer é"):
        assert client.get("/metrics", headers={"Authorization": wrong}).status_code == 401
    assert client.get("/metrics", headers=AS_PROMETHEUS).status_code == 200


def test_overdue_bots_and_their_moves_are_counted(api, clock, scrape):
    seat(api)
    clock.jump(seconds=10)
    stalled = scrape()
    assert stalled["blacklady_overdue", "bots"] == 1
    assert stalled["blacklady_overdue_seconds", "bots"] == 10

    run_tasks("bots")
    after = scrape()
    assert after["blacklady_overdue", "bots"] == after["blacklady_overdue_seconds", "bots"] == 0
    assert after["blacklady_moves_total",] == stalled["blacklady_moves_total",] + 3


def test_a_stopped_sweep_shows(api, clock, scrape):
    seat(api, people=4, turn_seconds=60)
    clock.jump(seconds=100)
    found = scrape()
    assert (found["blacklady_overdue", "clocks"], found["blacklady_sweep_age_seconds",]) == (1, 100)


def test_each_answer_has_an_id_that_finds_its_log_line(service):
    table = seat(service.api, people=4, preset="no_pass", hands="2C | 3C | AC | 4C")
    request_id = table.move(0, type="play", card="2C").headers["X-Request-ID"]
    (line,) = wait_until(lambda: logged(service, request_id), "the log line")
    expected = {"route": MOVES, "status": 200, "player": table[0].id, "match": table.id}
    assert expected.items() <= line.items()


@pytest.mark.parametrize(
    ("sent", "kept"), [("from-proxy.1", True), ('a" b', False), ("x" * 65, False)]
)
def test_a_plain_request_id_is_kept(service, sent, kept):
    answer = service.api.get("/nowhere", headers={"X-Request-ID": sent})
    assert (answer.headers["X-Request-ID"] == sent) is kept


def test_no_token_or_code_reaches_the_log(service):
    ann, bob = service.api.guest(), service.api.guest()
    seats = [{"kind": "me"}, *[{"kind": "open"}] * 3]
    code = ann.post("/matches", {"seats": seats}).ok(201)["invite_code"]
    bob.post(f"/invites/{code}/accept").ok()
    bob.get(f"/matches/{bob.token}").refused(404, "not_found")
    for path in (f"/join/{code}", f"/typo/{code}", f"/reset-password?code={code}"):
        last = requests.get(service.url + path, timeout=60)
    wait_until(lambda: logged(service, last.headers["X-Request-ID"]), "the last log line")
    assert not [secret for secret in (code, ann.token, bob.token) if secret in service.logs()]


@pytest.mark.parametrize("formatter", [JSONFormatter(), TextFormatter()])
@pytest.mark.parametrize(
    "text",
    [
        "token bl_{}xxxxxxxxxxxxxxxxxxxx",
        "whsec_{}+xxxxxxxxxxxxxxxxxxxx=",
        "Authorization: Bearer {}",
        "GET /api/v1/invites/{}/accept",
        "https://hearts.example/reset-password?code=a:{} \ud800",
        "Key (invite_code)=({}) already exists.",
        "redis://:{}@cache:6379/0",
        "the key is {}-key-of-the-site",
    ],
)
def test_a_secret_that_an_exception_quotes_is_hidden(settings, formatter, text):
    settings.SECRETS = ["SESAME-key-of-the-site"]
    error = ValueError(text.format("SESAME"))
    record = logging.makeLogRecord(
        {"name": "test", "msg": "%s", "args": (error,), "exc_info": (ValueError, error, None)}
    )
    line = formatter.format(record)
    assert "SESAME" not in line
    assert line.count("[hidden]") == 2


def test_a_failed_request_is_logged_by_its_route(client, monkeypatch, caplog, db):
    monkeypatch.setattr("games.lobby.views.InviteView.get", lambda *_, **__: 1 / 0)
    client.raise_request_exception = False
    assert client.get("/api/v1/invites/ABC DEF").status_code == 500
    line = json.loads(JSONFormatter().format(caplog.records[-1]))
    assert line["message"] == "Internal Server Error: /api/v1/invites/<key:code>"
    assert "ZeroDivisionError" in line["exception"]


@pytest.mark.production
def test_several_web_processes_count_as_one_and_stop_with_their_parent(tmp_path):
    with running_service(tmp_path, workers=2, BLACKLADY_METRICS_TOKEN=TOKEN) as service:

        def scrape():
            answer = requests.get(f"{service.url}/metrics", headers=AS_PROMETHEUS, timeout=60)
            return readings(answer.text)

        wait_until(lambda: service.logs().count("startup complete") == 2, "both processes")
        table = seat(service.api, people=4, preset="no_pass", hands="2C | 3C | AC | 4C")
        with ThreadPoolExecutor(20) as pool:
            for _ in range(20):
                pool.submit(table[1].get, f"{table.path}/events", after=5, wait=55)
            wait_until(lambda: scrape()["blacklady_waiters",] == 20, "every waiter")
            table.play("2C 3C")
        wait_until(lambda: scrape()["blacklady_waiters",] == 0, "no waiter")
        found, events = scrape(), MOVES.replace("moves", "events")
        assert found["blacklady_requests_total", "GET", events, "200"] == 20
        assert found["blacklady_request_seconds_count", "GET", events] == 0
        assert found["blacklady_request_seconds_count", "POST", MOVES] == 2

        children = psutil.Process(service.web.child.pid).children()
        service.web.kill()
        wait_until(lambda: not any(map(is_alive, children)), "the orphans to stop")
        service.web.start()
