"""The CPU of a move with twelve hands open against one, and with one against release 1.1.0."""

import random
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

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
from tests.kit.tables import seat

RELEASE = "990c7c8"  # 1.1.0
MATCHES, HANDS, MOVES_A_ROUND = 6, 12, 28
ONE_AT_A_TIME = {"max_hands": HANDS, "target": 1000, "pass_cycle": ["left"]}


def script(service, house_rules):
    """Requests that play whole matches. Seats take turns at random, so all hands stay open."""
    rules, people = resolve_rules(overrides=house_rules), [service.api.guest() for _ in range(4)]
    requests, rng = [], random.Random(1)
    for salt in range(MATCHES):
        deals = [shuffled_deal(rules, b"", str(salt), number + 1) for number in range(HANDS)]
        table = seat(service.api, people, rules=house_rules, deals=[deal.hands for deal in deals])
        state = State.new(rules)
        while state.result is None:
            if state.needs_deal:
                state, _ = advance(state, deals[state.next_deal - 1])
                continue
            number = rng.choice(state.waiting_for)
            prompt = view(state, number).you.prompt
            choice = random_choice(prompt, rng)
            move = choice.to_json() | {"turn": prompt.turn}
            requests.append(("POST", f"{table.path}/moves", f"Bearer {table[number].token}", move))
            state, _ = advance(state, Act(number, choice))
    return requests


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
            for meter, requests in turns:
                some = requests[start : start + MOVES_A_ROUND]
                await (meter.run(some) if start else meter.warm(some))
    before, one, twelve = (meter.cpu_ms for meter in meters)
    moves = len(meters[0].times)
    rig.report(f"CPU of a move in 1.1.0 ({moves} moves)", before, " ms")
    rig.report("with one hand at a time, against 1.1.0", one / before, "x", at_most=1)
    rig.report(f"with {HANDS} hands open, against one", twelve / one, "x", at_most=1.3)
