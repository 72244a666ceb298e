"""Where ratings hear of a match's end, an export and a deletion."""

from config.core.keysets import in_batches
from games.core.table import Table
from games.engine.events import MatchCancelled
from games.models import Status
from games.ratings import selectors, services
from games.ratings.answers import RatingsExport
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
        "statistics": selectors.statistics_json(player),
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
    services.forget(player)
