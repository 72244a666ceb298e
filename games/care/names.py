"""A match's name. It is a user's text, so the match keeps who wrote it."""

from config.core.rate_limits import RateLimit
from games.engine.events import MatchRenamed
from games.matches.changes import changing
from games.matches.models import Actor, Match
from games.matches.selectors import require_host
from games.matches.table import Table
from players.availability.locks import acting
from players.availability.services import require_not_muted
from players.models import Player

NEW_NAMES = RateLimit("changes to the names of matches", "30/hour")


def rename(match_id: str, host: Player, name: str | None = None) -> Table:
    """None leaves the name as it is. A muted host can only remove it."""
    with acting(host), changing(match_id) as table:
        require_host(table, host)
        if name is not None and name != table.match.name:
            if name:
                require_not_muted(host)
                NEW_NAMES.spend(host.pk)
            table.match.name, table.match.named_by = name, host if name else None
            table.log(Actor.PLAYER, MatchRenamed("host"))
    return table


def clear_by_moderator(table: Table) -> None:
    table.match.name, table.match.named_by = "", None
    table.log(Actor.MODERATOR, MatchRenamed("moderator"))


def carried_name(match: Match) -> tuple[str, Player | None]:
    """The name for a rematch, and its author, unless they could not publish it now."""
    author = match.named_by
    return (
        (match.name, author) if author and author.is_active and not author.is_muted else ("", None)
    )
