"""The command line of `blacklady connect`, and the errand that it describes."""

from argparse import ArgumentParser
from collections.abc import Callable, Iterable
from typing import Any

from blacklady_client import Client, Json

from bots.arena.arguments import positive_count, positive_seconds
from bots.arena.contest import ArenaError
from bots.online.errands import Errand
from bots.online.quick_matches import QuickMatches
from bots.online.tournament import TournamentEntry, read_address
from games.engine.presets import DEFAULT_PRESET, InvalidRules, preset_name

_TERMS = ("presets", "min_turn_seconds", "max_turn_seconds")
_GAME = ("rated", "turn_seconds", "max_hands", "hands_at_once", "bots_after_seconds")
# Sent in full, so that after a restart it can tell its own match from another quick one.
_USUAL_GAME: Json = {"rated": False, "turn_seconds": 60, "max_hands": 100}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("program", help='such as "cmd:python bot.py"')
    add("--url", required=True, help="the server")
    add("--username", help="of the account that is made for it; default: a random one")
    add("--bio", help="what the directory says about it")
    add("--preset", action="append", dest="presets", help="one that it plays; default: all")
    add("--min-turn-seconds", type=int, help="the quickest clock that it accepts")
    add("--max-turn-seconds", type=int, help="the slowest; default: any, and none")
    add("--max-matches", type=int, default=50, help="in play at once; default: 50")
    add(
        "--move-seconds", type=positive_seconds, default=30, help="the wait for a move; default: 30"
    )

    errand = parser.add_mutually_exclusive_group().add_argument
    errand(
        "--quick-match",
        type=positive_count,
        nargs="?",
        const=1,
        metavar="N",
        help="play N quick matches of one --preset, and end; default: 1",
    )
    errand("--tournament", metavar="ID", help="play this one, and end: an id, a link or `daily`")
    add("--invite-code", metavar="CODE", help="of a private tournament")

    add = parser.add_argument_group("with --quick-match").add_argument
    add("--rated", action="store_true", default=None, help="among programs, with no bots")
    add("--turn-seconds", type=int, help="the clock; default: 60")
    add("--max-hands", type=int, help="default: 100")
    add("--hands-at-once", type=int, help="default: 1")
    add("--bots-after-seconds", type=int, help="bots then fill the table; default: never")


def read_terms(options: dict[str, Any]) -> Json:
    return _given(options, _TERMS)


def read_errand(
    options: dict[str, Any], client: Client, say: Callable[[str], None]
) -> Errand | None:
    if options["quick_match"] is None:
        _refuse(options, _GAME, "needs --quick-match")
    if options["tournament"] is not None:
        _refuse(options, _TERMS, "is for invitations, which --tournament declines")
        tournament_id, code = read_address(options["tournament"])
        return TournamentEntry(client, tournament_id, options["invite_code"] or code, say)
    _refuse(options, ["invite_code"], "needs --tournament, with the tournament's id")
    if options["quick_match"] is None:
        return None
    _refuse(options, _TERMS[1:], "is for invitations. A quick match takes --turn-seconds")
    game = _USUAL_GAME | {"preset": _one_preset(options["presets"])} | _given(options, _GAME)
    return QuickMatches(client, game, options["quick_match"], say)


def _one_preset(typed: list[str] | None) -> str:
    if typed and len(typed) > 1:
        raise ArenaError("--quick-match takes one --preset.")
    try:
        return preset_name(typed[0]) if typed else DEFAULT_PRESET
    except InvalidRules as error:
        raise ArenaError(f"--preset: {error.detail}") from None


def _given(options: dict[str, Any], names: Iterable[str]) -> Json:
    return {name: options[name] for name in names if options[name] is not None}


def _refuse(options: dict[str, Any], names: Iterable[str], why: str) -> None:
    if name := next(iter(_given(options, names)), None):
        flag = "preset" if name == "presets" else name.replace("_", "-")
        raise ArenaError(f"--{flag} {why}.")
