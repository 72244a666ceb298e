"""Patterns that are worth a moderator's look. None is proof, and nothing here punishes anyone."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, F, Q, QuerySet, Sum
from django.utils import timezone

from games.ratings.models import ABANDONED, Pair, Performance
from players.models import Player

MAX_LISTED = 50

RECENT = timedelta(days=30)
MIN_ABANDONED = 3
MIN_TIMEOUTS = 10

MIN_SHARED_MATCHES = 5
MIN_EXPECTED_POINTS = 75  # Below this, one or two queens would decide the share.
MAX_SHARE_GIVEN = 0.5


@dataclass(frozen=True)
class Absentee:
    player: Player
    matches: int  # all that ended recently
    abandoned: int
    timeouts: int


def absentees(player: Player | None = None, without: Player | None = None) -> list[Absentee]:
    """Who has lately kept other people waiting, or walked out on them; the worst first."""
    recent = Performance.objects.filter(ended_at__gte=timezone.now() - RECENT)
    if player:
        recent = recent.filter(player=player)
    if without:
        recent = recent.exclude(player=without)
    worst = list(
        recent.filter(lapsed=True)
        .values("player")
        .annotate(abandoned=Count("pk", filter=ABANDONED), timed_out=Sum("timeouts"))
        .filter(Q(abandoned__gte=MIN_ABANDONED) | Q(timed_out__gte=MIN_TIMEOUTS))
        .order_by("-abandoned", "-timed_out", "player")
        .values_list("player", "abandoned", "timed_out")[:MAX_LISTED]
    )
    players = Player.objects.in_bulk([player_id for player_id, _, _ in worst])
    played = dict(recent.filter(player__in=players).values_list("player").annotate(Count("pk")))
    return [
        Absentee(players[player_id], played.get(player_id, 0), abandoned, timeouts)
        for player_id, abandoned, timeouts in worst
    ]


def sparing_pairs() -> QuerySet[Pair]:
    """Regular rated opponents who give each other far fewer points than they give anyone else.

    `PenaltyChoices` says what is counted.
    """
    return Pair.objects.filter(
        matches__gte=MIN_SHARED_MATCHES,
        expected__gte=MIN_EXPECTED_POINTS,
        given__lte=F("expected") * MAX_SHARE_GIVEN,
    )


def worst_pairs(player: Player | None = None, without: Player | None = None) -> list[Pair]:
    """The pairs who spared each other most points come first."""
    pairs = sparing_pairs()
    if without:
        pairs = pairs.exclude(first=without).exclude(second=without)
    if player:
        pairs = pairs.filter(Q(first=player) | Q(second=player))
    by_points_spared = pairs.order_by(F("given") - F("expected"), "pk")
    return list(by_points_spared.select_related("first", "second")[:MAX_LISTED])
