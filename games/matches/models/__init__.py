from games.matches.models.log import Actor, Hand, Move
from games.matches.models.matches import LIVE_STATUSES, Damage, Match, Status, Visibility
from games.matches.models.seats import Away, Removal, Search, Seat, SeatKind

__all__ = [
    "LIVE_STATUSES",
    "Actor",
    "Away",
    "Damage",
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
