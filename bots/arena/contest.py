"""What is to be measured, and who sits where."""

import hashlib
import os
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import TypeAlias

from games.engine.rules import Rules

A, B = 0, 1
Seating: TypeAlias = tuple[int, ...]  # for each seat, which player of a pairing has it


class ArenaError(Exception):
    """A run that cannot start or go on. The message is for whoever started it."""


@dataclass(frozen=True)
class Pairing:
    """Two players who share tables: A and B, or one of them and an opponent, C."""

    names: tuple[str, str]
    letters: str = "ab"  # or "ac" or "bc"

    @property
    def opponent(self) -> str | None:
        return self.names[1] if self.letters[1] == "c" else None

    def salt(self, index: int) -> str:
        """What picks a round's cards and seeds. A and B get the same against one opponent."""
        return f"{index}-{_short_name(self.opponent)}" if self.opponent else str(index)

    def table_id(self, index: int, seating_number: int) -> str:
        who = f"-{self.letters[0]}-{_short_name(self.opponent)}" if self.opponent else ""
        return f"arena-{index}-{seating_number}{who}"


def _short_name(name: str) -> str:
    """A name that is fit for an id, which a program's command is not."""
    return name if name.isalpha() else hashlib.sha256(os.fsencode(name)).hexdigest()[:8]


@dataclass(frozen=True)
class Contest:
    """`rounds` deals, or whole matches, for each pairing, each played once in every seating."""

    names: tuple[str, str]
    preset: str
    rules: Rules
    rounds: int
    whole_matches: bool = False
    seed: int = 0
    move_seconds: float = 30
    records: Path | None = None  # where to save them
    opponents: tuple[str, ...] = ()  # whom A and B each play, in place of each other

    @property
    def pairings(self) -> list[Pairing]:
        if not self.opponents:
            return [Pairing(self.names)]
        return [self.pairing(player, name) for name in self.opponents for player in (A, B)]

    def pairing(self, player: int, opponent: str) -> Pairing:
        return Pairing((self.names[player], opponent), "ab"[player] + "c")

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
