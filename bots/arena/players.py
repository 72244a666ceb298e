"""Who can sit in the arena: a level, `random`, or a program."""

import random
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Protocol, assert_never

from bots import strategies
from bots.arena.contest import A, ArenaError, B, Contest
from bots.arena.program import PREFIX, Program, command_line
from bots.arena.protocol import Turn
from bots.strategies.match_sense import moon_choices
from games.engine.commands import Choice, Pass, Play
from games.engine.view import MoonPrompt, PassPrompt, PlayPrompt, View

RANDOM = "random"


class Player(Protocol):
    def move(self, turn: Turn) -> tuple[Choice, float | None]:
        """The move, and the CPU seconds that it took if they are known."""


class BuiltIn:
    def __init__(self, name: str) -> None:
        self.name = name

    def move(self, turn: Turn) -> tuple[Choice, float]:
        started = time.thread_time()
        if self.name == RANDOM:
            choice = _any_legal_move(turn.view, turn.seed)
        else:
            choice = strategies.choose(self.name, turn.view, turn.seed)
        return choice, time.thread_time() - started


def player_name(typed: str) -> str:
    """The canonical name of a player, or an error that says what one is."""
    name = typed.strip()
    if name.lower().startswith(PREFIX):
        command_line(name)
        return PREFIX + name[len(PREFIX) :]
    known = (*strategies.LEVELS, RANDOM)
    if name.lower() not in known:
        raise ArenaError(f"{typed!r} is not a player. Name {', '.join(known)} or {PREFIX}COMMAND.")
    return name.lower()


@contextmanager
def both_seated(contest: Contest) -> Iterator[tuple[Player, Player]]:
    """A and B. Any programs run until the block ends."""
    with _seated(contest.names[A], contest) as a, _seated(contest.names[B], contest) as b:
        yield a, b


@contextmanager
def _seated(name: str, contest: Contest) -> Iterator[Player]:
    if name.startswith(PREFIX):
        with closing(Program(name, contest)) as program:
            yield program
    else:
        yield BuiltIn(name)


def _any_legal_move(view: View, seed: int) -> Choice:
    assert view.you is not None
    assert view.you.prompt is not None
    prompt, rng = view.you.prompt, random.Random(seed)
    match prompt:
        case PassPrompt():
            return Pass(tuple(rng.sample(prompt.legal, prompt.count)))
        case PlayPrompt():
            return Play(rng.choice(prompt.legal))
        case MoonPrompt():
            return rng.choice(moon_choices(view.rules, prompt.points))
        case _:
            assert_never(prompt)
