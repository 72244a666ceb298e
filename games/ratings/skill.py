"""The arithmetic of ratings: openskill's Bradley-Terry model, and the penalty for leaving."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from openskill.models import BradleyTerryFull

# The package's Plackett-Luce model would let a shared first place earn less than third.
# `limit_sigma` stops sigma growing, so taking any match's change back leaves it above zero.
_MODEL = BradleyTerryFull(limit_sigma=True)
_SCALE = 1_000_000
_FIRST_RATING = 1000
_POINTS_PER_UNIT = 40
FULL_MATCH_HANDS = 10  # about how long a match to 100 lasts


@dataclass(frozen=True)
class Skill:
    """A skill or a change in one, in whole millionths, so that a change can be undone exactly."""

    mu: int
    sigma: int

    @property
    def points(self) -> int:
        """The rating shown. It is a low estimate, so that a lucky start tops no leaderboard."""
        return _FIRST_RATING + round(_POINTS_PER_UNIT * (self.mu - 3 * self.sigma) / _SCALE)


NEWCOMER = Skill(round(_MODEL.mu * _SCALE), round(_MODEL.sigma * _SCALE))

Sides = Sequence[Sequence[int]]  # the seats of each team, or each seat by itself


def weight_of(max_hands: int) -> float:
    """How much a match counts. It uses the agreed length, so leaving early saves nothing."""
    return min(max_hands, FULL_MATCH_HANDS) / FULL_MATCH_HANDS


def changes(
    skills: Sequence[Skill],
    sides: Sides,
    places: Sequence[int],
    away: Collection[int],
    weight: float,
) -> list[Skill]:
    """What a match adds to each seat's skill. `places` are the sides'."""
    earned = _rate(skills, sides, places)
    in_full = (
        _forfeit(skills, sides, seat) if seat in away else earned[seat]
        for seat in range(len(skills))
    )
    return [Skill(round(change.mu * weight), round(change.sigma * weight)) for change in in_full]


def _forfeit(skills: Sequence[Skill], sides: Sides, seat: int) -> Skill:
    """The most that any finish could have cost: a loss to every other side.

    A shared last place would be cheaper, and free if everyone left. Sigma stays, since a
    smaller one raises the rating that is shown.
    """
    return Skill(_rate(skills, sides, [1 + (seat in side) for side in sides])[seat].mu, 0)


def _rate(skills: Sequence[Skill], sides: Sides, places: Sequence[int]) -> dict[int, Skill]:
    teams = [
        [_MODEL.rating(skills[seat].mu / _SCALE, skills[seat].sigma / _SCALE) for seat in side]
        for side in sides
    ]
    rated = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return {
        seat: Skill(
            round(after.mu * _SCALE) - skills[seat].mu,
            round(after.sigma * _SCALE) - skills[seat].sigma,
        )
        for side, team in zip(sides, rated, strict=True)
        for seat, after in zip(side, team, strict=True)
    }
