"""Bitboard rules, the networks and the search, compiled by Numba."""

import gc
import os
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np

from bots.fast import jit
from bots.fast.endings import weigh_ending
from bots.fast.layout import table_of
from bots.fast.match_odds import match_odds_at
from bots.fast.playouts import WORKSPACE
from bots.fast.position import Position
from bots.fast.rng import new_rng
from bots.fast.search import try_in_worlds
from bots.fast.weights import EXPERT_FILE, networks
from bots.fast.worlds import prepare
from games.engine.presets import resolve_rules
from games.engine.tricks import OpenTrick
from games.engine.view import HandView, SeatView, View, You

_IN_ANOTHER_PROCESS = (
    "import gc, sys; gc.disable(); sys.path.insert(0, sys.argv[1]); "
    "import bots.fast; bots.fast._load_the_rest()"
)


@cache
def warm_up() -> None:
    """Load the weights and the compiled code, compiling it if need be."""
    collecting = gc.isenabled()
    gc.disable()  # Compiling makes millions of objects, and keeps most of them.
    try:
        other = _compile_the_rest_meanwhile()
        _load_the_playouts()
        if other:
            other.wait()
        _load_the_rest()
    finally:
        if collecting:
            gc.enable()


def _compile_the_rest_meanwhile() -> subprocess.Popen[bytes] | None:
    """If the cache is empty, fill part of it in a second process, as Numba uses one core."""
    if not jit.CACHE_FOLDER or any(jit.CACHE_FOLDER.glob("*/*.nbc")) or os.cpu_count() == 1:
        return None
    command = [sys.executable, "-P", "-c", _IN_ANOTHER_PROCESS, str(Path(__file__).parents[2])]
    with suppress(OSError):
        return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return None


def _load_the_playouts() -> None:
    work = jit.blank(WORKSPACE)[0]
    position = Position(table_of(resolve_rules()), work["hands"][0])
    position.hand["held"][0] = 1
    lines, costs = np.zeros((1, 1), np.int64), np.empty((0, 1))
    try_in_worlds(position, lines, new_rng(0), work, costs)
    position.after(position.log_chances().popitem()[0])


def _load_the_rest() -> None:
    rules = resolve_rules()
    seats = tuple(SeatView(seat, 0, 0, 0, rules.hand_size) for seat in range(rules.players))
    hand = HandView(1, 3, "playing", "hold", False, (0,), (), OpenTrick(0), ())
    view = View(rules, seats, hand, You(0, rules.deck[:: rules.players], (), (), 1, None), (), None)
    position, shuffle = Position.of(view), jit.blank(WORKSPACE)[0]["shuffle"]
    prepare(networks(EXPERT_FILE)["belief"], position.table, position.hand, new_rng(0), shuffle)
    weigh_ending(position, nodes=0)
    match_odds_at(rules, (rules.target - 1,) * rules.players, 1)
