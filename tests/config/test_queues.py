"""Which messages a real worker takes, and in what order."""

import json
import re
import sys
from base64 import b64encode
from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone
from redis import Redis

from tests.kit.processes import Process, wait_until
from tests.kit.service import CHECKOUT, Service

# Runs a command, and reports each message that its worker takes and each task that succeeds.
WATCHING = """
import os, runpy, sys
from celery import signals

@signals.task_received.connect
def took(request, **_):
    os.write(1, f"took {request.name} {' '.join(request.args)}\\n".encode())

@signals.task_success.connect
def ran(sender, **_):
    os.write(1, f"ran {sender.name}\\n".encode())
"""
# Before the worker starts, ten ordinary messages, ten urgent ones and an expert's are waiting.
WITH_A_BACKLOG = """
@signals.worker_init.connect
def fill(sender, **_):
    from games.matches.hooks import MOVE_AT_DEADLINE, PLAY_BOTS, PLAY_EXPERTS

    if "bots" in sender.app.amqp.queues.consume_from:
        for _ in range(10):
            PLAY_BOTS.enqueue()
        for _ in range(10):
            MOVE_AT_DEADLINE.enqueue("a-match")
        PLAY_EXPERTS.enqueue()
"""
RUN = "runpy.run_module(sys.argv.pop(1), run_name='__main__')"

TASKS_OF_1_1_0 = {
    "analysis.compute_due": [],
    "analysis.play_par": [],
    "bots.move": ["a-match"],
    "deliveries.send": ["a-player"],
    "deliveries.send_mailed_links": [],
    "upkeep.advance_tournaments": [],
    "upkeep.catch_up": [],
    "upkeep.count_matches": [],
    "upkeep.open_daily_deal": [],
    "upkeep.prune_apps": [],
    "upkeep.prune_notifications": [],
    "upkeep.prune_players": [],
    "upkeep.prune_replies": [],
    "upkeep.sweep_deliveries": [],
    "upkeep.sweep_matches": [],
}


def watch(service, script, command, start, count):
    """The rest of each line that begins with `start`, once the command has written `count`."""
    service.migrate()
    process = Process(
        [sys.executable, "-c", script + RUN, *command.split()],
        service.folder / "watched.log",
        env=service.environment,
        cwd=CHECKOUT,
    )

    def lines():
        assert process.running, process.log.read_text()
        return re.findall(rf"^{start} (.*)\n", process.log.read_text(), re.MULTILINE)

    try:
        process.start()
        wait_until(lambda: len(lines()) >= count, f"{count} tasks")
        return lines()
    finally:
        process.stop()


def assert_takes_from_both_queues_in_turn(service, command):
    taken = watch(service, WATCHING + WITH_A_BACKLOG, command, r"took(?= bots\.)", 21)
    taken.remove("bots.play_experts ")
    both = ["bots.move a-match", "bots.play "]
    assert taken in (both * 10, both[::-1] * 10)


@pytest.mark.production
@pytest.mark.parametrize(
    "command", ["manage worker --queues bots", "celery -A config worker -Q bots -c 2"]
)
def test_a_worker_for_bots_serves_the_urgent_queue_in_turn(tmp_path, backends, command):
    assert_takes_from_both_queues_in_turn(Service(tmp_path, backends), command)


@pytest.mark.embedded
def test_the_embedded_server_serves_the_urgent_queue_in_turn(tmp_path):
    service = Service(tmp_path)
    port = service.url.rpartition(":")[2]
    assert_takes_from_both_queues_in_turn(service, f"manage serve --port {port}")


def message_of_1_1_0(name, args):
    """Field for field as that release left it in Redis. Beat's messages expire."""
    task_id, expires = str(uuid4()), None if args else timezone.now() + timedelta(hours=1)
    body = [args, {}, {"callbacks": None, "errbacks": None, "chain": None, "chord": None}]
    return {
        "body": b64encode(json.dumps(body).encode()).decode(),
        "content-encoding": "utf-8",
        "content-type": "application/json",
        "headers": {
            "lang": "py",
            "task": name,
            "id": task_id,
            "shadow": None,
            "eta": None,
            "expires": expires and expires.isoformat(),
            "group": None,
            "group_index": None,
            "retries": 0,
            "timelimit": [300, None],
            "root_id": task_id,
            "parent_id": None,
            "argsrepr": repr(tuple(args)),
            "kwargsrepr": "{}",
            "origin": "gen1@host",
            "ignore_result": None,
            "replaced_task_nesting": 0,
            "stamped_headers": None,
            "stamps": {},
            "urgent": name == "bots.move",
        },
        "properties": {
            "correlation_id": task_id,
            "reply_to": str(uuid4()),
            "delivery_mode": 2,
            **({"expiration": "3600000"} if expires else {}),
            "delivery_info": {"exchange": "", "routing_key": name.partition(".")[0]},
            "priority": 0,
            "body_encoding": "base64",
            "delivery_tag": str(uuid4()),
        },
    }


@pytest.mark.production
def test_every_message_that_1_1_0_left_in_redis_runs(tmp_path, backends):
    with Redis.from_url(backends.redis.url) as redis:
        for name, args in TASKS_OF_1_1_0.items():
            queue = f"blacklady:{name.partition('.')[0]}"
            redis.lpush(queue, json.dumps(message_of_1_1_0(name, args)))
    ran = watch(Service(tmp_path, backends), WATCHING, "manage worker", "ran", len(TASKS_OF_1_1_0))
    assert sorted(ran) == sorted(TASKS_OF_1_1_0)
