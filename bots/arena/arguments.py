"""The arena's command line, and the contest that it describes."""

import json
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from bots.arena.contest import ArenaError, Contest
from bots.arena.players import PLAYERS_IN_WORDS, WHOLE_POOL, opponent_names, player_name
from bots.pool import POOL
from games.engine.presets import DEFAULT_PRESET, InvalidRules, preset_name, resolve_rules
from games.engine.rules import Rules

DEFAULT_DEALS = 200
MAX_JOBS = 256
MAX_SECONDS = 1_000_000


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("a", metavar="A", help=PLAYERS_IN_WORDS)
    add("b", metavar="B", help="the player to compare it with, in the same form")
    add(
        "--against",
        action="append",
        default=[],
        metavar="C",
        help="A and B each play C on the same deals, and not each other. Repeat it for more "
        f"opponents, each with N deals of its own. `{WHOLE_POOL}` stands for {', '.join(POOL)}",
    )
    length = parser.add_mutually_exclusive_group().add_argument
    length(
        "--deals", type=positive_count, metavar="N", help=f"deals to play (default {DEFAULT_DEALS})"
    )
    length("--matches", type=positive_count, metavar="N", help="play whole matches, for a win rate")
    add_game_arguments(parser)
    add("--jobs", type=_jobs, default=1, metavar="J", help="processes to play in (default 1)")
    add(
        "--seconds",
        type=positive_seconds,
        metavar="T",
        help="stop at the first deal to end after T s",
    )
    add(
        "--move-seconds",
        type=positive_seconds,
        default=Contest.move_seconds,
        metavar="T",
        help=f"how long a cmd: player may take over a move (default {Contest.move_seconds})",
    )
    add("--records", type=Path, metavar="FILE", help="save a record of each table, one a line")
    add("--json", action="store_true", help="print the figures as one JSON object")


def add_game_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--seed", type=int, default=0, metavar="S", help="picks the deals (default 0)")
    add("--preset", default=DEFAULT_PRESET, metavar="P", help=f"default {DEFAULT_PRESET}")
    add("--rules", type=_object, default={}, metavar="JSON", help="""such as '{"players": 5}'""")


def read_rules(options: dict[str, Any], *, whole_matches: bool = False) -> tuple[str, Rules]:
    """The preset's name, and the rules."""
    try:
        preset = preset_name(options["preset"])
        rules = resolve_rules(preset, options["rules"])
    except InvalidRules as error:
        where = "--preset" if error.field == "preset" else f"--rules: {error.field}"
        raise ArenaError(f"{where}: {error.detail}") from None
    if rules.hands_at_once > 1 and not whole_matches:
        raise ArenaError(
            "--rules: hands_at_once: Single deals have no sets. `arena --matches` plays them."
        )
    return preset, rules


def read_contest(options: dict[str, Any]) -> Contest:
    whole_matches = options["matches"] is not None
    preset, rules = read_rules(options, whole_matches=whole_matches)
    return Contest(
        names=(player_name(options["a"]), player_name(options["b"])),
        preset=preset,
        rules=rules,
        rounds=options["matches"] or options["deals"] or DEFAULT_DEALS,
        whole_matches=whole_matches,
        seed=options["seed"],
        move_seconds=options["move_seconds"],
        records=options["records"],
        opponents=opponent_names(options["against"]),
    )


def positive_count(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"must be a whole number, 1 or more, not {text!r}")
    return int(text)


def _jobs(text: str) -> int:
    if positive_count(text) > MAX_JOBS:
        raise ArgumentTypeError(f"must be at most {MAX_JOBS}")
    return int(text)


def positive_seconds(text: str) -> float:
    try:
        if 0 < float(text) <= MAX_SECONDS:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"must be seconds, above 0 and up to {MAX_SECONDS:,}, not {text!r}")


def _object(text: str) -> dict[str, Any]:
    try:
        value = json.loads(text)
    except ValueError as error:
        raise ArgumentTypeError(f"is not JSON: {error}") from None
    if not isinstance(value, dict):
        raise ArgumentTypeError("""must be a JSON object, such as '{"players": 5}'""")
    return value
