"""One bot, offline and online. Its run in the arena is in `arena/test_arena.py`."""

import json
import shlex
import subprocess
import sys

import orjson
from django.core.management import call_command

from bots.arena.contest import Contest
from bots.arena.protocol import Turn, write_match
from games.matches.selectors import load_table
from tests.kit.docs import code_blocks
from tests.kit.service import CHECKOUT, clean_environment
from tests.kit.tables import EASY_BOT, one_set, seat
from tests.kit.tournaments import SHORT

ONE_HAND = {"rules": {"max_hands": 1}}


def run_bot(*arguments, **variables):
    command = [sys.executable, str(CHECKOUT / "examples" / "bot.py"), *arguments]
    environment = clean_environment() | variables
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)


def test_the_arena_shows_a_program_what_the_api_would(api):
    table = seat(api, hands="2C")
    online = table.play_until(lambda view: len(view["hand"]["tricks"]) == 2)
    loaded = load_table(table.id)
    contest = Contest(("a", "b"), "black_lady", loaded.rules, rounds=1)
    seqs = online["seq"], online["hand"]["start_seq"], online["you"]["read_seq"]
    turn = Turn(loaded.view(0), 0, table.id, *seqs)

    offline = orjson.loads(write_match(contest, turn))

    assert [set(shown) for shown in offline["seats"]] == [set(shown) for shown in online["seats"]]
    assert offline == online | {name: offline[name] for name in ("created_at", "seats")}


def test_the_manuals_function_plays_online_and_in_the_arena_and_its_loss_can_be_studied(
    service, tmp_path, monkeypatch, capsys
):
    bot, study = code_blocks("bots.md", "python")
    assert '"type":' not in bot
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.py").write_text(bot)
    command = [sys.executable, "bot.py"]

    assert b"'winners'" in subprocess.check_output([*command, service.url], timeout=120)

    player = f"cmd:{shlex.join(command)}"
    call_command("arena", player, "easy", "--deals", "2", "--records", "games.jsonl")
    call_command("verify", "games.jsonl")
    exec(study, {})
    printed = capsys.readouterr().out
    assert "games.jsonl: 12 records hold" in printed
    assert "but hard {'type': 'play'" in printed


def test_it_plays_a_match_online_as_a_guest(service):
    table = ONE_HAND | {"seats": [{"kind": "me"}, *[EASY_BOT] * 3]}

    done = run_bot("--server", service.url, "--table", json.dumps(table))

    assert (done.returncode, "finished" in done.stdout) == (0, True), done.stderr


def test_it_plays_a_set_online(service):
    table = {"rules": one_set(2, **SHORT), "seats": [{"kind": "me"}, *[EASY_BOT] * 3]}

    done = run_bot("--server", service.url, "--table", json.dumps(table))

    assert (done.returncode, "finished" in done.stdout) == (0, True), done.stderr


def test_it_joins_by_invitation_with_its_own_token(service):
    host, bot = service.api.guest(), service.api.guest()
    seats = [{"kind": "me"}, {"kind": "open"}, {"kind": "open"}, EASY_BOT]
    match = host.post("/matches", ONE_HAND | {"seats": seats}).ok(201)
    path, code = f"/matches/{match['id']}", match["invite_code"]
    bot.post(f"/invites/{code}/accept").ok()
    host.post(f"{path}/start", {"level": "easy"}).ok()
    host.post(f"{path}/leave").ok()

    done = run_bot("--server", service.url, "--invite", code, BLACKLADY_TOKEN=bot.token)

    assert f"Match {match['id']} finished" in done.stdout, done.stderr


def test_a_refusal_is_shown_and_not_retried(service):
    done = run_bot("--server", service.url, "--table", '{"preset": "bridge"}')

    assert done.returncode == 1
    assert "preset: Must be one of" in done.stderr
