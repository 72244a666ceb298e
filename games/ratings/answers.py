"""The shapes of profiles, leaderboards and exported ratings."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, TypedDict

from games.ratings.skill import MATCHES_TO_ESTABLISH
from players.public.answers import PlayerJson


class RatedJson(TypedDict):
    rating: int
    matches: Annotated[int, "Rated matches of this preset."]
    played: Annotated[
        float, "What they add up to in full matches. Short ones and repeated opponents add less."
    ]
    provisional: Annotated[bool, f"True while `played` is below {MATCHES_TO_ESTABLISH}."]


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


class HeadToHeadJson(TypedDict):
    matches: Annotated[int, "Those in which you were opponents."]
    wins: Annotated[int, "You finished ahead of them."]
    losses: int
    draws: int


class PublicProfileJson(PlayerJson):
    bio: str
    created_at: datetime
    ratings: list[RatingJson]
    statistics: StatisticsJson
    daily_streak: Annotated[int, "Days in a row on which they have finished the daily deal."]
    head_to_head: Annotated[HeadToHeadJson | None, "Your record against them, if you have one."]


class ExportedResultJson(TypedDict):
    match: str
    ended_at: datetime
    place: int
    rating_change: int | None


class RatingsExport(TypedDict):
    ratings: list[RatingJson]
    statistics: StatisticsJson
    results: Iterable[ExportedResultJson]
