"""Who can sit in the arena: a level, one of the pool, `random`, or a program."""

import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import Protocol, TypeAlias

from bots import strategies
from bots.arena.contest import ArenaError, Contest, Pairing
from bots.arena.program import PREFIX, Program, command_line
from bots.arena.protocol import Turn
from bots.pool import OPPONENTS, POOL
from bots.strategies.anything import any_legal_move
from games.engine.commands import Choice

RANDOM = "random"
BUILT_IN = (*strategies.LEVELS, *OPPONENTS, RANDOM)
PLAYERS_IN_WORDS = f"{', '.join(BUILT_IN)} or {PREFIX}COMMAND"
WHOLE_POOL = "pool"


class Player(Protocol):
    def move(self, turn: Turn) -> tuple[Choice, float | None]:
        """The move, and the CPU seconds that it took if they are known."""


Seated: TypeAlias = dict[Pairing, list[Player]]


class BuiltIn:
    def __init__(self, name: str) -> None:
        self.name = name

    def move(self, turn: Turn) -> tuple[Choice, float]:
        started = time.thread_time()
        if self.name == RANDOM:
            choice = any_legal_move(turn.view, turn.seed)
        elif self.name in OPPONENTS:
            choice = OPPONENTS[self.name](turn.view, turn.seed)
        else:
            choice = strategies.choose(self.name, turn.view, turn.seed)
        return choice, time.thread_time() - started


def player_name(typed: str) -> str:
    """The canonical name of a player, or an error that says what one is."""
    name = typed.strip()
    if name.lower().startswith(PREFIX):
        command_line(name)
        return PREFIX + name[len(PREFIX) :]
    if name.lower() == WHOLE_POOL:
        raise ArenaError(f"{WHOLE_POOL} is several players, so it can only follow --against.")
    if name.lower() not in BUILT_IN:
        raise ArenaError(f"{typed!r} is not a player. Name {PLAYERS_IN_WORDS}.")
    return name.lower()


def opponent_names(typed: Iterable[str]) -> tuple[str, ...]:
    """Each opponent once, as a repeat would play the same deals and pass for new evidence."""
    names: list[str] = []
    for name in typed:
        names += POOL if name.strip().lower() == WHOLE_POOL else [player_name(name)]
    return tuple(dict.fromkeys(names))


@contextmanager
def all_seated(contest: Contest) -> Iterator[Seated]:
    """Each pairing's two players. Any programs run until the block ends.

    A program gets a process for each pairing, so that what it remembers of one cannot sway another.
    """
    with ExitStack() as stack:
        yield {
            pairing: [stack.enter_context(_seated(name, contest)) for name in pairing.names]
            for pairing in contest.pairings
        }


@contextmanager
def _seated(name: str, contest: Contest) -> Iterator[Player]:
    if name.startswith(PREFIX):
        with closing(Program(name, contest)) as program:
            yield program
    else:
        yield BuiltIn(name)
