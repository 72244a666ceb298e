"""Patterns that are worth a moderator's look. None is proof, and nothing here punishes anyone."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, F, Q, QuerySet, Sum
from django.db.models.functions import Least
from django.utils import timezone

from games.ratings.models import ABANDONED, RATED, Pair, Performance
from games.ratings.skill import FULL_MATCH_HANDS
from players.models import Player

MAX_LISTED = 50

RECENT = timedelta(days=30)
MIN_ABANDONED = 3
MIN_TIMEOUTS = 10

MIN_SHARED_MATCHES = 5
MIN_EXPECTED_POINTS = 75  # Below this, one or two queens would decide the share.
MAX_SHARE_GIVEN = 0.5

MIN_WALKOVERS = 5
MIN_WALKOVER_PERCENT = 50
MIN_WINS = 8
MIN_WIN_PERCENT = 90
OPPONENTS_NAMED = 5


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


@dataclass(frozen=True)
class EasyWinner:
    player: Player
    matches: int  # the rated ones that ended recently
    wins: int
    walkovers: int
    opponents: int
    most_met: list[tuple[Player, int]]  # with the number of matches


def easy_winners(player: Player | None = None, without: Player | None = None) -> list[EasyWinner]:
    """Whose rated opponents have lately kept leaving, or kept losing; the worst first."""
    recent = Performance.objects.filter(RATED, ended_at__gte=timezone.now() - RECENT)
    if player:
        recent = recent.filter(player=player)
    if without:
        recent = recent.exclude(player=without)
    won, walked_over = Q(place=1), Q(walkover=True)
    length = Least("hands", FULL_MATCH_HANDS)
    worst = list(
        recent.values("player")
        .annotate(
            matches=Count("*"),
            wins=Count("player", filter=won),
            walkovers=Count("player", filter=walked_over),
        )
        .alias(
            length=Sum(length),
            wins_length=Sum(length, filter=won),
            walkovers_length=Sum(length, filter=walked_over),
        )
        .filter(
            _often("walkovers", MIN_WALKOVERS, MIN_WALKOVER_PERCENT)
            | _often("wins", MIN_WINS, MIN_WIN_PERCENT)
        )
        .order_by(-F("wins") - F("walkovers"), "player")
        .values_list("player", "matches", "wins", "walkovers")[:MAX_LISTED]
    )
    met = _opponents(recent.filter(player__in=[row[0] for row in worst]), without)
    named = {other for others in met.values() for other, _ in others[:OPPONENTS_NAMED]}
    players = Player.objects.in_bulk(named.union(row[0] for row in worst))
    return [
        EasyWinner(
            players[winner],
            matches,
            wins,
            walkovers,
            opponents=len(met[winner]),
            most_met=[(players[other], times) for other, times in met[winner][:OPPONENTS_NAMED]],
        )
        for winner, matches, wins, walkovers in worst
    ]


def _often(count: str, at_least: int, percent: int) -> Q:
    """The share goes by length, so that a few short matches hide nothing."""
    return Q(**{f"{count}__gte": at_least}, length__lte=F(f"{count}_length") * 100 / percent)


def _opponents(
    performances: QuerySet[Performance], without: Player | None
) -> dict[str, list[tuple[str, int]]]:
    """By player, whom they met and how often, the most often first."""
    theirs = performances.annotate(
        other=F("match__performances__player"), other_side=F("match__performances__side")
    ).filter(Q(side__lt=F("other_side")) | Q(side__gt=F("other_side")))
    counts = theirs.values_list("player", "other").annotate(times=Count("pk"))
    met = defaultdict(list)
    for player_id, other, times in counts.order_by("-times", "other"):
        if without is None or other != without.pk:
            met[player_id].append((other, times))
    return met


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
