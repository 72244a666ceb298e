"""The arithmetic of ratings: openskill's Bradley-Terry model, and what each result weighs.

In this model a match is a duel between every two sides, and the duels' changes add up. So each
duel can have a weight of its own.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from statistics import fmean

from openskill.models import BradleyTerryFull

# The package's Plackett-Luce model would let a shared first place earn less than third.
# `limit_sigma` stops sigma growing, so taking any match's change back leaves it above zero.
_MODEL = BradleyTerryFull(limit_sigma=True)
_SCALE = 1_000_000
_FIRST_RATING = 1000
_POINTS_PER_UNIT = 40
FULL_MATCH_HANDS = 10  # about how long a match to 100 lasts
FULL_MATCH = 1000  # What was played is kept in whole thousandths of a full match.
MATCHES_TO_ESTABLISH = 10
ESTABLISHED = MATCHES_TO_ESTABLISH * FULL_MATCH

REMEMBERED = timedelta(days=30)
_MEETINGS_TO_HALVE = 5
_FIRST_WALKOVER = 0.1
_WALKOVER_BELOW = 0.5  # of a duel, really played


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


@dataclass(frozen=True)
class Length:
    """A match's hands. It can reach its target in fewer than were agreed."""

    agreed: int
    scored: int


def _weight_of(hands: int) -> float:
    return min(hands, FULL_MATCH_HANDS) / FULL_MATCH_HANDS


@dataclass(frozen=True)
class Recent:
    """The table's earlier rated matches, within `REMEMBERED`."""

    meetings: Mapping[frozenset[int], int] = field(default_factory=dict)  # by two opponents' seats
    walkovers: Mapping[int, int] = field(default_factory=dict)  # by seat

    def weight_against(self, seat: int, opponents: Sequence[int]) -> float:
        """It falls slowly, so that friends who only play each other are still rated."""
        met = (self.meetings.get(frozenset((seat, other)), 0) for other in opponents)
        return fmean(_MEETINGS_TO_HALVE / (_MEETINGS_TO_HALVE + times) for times in met)

    def walkover_weight(self, seat: int) -> float:
        """It halves each time, whoever left, so that fresh accounts are no help."""
        return _FIRST_WALKOVER * 0.5 ** self.walkovers.get(seat, 0)


@dataclass(frozen=True)
class Change:
    """What a match adds to a rating."""

    mu: int
    sigma: int = 0
    played: int = 0
    walkover: bool = False


def changes(
    skills: Sequence[Skill],
    sides: Sides,
    places: Sequence[int],
    absent: Mapping[int, float],
    length: Length,
    recent: Recent,
) -> list[Change]:
    """What a match adds to each seat's rating.

    `places` are the sides'. `absent` has the share of each such seat's moves that its player made.
    """
    in_full = _rate(skills, sides, places)
    side_of = {seat: number for number, side in enumerate(sides) for seat in side}

    def duel(seat: int, other: Sequence[int], ranks: Sequence[int]) -> int:
        return _rate(skills, [sides[side_of[seat]], other], ranks)[seat].mu

    def forfeit(seat: int) -> Change:
        """The most that any finish could have cost: a loss to every other side, at full weight.

        A shared last place would be cheaper, and free if everyone left. Sigma stays, since a
        smaller one raises the rating that is shown.
        """
        lost = sum(duel(seat, other, (2, 1)) for other in sides if seat not in other)
        return Change(round(lost * _weight_of(length.agreed)))

    def earned(seat: int) -> Change:
        own, mu, shown, walkover = side_of[seat], 0.0, 0.0, False
        for other, place in zip(sides, places, strict=True):
            if seat in other:
                continue
            gain = duel(seat, other, (places[own], place))
            weight = _weight_of(length.scored) * recent.weight_against(seat, other)
            by_people = min(absent.get(each, 1) for each in (*sides[own], *other))
            shown += weight * by_people / (len(sides) - 1)
            if gain > 0:  # A loss counts whole, or a partner could leave to spare the other.
                weight *= by_people + (1 - by_people) * recent.walkover_weight(seat)
                walkover |= by_people < _WALKOVER_BELOW
            mu += gain * weight
        return Change(
            mu=round(mu),
            sigma=round(in_full[seat].sigma * shown),
            played=round(FULL_MATCH * shown),
            walkover=walkover,
        )

    return [forfeit(seat) if seat in absent else earned(seat) for seat in range(len(skills))]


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
