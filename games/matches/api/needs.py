"""The matches that wait for a player to do something."""

from typing import TypedDict

from django.db.models import Count, F, Q, QuerySet

from games.matches.models import LIVE_STATUSES, Away, Seat, SeatKind

_YOUR_TURN, _INVITED, _AWAY = Q(to_move=1), Q(kind=SeatKind.INVITED), Q(away=Away.TIMEOUT)


class Needs(TypedDict):
    your_turn: int
    invitations: int
    away: int


def seats_needing(player_id: str) -> QuerySet[Seat]:
    """A turn, an invitation, or a seat to return to. No seat is two of these."""
    seats = Seat.objects.filter(player=player_id, match__status__in=LIVE_STATUSES)
    bit = F("match__prompted").bitrightshift(F("number")).bitand(1)  # type: ignore[arg-type]
    return seats.alias(to_move=bit).filter(_YOUR_TURN | _INVITED | _AWAY)


def count_needs(player_id: str) -> Needs:
    counts = seats_needing(player_id).aggregate(
        total=Count("pk"), invited=Count("pk", filter=_INVITED), gone=Count("pk", filter=_AWAY)
    )
    return {
        "your_turn": counts["total"] - counts["invited"] - counts["gone"],
        "invitations": counts["invited"],
        "away": counts["gone"],
    }


def count_all_needs(player_id: str) -> int:
    return seats_needing(player_id).count()
