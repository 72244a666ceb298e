"""`blacklady arena`. No test here may touch the database."""

import io
import json
import os
import shlex
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager
from math import hypot
from statistics import mean, stdev

import psutil
import pytest
from django.core.management import CommandError, call_command, load_command_class

from bots.arena.arguments import read_contest
from bots.arena.contest import A, B, seatings
from bots.pool import POOL
from games.engine.presets import resolve_rules
from games.records.files import verify_file
from tests.kit.service import BLACKLADY, CHECKOUT, clean_environment

EXAMPLE = CHECKOUT / "examples" / "bot.py"


def output(*arguments):
    out = io.StringIO()
    call_command("arena", *map(str, arguments), stdout=out)
    return out.getvalue()


def arena(*arguments):
    return json.loads(output(*arguments, "--json"))


def program(source):
    """A `cmd:` player that runs `source`, with the example bot's `choose` at hand."""
    setup = (
        f"import json, os, runpy, sys, time; choose = runpy.run_path({str(EXAMPLE)!r})['choose']"
    )
    return "cmd:" + shlex.join([sys.executable, "-u", "-c", f"{setup}\n{source}"])


def honest_program(also="pass"):
    return program(
        "for count, line in enumerate(sys.stdin):\n"
        "    match = json.loads(line); move = choose(match)\n"
        f"    {also}\n"
        "    print(json.dumps(move))"
    )


def shown_to_a_program(folder, *arguments):
    log = folder / "views.jsonl"
    arena(honest_program(f"open({str(log)!r}, 'a').write(line)"), "easy", *arguments)
    return [json.loads(line) for line in log.read_text().splitlines()]


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ({}, 6),
        ({"players": 3}, 6),
        ({"players": 5}, 10),
        ({"players": 6}, 2),
        ({"teams": True}, 2),
        ({"teams": True, "players": 6}, 6),
    ],
)
def test_each_player_gets_each_seat_equally_often(rules, expected):
    rules = resolve_rules(overrides=rules)
    found = seatings(rules)

    assert len(set(found)) == len(found) == expected
    for seat in range(rules.players):
        assert Counter(seating[seat] for seating in found) == {A: expected / 2, B: expected / 2}
        assert all(len({seating[mate] for mate in rules.team_of(seat)}) == 1 for seating in found)


@pytest.mark.parametrize(
    ("player", "preset", "players"),
    [
        ("medium", "black_lady", 4),
        ("easy", "omnibus", 5),
        ("easy", "partnership", 6),
        ("random", "cancellation", 7),
    ],
)
def test_a_player_against_itself_scores_exactly_nothing(player, preset, players):
    rules = json.dumps({"players": players})
    figures = arena(player, player, "--deals", 2, "--preset", preset, "--rules", rules)

    assert (figures["advantage"], figures["standard_error"]) == (0, 0)


def test_the_advantage_is_the_first_players():
    figures = arena("easy", "random", "--deals", 8)
    a, b = figures["a"], figures["b"]

    assert figures["advantage"] == pytest.approx(b["points_per_hand"] - a["points_per_hand"])
    assert figures["advantage"] > 2 * figures["standard_error"] > 0
    assert arena("random", "easy", "--deals", 8)["advantage"] == -figures["advantage"]
    assert (figures["deals"], figures["hands"], figures["complete"]) == (8, 48, True)
    points = (a["points_per_hand"] + b["points_per_hand"]) * 2 * 48
    assert points == pytest.approx(26 * 48 + 52 * (a["moons"] + b["moons"]))
    assert 0 <= a["cpu_ms_mean"] <= a["cpu_ms_max"]


def test_medium_is_ahead_of_easy():
    figures = arena("medium", "easy", "--deals", 20)

    assert figures["advantage"] > 2 * figures["standard_error"]


def test_the_standard_error_is_over_deals():
    runs = [arena("easy", "random", "--deals", deals) for deals in (1, 2, 3)]
    sums = [0, *(run["advantage"] * run["deals"] for run in runs)]
    by_deal = [sums[deal + 1] - sums[deal] for deal in range(3)]

    assert runs[0]["standard_error"] is None
    assert runs[2]["advantage"] == pytest.approx(mean(by_deal))
    assert runs[2]["standard_error"] == pytest.approx(stdev(by_deal) / 3**0.5)


def test_the_seed_fixes_the_result_however_many_jobs_share_it():
    def result(*arguments):
        figures = arena("easy", "random", "--deals", 3, *arguments)
        return figures["advantage"], figures["standard_error"]

    assert result("--seed", 3) == result("--seed", 3, "--jobs", 2) != result("--seed", 4)


def test_whole_matches_give_a_win_rate():
    short = ("--matches", 2, "--rules", '{"target": 40}')

    assert arena("easy", "easy", *short)["win_rate"] == 0.5
    figures = arena("easy", "random", *short)
    assert figures["win_rate"] > 0.5
    assert figures["hands"] > figures["matches"] * figures["seatings"] == 12


def test_whole_matches_may_be_sets(tmp_path):
    rules = {"hands_at_once": 2, "target": 1, "ties": "shared", "players": 6}
    views = shown_to_a_program(tmp_path, "--matches", 1, "--rules", json.dumps(rules))

    assert [hand["number"] for hand in views[0]["open_hands"]] == [1, 2]
    starts = {(match["you"]["prompt"]["hand"], match["hand"]["start_seq"]) for match in views}
    assert starts == {(1, 2), (2, 3)}


def test_people_get_a_table_and_a_verdict():
    text = output(" Easy", "RANDOM", "--deals", 2, "--preset", "No-Pass")

    assert "no_pass, 4 players, seed 0: 2 deals in 6 seatings, 12 hands" in text
    assert "A's advantage: +" in text


def test_a_time_limit_reports_the_deals_so_far():
    figures = arena("easy", "random", "--deals", 10**6, "--seconds", 0.001)

    assert figures["complete"] is False
    assert 1 <= figures["deals"] < 10**6


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("brutal easy", "'brutal' is not a player. Name easy, medium, hard, expert, careless, "),
        ("easy easy --against brutal", "'brutal' is not .* sampler, stranger, random or cmd"),
        ("pool easy", "pool is several players, so it can only follow --against"),
        ("easy cmd:", "cmd: needs a command"),
        ("easy cmd:no-such-program-here", "no-such-program-here is not found"),
        ("""easy 'cmd:bot "open' """, "No closing quotation"),
        ("easy easy --deals 0", "--deals: must be a whole number, 1 or more"),
        ("easy easy --jobs many", "--jobs: must be a whole number"),
        ("easy easy --seconds nan", "--seconds: must be seconds"),
        ("easy easy --deals 1 --matches 1", "not allowed with"),
        ("easy easy --records .", r"--records: Cannot write \.: Is a directory"),
        ("easy easy --preset bridge", "--preset: Must be one of: black_lady"),
        ("easy easy --rules {players", "--rules: is not JSON"),
        ("easy easy --rules []", "--rules: must be a JSON object"),
        ("""easy easy --rules '{"player": 5}'""", "--rules: player: There is no such rule"),
        ("""easy easy --rules '{"hands_at_once": 4}'""", "--rules: hands_at_once: .*--matches"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(CommandError, match=message):
        arena(*shlex.split(arguments))


def test_a_run_that_cannot_start_keeps_the_records_of_the_last(tmp_path):
    (kept := tmp_path / "records.jsonl").write_text("earlier")
    with pytest.raises(CommandError, match="is not found"):
        arena("easy", "cmd:no-such-program-here", "--records", kept)
    assert kept.read_text() == "earlier"


def test_the_example_bot_plays_as_a_program():
    example = "cmd:" + shlex.join([sys.executable, str(EXAMPLE)])
    figures = arena(example, "random", "--deals", 6)

    assert figures["advantage"] > 0
    assert (figures["a"]["cpu_ms_mean"] is not None) == (sys.platform == "linux")
    assert arena(example, example, "--deals", 2)["advantage"] == 0


def test_deals_step_through_the_pass_cycle_and_repeat_in_every_seating(tmp_path):
    views = shown_to_a_program(tmp_path, "--deals", 4)

    directions = dict.fromkeys(match["hand"]["pass_direction"] for match in views)
    assert list(directions) == ["left", "right", "across", "hold"]
    passes = [match for match in views if match["you"]["prompt"]["type"] == "pass"]
    dealt = Counter(tuple(match["you"]["cards"]) for match in passes)
    assert list(dealt.values()) == [3] * 12


@pytest.mark.parametrize(
    ("player", "message"),
    [
        (program("sys.exit(3)"), "exited with status 3 before it gave a move"),
        (program("os.kill(os.getpid(), 9)"), "was killed by signal 9"),
        (program("print('thinking...')"), r"wrote 'thinking\.\.\.', which is not a move"),
        (program('print(\'{"card": "2C"}\')'), 'A pass prompt takes a move such as {"cards"'),
        (program("while True: sys.stdout.write('x' * 4096)"), "a line of more than 64 KB"),
        (honest_program("while True: print(json.dumps(move))"), "more than one line|illegal move"),
        (honest_program("move['card'] = 'ZZ'"), "'ZZ' is not a card"),
        (honest_program("move['card'] = match['you']['cards'][-1]"), r"illegal move.*must_.*Legal"),
        (honest_program("move['cards'] = []"), "wrong_pass_count"),
    ],
    ids=["exits", "killed", "chats", "wrong kind", "floods", "repeats", "no card", "card", "pass"],
)
def test_a_program_that_fails_ends_the_run_and_says_how(player, message):
    with pytest.raises(CommandError, match=rf"(?s)In deal 1, seat \d, cmd:.*({message})"):
        arena(player, "easy")


def recorded(folder, *arguments):
    file = folder / "games.jsonl"
    figures = arena(*arguments, "--records", file)
    report = verify_file(file.read_bytes())
    assert (report.faults, report.hands) == ([], figures["hands"])
    return figures, [json.loads(line) for line in file.read_text().splitlines()]


@pytest.mark.parametrize(
    "arguments",
    [
        "--deals 4 --jobs 2",
        "--deals 2 --preset black_maria",
        """--deals 2 --preset cancellation --rules '{"players": 6}'""",
        """--deals 4 --preset partnership --rules '{"max_hands": 1, "moon": "choose"}'""",
    ],
)
def test_records_of_single_deals_verify_and_add_up_to_the_advantage(tmp_path, arguments):
    figures, records = recorded(tmp_path, "easy", "random", *shlex.split(arguments))

    tables = [record["arena"] for record in records]
    assert len({table["id"] for table in tables}) == figures["hands"]
    assert mean(table["advantage"] for table in tables) == pytest.approx(figures["advantage"])


def test_records_of_matches_verify_and_add_up_to_the_win_rate(tmp_path):
    rules = json.dumps({"hands_at_once": 2, "max_hands": 3})
    figures, records = recorded(tmp_path, "easy", "random", "--matches", 1, "--rules", rules)

    tables = [record["arena"] for record in records]
    shares = [mean(table["seats"][seat] == "a" for seat in table["winners"]) for table in tables]
    assert mean(shares) == pytest.approx(figures["win_rate"])
    assert {(table["a"], table["b"]) for table in tables} == {("easy", "random")}


def test_a_run_that_fails_keeps_the_records_so_far(tmp_path):
    player = honest_program("match['id'] == 'arena-1-2' and sys.exit(1)")

    with pytest.raises(CommandError, match="In deal 2"):
        arena(player, "easy", "--records", tmp_path / "games.jsonl")

    assert verify_file((tmp_path / "games.jsonl").read_bytes()).records == 6


def against(*opponents):
    return [word for opponent in opponents for word in ("--against", opponent)]


def estimate(samples):
    error = stdev(samples) / len(samples) ** 0.5
    return pytest.approx({"advantage": mean(samples), "standard_error": error})


@pytest.mark.parametrize("game", ["", """--rules '{"players": 5}'""", "--preset partnership"])
def test_equal_players_differ_by_exactly_nothing_against_an_opponent(game):
    figures = arena("random", "random", *against("careless"), "--deals", 2, *shlex.split(game))

    [row] = figures["against"]
    assert row["difference"] == {"advantage": 0, "standard_error": 0}
    assert row["a"] == row["b"] != row["difference"]
    assert figures["mean"] == {key: row[key] for key in ("a", "b", "difference")}


def test_a_comparison_is_what_its_records_add_up_to(tmp_path):
    opponents = against("careless", "random")
    figures, records = recorded(tmp_path, "easy", "random", *opponents, "--deals", 3)
    tables = {record["arena"]["id"]: record for record in records}

    def advantage(player, opponent, deal):
        points = Counter()
        for seating in range(6):
            record = tables[f"arena-{deal}-{seating}-{player}-{opponent}"]
            who = record["arena"]
            assert (who["a"], who["b"], who["c"]) == ("easy", "random", opponent)
            here = Counter()
            for letter, total in zip(who["seats"], record["totals"], strict=True):
                here[letter] += total / 2
            assert who["advantage"] == here["c"] - here[player]
            points.update(here)
        return (points["c"] - points[player]) / 6

    assert len(tables) == len(records) == figures["hands"] == 2 * 2 * 3 * 6
    for row in figures["against"]:
        a, b = ([advantage(player, row["name"], deal) for deal in range(3)] for player in "ab")
        assert (row["a"], row["b"]) == (estimate(a), estimate(b))
        assert row["difference"] == estimate([x - y for x, y in zip(a, b, strict=True)])
    first, second = (row["difference"] for row in figures["against"])
    assert figures["mean"]["difference"] == pytest.approx(
        {
            "advantage": (first["advantage"] + second["advantage"]) / 2,
            "standard_error": hypot(first["standard_error"], second["standard_error"]) / 2,
        }
    )
    # A and B share each deal, and no two opponents do.
    dealt = Counter((str(r["hands"][0]["deal"]), r["arena"]["c"]) for r in records)
    assert len({deal for deal, _ in dealt}) == len(dealt) == 2 * 3
    for player in "ab":
        points = [
            total
            for record in records
            for letter, total in zip(record["arena"]["seats"], record["totals"], strict=True)
            if letter == player
        ]
        assert figures[player]["points_per_hand"] == pytest.approx(mean(points))
        assert figures[player]["cpu_ms_max"] > 0


def test_an_opponents_figures_depend_on_neither_the_others_nor_the_jobs():
    def rows(*arguments):
        return arena("easy", "random", "--deals", 2, *arguments)["against"]

    [alone] = rows(*against("careless"))

    assert rows(*against("random", "careless", " Careless"), "--jobs", 2)[1:] == [alone]
    assert rows(*against("careless"), "--seed", 1) != [alone]


def test_a_comparison_of_matches_gives_win_rates(tmp_path):
    short = ("--matches", 2, "--preset", "partnership", "--rules", '{"max_hands": 2}')
    figures, records = recorded(tmp_path, "easy", "random", *against("careless"), *short)

    [row] = figures["against"]
    for player in "ab":
        tables = [record["arena"] for record in records if player in record["arena"]["seats"]]
        shares = [mean(t["seats"][seat] == player for seat in t["winners"]) for t in tables]
        assert row[player]["win_rate"] == pytest.approx(mean(shares))
    difference = row["a"]["win_rate"] - row["b"]["win_rate"]
    assert row["difference"]["win_rate"] == pytest.approx(difference)


def test_a_program_meets_a_and_b_with_separate_memories():
    counting = honest_program(
        "legal = match['you']['prompt']['legal']; move['card'] = legal[count % len(legal)]"
    )
    [row] = arena("easy", "easy", *against(counting), "--deals", 2)["against"]

    assert (row["name"], row["difference"]) == (counting, {"advantage": 0, "standard_error": 0})


def test_a_comparison_cut_short_has_played_each_opponent_equally(tmp_path):
    limits = ("--deals", 10**6, "--seconds", 0.001)
    figures, records = recorded(tmp_path, "easy", "random", *against("easy", "random"), *limits)

    assert (figures["deals"], figures["complete"]) == (1, False)
    assert Counter(record["arena"]["c"] for record in records) == {"easy": 12, "random": 12}
    assert figures["mean"]["difference"]["standard_error"] is None


def test_an_opponent_that_fails_is_named_with_its_table():
    with pytest.raises(CommandError, match=r"deal 1 of easy against cmd:true, seat \d, cmd:true "):
        arena("easy", "random", *against("cmd:true"))


def test_pool_stands_for_its_members():
    parser = load_command_class("bots", "arena").create_parser("blacklady", "arena")
    options = parser.parse_args(["shooter", "stranger", *against("easy", "Pool", "medium")])

    assert read_contest(vars(options)).opponents == ("easy", *POOL)


def test_people_get_a_comparison_in_80_columns(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    short = ("--matches", 2, "--preset", "partnership", "--rules", '{"max_hands": 1}')
    arguments = ("easy", "random", *against("careless", honest_program()), *short)
    text, figures = output(*arguments), arena(*arguments)

    cells = [[cell.strip() for cell in line.split("│")[1:-1]] for line in text.splitlines()]
    for name, row in (("careless", figures["against"][0]), ("Mean", figures["mean"])):
        for layout in (
            "{advantage:+.2f} ± {standard_error:.2f}",
            "{win_rate:.1%} ± {win_rate_standard_error:.1%}",
        ):
            assert [name, *(layout.format(**row[key]) for key in ("a", "b", "difference"))] in cells
    assert "2 matches for each opponent" in text
    assert max(map(len, text.splitlines())) <= 80
    monkeypatch.setenv("COLUMNS", "50")
    assert output(*arguments).count("│ careless") == 2


def test_a_program_that_hangs_is_stopped():
    before = set(psutil.Process().children(recursive=True))

    with pytest.raises(CommandError, match=r"gave no move in 0\.2 s"):
        arena("cmd:sleep 600", "easy", "--move-seconds", 0.2)

    assert set(psutil.Process().children(recursive=True)) <= before


def test_deals_played_before_a_failure_in_another_process_are_reported():
    out = io.StringIO()
    player = honest_program("match['id'].startswith('arena-4-') and sys.exit(1)")

    with pytest.raises(CommandError, match="In deal 5"):
        call_command("arena", player, "easy", "--jobs", "2", "--json", stdout=out)

    assert json.loads(out.getvalue())["deals"] >= 2


@contextmanager
def running(folder, *arguments, **variables):
    """The command in a process group of its own, as in a terminal."""
    with subprocess.Popen(
        [*BLACKLADY, "arena", *arguments, "--json"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=clean_environment() | {"BLACKLADY_DATA_DIR": str(folder / "data")} | variables,
        start_new_session=True,
        # A suite that runs in the background would otherwise hand down an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize(("stop", "jobs"), [(signal.SIGINT, "1"), (signal.SIGTERM, "2")])
def test_a_signal_reports_the_deals_so_far_and_leaves_nothing_behind(tmp_path, stop, jobs):
    # In its second deal it hangs, and so has to be killed.
    player = honest_program(
        "count == 200 and (print(os.getpid(), file=sys.stderr), time.sleep(600))"
    )
    with running(tmp_path, player, "easy", "--deals", "99999", "--jobs", jobs) as process:
        programs = [int(process.stderr.readline()) for _ in range(int(jobs))]
        for _ in range(2):  # The second comes during the clean-up.
            os.killpg(process.pid, stop)
            time.sleep(0.1)
        out, errors = process.communicate(timeout=60)

    assert (process.returncode, errors) == (0, b"")
    assert json.loads(out)["complete"] is False
    assert not any(map(psutil.pid_exists, programs))
    assert not (tmp_path / "data").exists()


def test_a_worker_is_disturbed_neither_as_it_starts_nor_as_it_exits(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import atexit, signal, sys\n"
        "if '--multiprocessing-fork' in sys.argv:\n"
        "    signal.raise_signal(signal.SIGINT)\n"
        "    atexit.register(signal.raise_signal, signal.SIGTERM)\n"
    )
    path = os.pathsep.join(map(str, [tmp_path, CHECKOUT]))
    arguments = ("easy", "random", "--deals", "2", "--jobs", "2")
    with running(tmp_path, *arguments, PYTHONPATH=path) as process:
        out, errors = process.communicate(timeout=60)

    assert (process.returncode, errors) == (0, b"")
    assert json.loads(out)["complete"] is True
