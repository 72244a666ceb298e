"""The CPU of a move with twelve hands open against one, and with one against release 1.1.0."""

import random
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import requests

from games.engine.commands import Act
from games.engine.dealing import shuffled_deal
from games.engine.play import advance
from games.engine.presets import resolve_rules
from games.engine.state import State
from games.engine.view import view
from tests.benchmarks.client import Connection
from tests.benchmarks.rig import Meter
from tests.kit.positions import random_choice
from tests.kit.service import CHECKOUT

RELEASE = "990c7c8"  # 1.1.0
MATCHES, HANDS, MOVES_A_ROUND = 6, 12, 28
ONE_AT_A_TIME = {"max_hands": HANDS, "target": 1000, "pass_cycle": ["left"]}


def post(service, path, authorization=None, body=None):
    """Not by the tests' client, which would hold the release's answers to today's document."""
    url, headers = f"{service.url}/api/v1{path}", {"Authorization": authorization}
    answer = requests.post(url, json=body, headers=headers, timeout=60)
    answer.raise_for_status()
    return answer.json()


def open_table(service, people, house_rules, deals):
    """The match's path."""
    seats = [{"kind": "me"}, *[{"kind": "open"}] * 3]
    body = {"seats": seats, "rules": house_rules, "deals": [deal.hands for deal in deals]}
    match = post(service, "/matches", people[0], body)
    for person in people[1:]:
        post(service, f"/invites/{match['invite_code']}/accept", person)
    return f"/matches/{match['id']}"


def script(service, house_rules):
    """Requests that play whole matches. Seats take turns at random, so all hands stay open."""
    people = [f"Bearer {post(service, '/guests')['token']}" for _ in range(4)]
    rules, moves, rng = resolve_rules(overrides=house_rules), [], random.Random(1)
    for salt in range(MATCHES):
        deals = [shuffled_deal(rules, b"", str(salt), number + 1) for number in range(HANDS)]
        path = open_table(service, people, house_rules, deals)
        state = State.new(rules)
        while state.result is None:
            if state.needs_deal:
                state, _ = advance(state, deals[state.next_deal - 1])
                continue
            number = rng.choice(state.waiting_for)
            prompt = view(state, number).you.prompt
            choice = random_choice(prompt, rng)
            move = choice.to_json() | {"turn": prompt.turn}
            moves.append(("POST", f"{path}/moves", people[number], move))
            state, _ = advance(state, Act(number, choice))
    return moves


@contextmanager
def released_service(rig):
    """The release's own code, from this repository's history, on this machine's libraries."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=CHECKOUT)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        with rig.service(blacklady=(sys.executable, str(Path(folder, "manage.py")))) as service:
            yield service


async def measure(rig):
    with rig.service() as current, released_service(rig) as released:
        sides = [
            (released, ONE_AT_A_TIME),
            (current, ONE_AT_A_TIME),
            (current, ONE_AT_A_TIME | {"hands_at_once": HANDS}),
        ]
        scripts = [script(*side) for side in sides]
        meters = [Meter(await Connection.to(each.url), *each.processes) for each, _ in sides]
        turns = list(zip(meters, scripts, strict=True))
        for start in range(0, len(scripts[0]), MOVES_A_ROUND):
            turns.reverse()  # No side is always the one to follow another.
            for meter, moves in turns:
                some = moves[start : start + MOVES_A_ROUND]
                await (meter.run(some) if start else meter.warm(some))
    before, one, twelve = (meter.cpu_ms for meter in meters)
    rig.report(f"CPU of a move in 1.1.0 ({len(meters[0].times)} moves)", before, " ms")
    rig.report("with one hand at a time, against 1.1.0", one / before, "x", at_most=1)
    rig.report(f"with {HANDS} hands open, against one", twelve / one, "x", at_most=1.3)
