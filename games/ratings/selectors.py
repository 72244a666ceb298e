"""Profiles and leaderboards."""

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce
from django.utils import timezone

from config.core.errors import Errors
from games.ratings.answers import (
    LeaderJson,
    PublicProfileJson,
    RatedJson,
    RatingJson,
    StatisticsJson,
    UnrankedLeaderJson,
)
from games.ratings.head_to_head import head_to_head_json
from games.ratings.models import ABANDONED, Rating
from games.ratings.skill import ESTABLISHED, FULL_MATCH
from games.tournaments.duplicate.daily import streak
from players.models import Player
from players.public.selectors import find_player, public_player


def profile_json(id_or_username: str, viewer: Player) -> PublicProfileJson:
    player = find_player(id_or_username)
    if player is None:
        raise Errors.not_found("player")
    return {
        **public_player(player),
        "bio": player.bio,
        "created_at": player.created_at,
        "ratings": ratings_json(player),
        "statistics": statistics_json(player, own=viewer == player),
        "daily_streak": streak(player.pk),
        "head_to_head": head_to_head_json(viewer, player),
    }


def ratings_json(player: Player) -> list[RatingJson]:
    above = _ranked().filter(
        preset=OuterRef("preset"), automated=OuterRef("automated"), points__gt=OuterRef("points")
    )
    count = Subquery(above.values("preset").annotate(count=Count("pk")).values("count"))
    ratings = player.ratings.filter(matches__gt=0).annotate(rank=Coalesce(count, 0) + 1)
    return [
        {
            "preset": rating.preset,
            **_rating_json(rating),
            "rank": None if player.is_suspended else rating.rank,
        }
        for rating in ratings.order_by("preset")
    ]


def statistics_json(player: Player, *, own: bool) -> StatisticsJson:
    """Others are not shown a sealed match, whose moons and points would tell of its cards."""
    counted = player.performances.filter(counted=True)
    sums = (counted if own else counted.exclude(match__sealed=True)).aggregate(
        matches=Count("pk"),
        wins=Count("pk", filter=Q(place=1)),
        abandoned=Count("pk", filter=ABANDONED),
        hands=Sum("hands", default=0),
        points=Sum("points", default=0),
        moons=Sum("moons", default=0),
        queens_taken=Sum("queens", default=0),
        timeouts=Sum("timeouts", default=0),
    )
    return {
        "matches": sums["matches"],
        "wins": sums["wins"],
        "abandoned": sums["abandoned"],
        "hands": sums["hands"],
        "points_per_hand": round(sums["points"] / sums["hands"], 2) if sums["hands"] else None,
        "moons": sums["moons"],
        "queens_taken": sums["queens_taken"],
        "timeouts": sums["timeouts"],
    }


def leaderboard(preset: str, automated: bool, established: bool = False) -> QuerySet[Rating]:
    board = _ranked().filter(preset=preset, automated=automated).select_related("player")
    return board.filter(played__gte=ESTABLISHED) if established else board


def starting_above(board: QuerySet[Rating], player: Player, rows: int) -> QuerySet[Rating]:
    """`board` from that many rows above the player, or all of it if they are not on it."""
    own = board.filter(player=player).first()
    if own is None:
        return board
    nearest = list(board.filter(_before(own)).order_by("points", "-pk")[:rows])
    return board.exclude(_before(nearest[-1] if nearest else own))


def _before(rating: Rating) -> Q:
    return Q(points__gt=rating.points) | Q(points=rating.points, pk__lt=rating.pk)


def _ranked() -> QuerySet[Rating]:
    ratings = Rating.objects.filter(matches__gt=0, player__deleted_at=None)
    return ratings.exclude(player__suspended_until__gt=timezone.now())


def leader_json(rating: Rating) -> UnrankedLeaderJson:
    return {"player": public_player(rating.player), **_rating_json(rating)}


def add_ranks(board: QuerySet[Rating], page: list[LeaderJson]) -> None:
    """Number one page of `board`, in one query. Equal ratings share a rank."""
    if not page:
        return
    ratings = [leader["rating"] for leader in page]
    top = ratings[0]
    counts = board.filter(points__gte=top).aggregate(
        above=Count("pk", filter=Q(points__gt=top)), level_or_above=Count("pk")
    )
    on_earlier_pages = counts["level_or_above"] - ratings.count(top)
    for leader in page:
        higher_here = ratings.index(leader["rating"])
        leader["rank"] = 1 + (on_earlier_pages + higher_here if higher_here else counts["above"])


def _rating_json(rating: Rating) -> RatedJson:
    return {
        "rating": rating.points,
        "matches": rating.matches,
        "played": rating.played / FULL_MATCH,
        "provisional": rating.played < ESTABLISHED,
    }
