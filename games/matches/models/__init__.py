from games.matches.models.log import Actor, Hand, Move
from games.matches.models.matches import (
    LIVE_STATUSES,
    MAX_MATCH_NAME_LENGTH,
    Damage,
    Match,
    Status,
    Visibility,
)
from games.matches.models.seats import Away, FormerSeat, Removal, Search, Seat, SeatKind

__all__ = [
    "LIVE_STATUSES",
    "MAX_MATCH_NAME_LENGTH",
    "Actor",
    "Away",
    "Damage",
    "FormerSeat",
    "Hand",
    "Match",
    "Move",
    "Removal",
    "Search",
    "Seat",
    "SeatKind",
    "Status",
    "Visibility",
]
