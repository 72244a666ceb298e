"""Filtering and ordering lists of matches. A page takes the same few queries at any length."""

from datetime import UTC, datetime
from typing import Any

from django.db.models import (
    BigIntegerField,
    Case,
    Exists,
    Func,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    Value,
    When,
)
from django.db.models.functions import Coalesce

from games.chat.unread import said_or_removed_since, unread_messages
from games.matches.models import Match, Seat, Status, Visibility
from games.matches.selectors import matches_of, seats_needing
from players.blocks.selectors import kept_apart
from players.models import Player

ORDERS = {
    "created": ["-created_at"],
    "deadline": ["urgency", "-created_at"],
    "ended": ["-ended", "-created_at"],
}

_NEVER = 2**40  # seconds since the epoch
_LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)


class _Deadline(Func):
    """A seat's deadline in `clocks`. Django's own lookup takes a number for a list's index."""

    output_field = BigIntegerField()
    template, arg_joiner = "(%(expressions)s::text ->> 'deadline')::bigint", " -> "

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        template = "json_extract(%(expressions)s || '.deadline')"
        return self.as_sql(compiler, connection, template=template, arg_joiner=", '$.' || ")


def own_matches(player: Player, filters: dict[str, Any]) -> QuerySet[Match]:
    """`filters` is what `MatchesQuery` read. Page the result by `ORDERS[filters["order"]]`."""
    switches: dict[str, QuerySet[Any]] = {
        "needs_me": seats_needing(player.pk),
        "unread": unread_messages(player),
    }
    having = [(rows, filters[name]) for name, rows in switches.items() if name in filters]
    if "with" in filters:
        having.append((filters["with"].seats.filter(match__in=player.seats.values("match")), True))
    matches = matches_of(player, filters.get("status", ()), filters.get("your_turn"), having)
    if "rated" in filters:
        matches = matches.filter(rated=filters["rated"])
    if "since" in filters:
        since = filters["since"]
        chatted = Q(pk__in=said_or_removed_since(player, since).values("match"))
        matches = matches.filter(Q(moved_at__gte=since) | Q(revised_at__gte=since) | chatted)
    if filters["order"] == "deadline":
        own_seat = Seat.objects.filter(match=OuterRef("pk"), player=player).order_by()
        deadline = _Deadline("clocks", Subquery(own_seat.values("number")[:1]))
        # After the clocks comes whatever else needs the player, and then the rest.
        needing = Q(pk__in=switches["needs_me"].values("match"))
        otherwise = Case(
            When(needing, then=_NEVER), default=_NEVER + 1, output_field=BigIntegerField()
        )
        matches = matches.annotate(urgency=Coalesce(deadline, otherwise))
    return _with_end(matches)


def public_history(player: Player) -> QuerySet[Match]:
    return _with_end(matches_of(player, [Status.FINISHED]).filter(visibility=Visibility.PUBLIC))


def tables_in_play(watcher: Player) -> QuerySet[Match]:
    """Public matches under way, with nobody whom a block keeps from the watcher."""
    apart = Seat.objects.filter(kept_apart(watcher.pk, "player"), match=OuterRef("pk"))
    return Match.objects.filter(
        ~Exists(apart),
        # Every one has a running clock or a bot due. This lets the query use two small indexes.
        Q(due_at__isnull=False) | Q(bots_woken_at__isnull=False),
        status=Status.ACTIVE,
        visibility=Visibility.PUBLIC,
    )


def _with_end(matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.annotate(ended=Coalesce("ended_at", Value(_LONG_AGO)))
