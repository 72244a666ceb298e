"""Opponents that owe nothing to the shipped weights, for measuring the bots in the arena."""

from functools import partial

from bots.pool import careless, sampler, shooter, stranger
from bots.strategies import Strategy, answer

OPPONENTS: dict[str, Strategy] = {
    "careless": partial(answer, careless.choose),
    "shooter": partial(answer, shooter.choose),
    "sampler": partial(answer, sampler.choose),
    "stranger": partial(answer, stranger.choose),
}
POOL = ("medium", *OPPONENTS)
