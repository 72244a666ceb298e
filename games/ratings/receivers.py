"""What ratings do when a match ends, and when an account is exported, deleted or merged."""

from django.db.models import Q

from config.core.keysets import in_batches
from games.engine.events import MatchCancelled
from games.matches.models import Status
from games.matches.selectors import matches_of
from games.matches.table import Table
from games.ratings import selectors, services
from games.ratings.answers import RatingsExport
from games.ratings.models import Pair
from players.models import Player


def follow_match(table: Table) -> None:
    match = table.match
    if match.status == Status.ANNULLED:
        services.take_back(match)
    elif not match.deals and (match.status == Status.FINISHED or _was_deserted(table)):
        services.record_match(table)


def _was_deserted(table: Table) -> bool:
    """It was under way, and was cancelled because everybody had gone."""
    by_itself = any(
        isinstance(event, MatchCancelled) and event.reason in ("abandoned", "expired")
        for event in table.new_events
    )
    return by_itself and table.state.hand is not None


def export_ratings(player: Player) -> RatingsExport:
    counted = in_batches(player.performances.filter(counted=True), "ended_at")
    return {
        "ratings": selectors.ratings_json(player),
        "statistics": selectors.statistics_json(player, own=True),
        "results": (
            {
                "match": row.match_id,
                "ended_at": row.ended_at,
                "place": row.place,
                "rating_change": row.rating_change,
            }
            for row in counted
        ),
    }


def erase_ratings(player: Player) -> None:
    """Their opponents keep what they won and lost."""
    player.ratings.all().delete()
    pairs = Pair.objects.filter(Q(first=player) | Q(second=player))
    # Lock the pairs first, so that no match adds an encounter to one while it is deleted.
    list(pairs.select_for_update().order_by("pk"))
    pairs.delete()
    player.performances.all().delete()
    player.seats.exclude(rating_change=None).update(rating_change=None)


def merge_statistics(guest: Player, account: Player) -> None:
    """A guest cannot play rated, so there is no rating to move."""
    moved = guest.performances.exclude(match__in=matches_of(guest))
    moved.exclude(match__in=account.performances.values("match")).update(player=account)
