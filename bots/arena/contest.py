"""What is to be measured, and who sits where."""

from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import TypeAlias

from games.engine.rules import Rules

A, B = 0, 1
Seating: TypeAlias = tuple[int, ...]  # A or B for each seat


class ArenaError(Exception):
    """A run that cannot start or go on. The message is for whoever started it."""


@dataclass(frozen=True)
class Contest:
    """`rounds` deals, or whole matches, each played once in every seating."""

    names: tuple[str, str]
    preset: str
    rules: Rules
    rounds: int
    whole_matches: bool = False
    seed: int = 0
    move_seconds: float = 30
    records: Path | None = None  # where to save them

    @property
    def unit(self) -> str:
        return "match" if self.whole_matches else "deal"

    @property
    def units(self) -> str:
        return "matches" if self.whole_matches else "deals"


def seatings(rules: Rules) -> list[Seating]:
    """The even ways to share out the seats: A and B get each one equally often."""
    sides = range(rules.sides)
    if rules.sides == 4:
        shares = {tuple(B if s in pair else A for s in sides) for pair in combinations(sides, 2)}
    else:
        shares = {
            tuple(((side + turn) % rules.sides + first) % 2 for side in sides)
            for turn in sides
            for first in (A, B)
        }
    return sorted(share * (rules.players // rules.sides) for share in shares)
