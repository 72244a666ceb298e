"""Bots: functions from one seat's view and a seed to a move. They are handed nothing else."""

from collections.abc import Callable
from typing import TypeAlias, assert_never

from bots.strategies import easy, expert, hard, medium
from bots.strategies.match_sense import rank_moons
from games.engine.commands import Choice, Play
from games.engine.view import MoonPrompt, PassPrompt, PlayPrompt, View

Strategy: TypeAlias = Callable[[View, int], Choice]

LEVELS: dict[str, Strategy] = {
    "easy": easy.choose,
    "medium": medium.choose,
    "hard": hard.choose,
    "expert": expert.choose,
}


def choose(level: str, view: View, seed: int) -> Choice:
    """A level's answer to the view's prompt. The same view and seed give the same answer."""
    if level not in LEVELS:
        raise ValueError(f"{level!r} is not a level. The levels are {', '.join(LEVELS)}.")
    return answer(LEVELS[level], view, seed)


def answer(strategy: Strategy, view: View, seed: int) -> Choice:
    """A strategy is asked only for a pass, or for a card where there is a choice."""
    if view.you is None or view.you.prompt is None:
        raise ValueError("The match is not waiting for this seat.")
    prompt = view.you.prompt
    match prompt:
        case MoonPrompt():
            return rank_moons(view, prompt)[0]
        case PlayPrompt() if len(prompt.legal) == 1:
            return Play(prompt.legal[0])
        case PassPrompt() | PlayPrompt():
            return strategy(view, seed)
        case _:
            assert_never(prompt)
