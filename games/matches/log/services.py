from games.matches.changes import changing
from games.matches.selectors import require_seat
from players.models import Player


def mark_read(match_id: str, player: Player, seq: int) -> int:
    """Move the player's marker in a match's log forward, and return where it is."""
    with changing(match_id) as table:
        seat = require_seat(table, player).number
        table.mark_read(seat, seq)
    return table.read_seq(seat)
