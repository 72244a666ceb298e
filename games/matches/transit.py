"""A live match's changed table, as it travels to processes that then need not load it.

It has the match's row, its seats and its new moves. Whoever reads it already holds an earlier
table, and takes the rest from that: the players, and the columns that decide the deals to come.
"""

from hashlib import blake2b
from typing import Any

import orjson

from config.core import rows
from games.matches.formats import UnknownFormat
from games.matches.models import Match, Move, Seat
from games.matches.table import Billing, Table
from players.models import Player
from players.public.selectors import public_player

VERSION = 2  # Raise it when a value's meaning changes. A new column is noticed without it.
_NEVER_SENT = ("secret", "deals", "rules")  # They never change.


def dump_table(table: Table) -> bytes:
    return orjson.dumps(
        {
            "v": VERSION,
            "players": players_digest(table),
            "match": rows.to_json(table.match, without=_NEVER_SENT),
            "seats": [rows.to_json(seat) for seat in table.seats],
            "moves": [rows.to_json(move) for move in table.new_moves],
            "former_players": list(table.former_players),
            "billing": table.billing,
        }
    )


def load_table_after(earlier: Table, dumped: bytes) -> Table | None:
    """None if the players are not as `earlier` has them. It makes no query."""
    sent: dict[str, Any] = orjson.loads(dumped)
    if sent["v"] != VERSION:
        raise UnknownFormat(f"It has version {sent['v']}, and this release reads {VERSION}.")
    if sent["players"] != players_digest(earlier):
        return None
    kept = {name: getattr(earlier.match, name) for name in _NEVER_SENT}
    seats = [rows.from_json(Seat, seat) for seat in sent["seats"]]
    for seat, before in zip(seats, earlier.seats, strict=True):
        seat.player = before.player
        if seat.substitute_id:
            seat.substitute = before.substitute
    table = Table(rows.from_json(Match, sent["match"] | kept), seats)
    table.new_moves = [rows.from_json(Move, move) for move in sent["moves"]]
    table.former_players = frozenset(sent["former_players"])
    table.billing = Billing(**sent["billing"]) if sent["billing"] else None
    return table


def players_digest(table: Table) -> str:
    """Of who is in or invited to each seat, and of all that a match shows of them."""
    shown = [
        (seat.player_id and _shown(seat.player), seat.substitute_id and _shown(seat.substitute))
        for seat in table.seats
    ]
    return blake2b(orjson.dumps(shown), digest_size=16).hexdigest()


def _shown(player: Player | None) -> object:
    return player and (public_player(player), player.vacation_until, player.vacation_number)
