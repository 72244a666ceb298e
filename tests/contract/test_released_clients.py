"""The programs of 1.1.0, byte for byte and on its own library, play a set that they never knew."""

import json
import subprocess
import sys
from functools import partial

import pytest

from tests.contract.release import RELEASES
from tests.kit.racing import at_once
from tests.kit.relay import relay
from tests.kit.tables import EASY_BOT
from tests.kit.tournaments import SHORT

pytestmark = pytest.mark.embedded

HANDS = 4
RULES = SHORT | {"hands_at_once": HANDS, "max_hands": HANDS}


def run(example, *arguments, **environment):
    """`-S` hides today's library, and `-B` leaves the release's folder as it is."""
    command = [sys.executable, "-ESB", RELEASES / "1.1.0/examples" / example, *arguments]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_the_example_player_plays_a_set(service):
    """It can only open the default table, so it is handed a set in place of that."""
    signed_in, refused = {}, []

    def deal_a_set(exchange):
        path = exchange.path.removeprefix("/api/v1")
        if path == "/guests":
            signed_in.update(json.loads(exchange.body))
        elif path == "/matches":
            table = {"rules": RULES, "seats": [{"kind": "me"}, *[EASY_BOT] * 3]}
            exchange.body = service.api.signed_in(signed_in["token"]).post(path, table).content
        if exchange.status >= 400:
            refused.append(exchange)

    with relay(service, deal_a_set) as url:
        *hands, last = run("play.py", url).splitlines()
    assert [line.partition(":")[0] for line in hands] == [f"Hand {n + 1}" for n in range(HANDS)]
    assert last.startswith("The match is finished")
    assert not refused


def test_four_example_bots_play_a_set_and_one_has_standing_orders(service):
    host = service.api.guest()
    seats = [{"kind": "me"}, *[{"kind": "open"}] * 3]
    match = host.post("/matches", {"rules": RULES | {"moon": "choose"}, "seats": seats}).ok(201)
    path = f"/matches/{match['id']}"
    host.put(f"{path}/plan", {"play_forced": True, "play_equal": True}).ok()
    bot = partial(run, "bot.py", "--server", service.url, "--invite", match["invite_code"])
    reports = at_once(partial(bot, BLACKLADY_TOKEN=host.token), bot, bot, bot)
    ended = host.get(path).ok()
    totals = [seat["total"] for seat in ended["seats"]]
    assert len(ended["scores"]) == HANDS
    assert sorted(reports) == [
        f"Match {match['id']} finished. Totals {totals}, seat {seat}.\n" for seat in range(4)
    ]
