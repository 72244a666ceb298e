from games.matches.models.log import Actor, Hand, Move, Pack
from games.matches.models.matches import (
    LIVE_STATUSES,
    MAX_MATCH_NAME_LENGTH,
    PACKED_WHEN_IDLE_FOR,
    Damage,
    Match,
    Status,
    Visibility,
)
from games.matches.models.seats import (
    Away,
    ChangeCount,
    FormerSeat,
    Removal,
    Search,
    Seat,
    SeatKind,
)

__all__ = [
    "LIVE_STATUSES",
    "MAX_MATCH_NAME_LENGTH",
    "PACKED_WHEN_IDLE_FOR",
    "Actor",
    "Away",
    "ChangeCount",
    "Damage",
    "FormerSeat",
    "Hand",
    "Match",
    "Move",
    "Pack",
    "Removal",
    "Search",
    "Seat",
    "SeatKind",
    "Status",
    "Visibility",
]
