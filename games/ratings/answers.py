"""The shapes of profiles, leaderboards and exported ratings."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, TypedDict

from players.public.answers import PlayerJson

PROVISIONAL_MATCHES = 10


class RatedJson(TypedDict):
    rating: int
    matches: Annotated[int, "Rated matches of this preset."]
    provisional: Annotated[bool, f"True below {PROVISIONAL_MATCHES} matches."]


class RatingJson(RatedJson):
    preset: str
    rank: Annotated[int | None, "On this preset's leaderboard. Null while suspended."]


class UnrankedLeaderJson(RatedJson):
    player: PlayerJson


class LeaderJson(UnrankedLeaderJson):
    rank: Annotated[int, "Equal ratings share a rank."]


class StatisticsJson(TypedDict):
    matches: int
    wins: int
    abandoned: Annotated[int, "Matches that ended with the player gone or timed out."]
    hands: int
    points_per_hand: float | None
    moons: int
    queens_taken: int
    timeouts: int


class PublicProfileJson(PlayerJson):
    bio: str
    created_at: datetime
    ratings: list[RatingJson]
    statistics: StatisticsJson
    daily_streak: Annotated[int, "Days in a row on which they have finished the daily deal."]


class ExportedResultJson(TypedDict):
    match: str
    ended_at: datetime
    place: int
    rating_change: int | None


class RatingsExport(TypedDict):
    ratings: list[RatingJson]
    statistics: StatisticsJson
    results: Iterable[ExportedResultJson]
