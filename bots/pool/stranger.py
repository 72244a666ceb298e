"""A policy network trained from another seed, which plays its first choice with no search."""

from pathlib import Path

from bots.fast.position import Position
from bots.fast.search import leading_lines
from games.engine.commands import Choice, Pass, Play
from games.engine.view import View

WEIGHTS_FILE = Path(__file__).with_name("stranger.npz")


def choose(view: View, seed: int) -> Choice:
    position = Position.of(view, WEIGHTS_FILE)
    (cards,) = leading_lines(position, 1)
    return Pass(cards) if position.picks_left else Play(cards[0])
