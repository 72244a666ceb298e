"""`blacklady connect`, as its own process, against a running service."""

import os
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from blacklady_client import Client

from bots.online.playing import TRIES_AT_A_TURN, Session
from tests.kit.processes import Process, wait_until
from tests.kit.tables import EASY_BOT, first_legal, one_set, seat
from tests.kit.tournaments import SHORT

ROOT = Path(__file__).parents[3]
EXAMPLE = f"cmd:{sys.executable} {ROOT / 'examples/bot.py'}"
ONE_HAND = {"max_hands": 1}


@contextmanager
def connected(service, folder, program, *options):
    command = [sys.executable, ROOT / "manage.py", "connect", program, "--url", service.url]
    environment = os.environ | {"BLACKLADY_DATA_DIR": str(folder / "data")}
    process = Process([*command, *options], folder / "connect.log", env=environment)
    process.ready = lambda: process.has_said("Connected as")
    try:
        yield process.start()
    finally:
        process.stop()


def challenge(host, username, rules=ONE_HAND):
    seats = [{"kind": "me"}, {"kind": "invited", "player": username}, EASY_BOT, EASY_BOT]
    match = host.post("/matches", {"seats": seats, "rules": rules}).ok(201)
    return f"/matches/{match['id']}"


def step(host, path):
    """Make the host's move if one is due, and say whether the match is over."""
    match = host.get(path).ok()
    if prompt := match["you"]["prompt"]:
        host.post(f"{path}/moves", first_legal(prompt)).ok()
    return match["status"] == "finished"


def test_it_plays_several_challenges_at_once_and_goes_on_after_a_restart(service, tmp_path):
    ann, options = service.api.guest(), ("--username", "ducker", "--max-matches", "2")
    with connected(service, tmp_path, EXAMPLE, *options, "--bio", "Ducks.") as process:
        paths = [challenge(ann, "ducker", rules) for rules in (ONE_HAND, one_set(3, **SHORT))]
        wait_until(lambda: all(ann.get(p).ok()["status"] == "active" for p in paths), "joining")
        listed = {entry["username"]: entry for entry in ann.get("/programs").ok()["results"]}
        assert (listed["ducker"]["bio"], listed["ducker"]["online"]) == ("Ducks.", True)
        challenge(ann, "ducker")
        [declined] = wait_until(lambda: ann.notifications("match_stopped"), "the third's refusal")
        assert declined["decline_reason"] == "busy"
        process.stop()
        process.start()
        wait_until(lambda: all([step(ann, path) for path in paths]), "both matches to end")  # noqa: C419
    for path, cards in zip(paths, (13, 3 * 5), strict=True):
        events = ann.get(f"{path}/events").ok()["events"]
        plays = [event for event in events if event["type"] == "card_played" and event["seat"] == 1]
        assert [event["by"] for event in plays] == ["player"] * cards


def test_a_program_that_keeps_failing_ends_it_with_the_reason(service, tmp_path):
    broken = f"cmd:{sys.executable} -c \"input(); print('hello')\""
    ann = service.api.guest()
    with connected(service, tmp_path, broken, "--username", "babbler") as process:
        for _ in range(3):
            challenge(ann, "babbler")
        wait_until(lambda: not process.running, "it to give up")
    assert process.child.returncode == 1
    assert process.has_said("wrote 'hello', which is not a move")
    assert not process.has_said("Traceback")


def test_after_a_restore_it_tries_again_a_turn_that_it_had_given_up(service, tmp_path):
    works, said = tmp_path / "works", []
    (tmp_path / "bot.py").write_text(
        "import os, runpy\n"
        f"if os.path.exists({str(works)!r}):\n"
        f"    runpy.run_path({str(ROOT / 'examples/bot.py')!r}, run_name='__main__')\n"
    )
    table = seat(service.api, people=4)

    class Restored(Client):
        """Its cursor is past the end when the session first has nothing to do."""

        def get(self, path, **query):
            if query.get("wait"):
                if works.exists():
                    raise KeyboardInterrupt
                works.touch()
                query["after"] += 100
            return super().get(path, **query)

    client = Restored(service.url, table[1].token)
    with pytest.raises(KeyboardInterrupt):
        Session(client, f"cmd:{sys.executable} {tmp_path / 'bot.py'}", 60, 1, said.append).run()
    assert len(said) == TRIES_AT_A_TURN + 1
    assert "has gone back" in said[-1]
    assert table.view(1)["you"]["prompt"] is None
