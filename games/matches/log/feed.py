from functools import partial
from typing import Any, Self

from config.core.feeds.sources import Feed, FeedSource
from games.matches.api.presentation import match_json
from games.matches.log.entries import Logged, logged_after, logged_in, shown_to_holder
from games.matches.models import Status
from games.matches.news import MATCHES, turn_channel
from games.matches.selectors import load_table, require_visible
from games.matches.table import Table
from games.matches.transit import load_table_after, players_digest
from players.models import Player
from players.public.edits import PLAYERS

_KEPT_EVENTS = 32  # A source lives as long as its readers wait, so it keeps no backlog.


class MatchEvents(FeedSource[Player | None]):
    """Each seat's player has a viewpoint of their own, and all spectators share None."""

    def __init__(self, key: str, table: Table | None = None) -> None:
        self._table = table = table or load_table(key)
        self.key, self.channel, self.head = key, MATCHES.channel(key), table.match.seq
        shown = [one for seat in table.seats for one in (seat.player_id, seat.substitute_id)]
        shown.append(table.match.named_by_id)  # The name goes with its author's account.
        self.also_shows = {PLAYERS.channel(player_id): 0 for player_id in shown if player_id}
        self._latest = logged_in(table.match, table.new_moves)

    def after_change(self, value: Table) -> Self | None:
        # A move can overtake a new name, or the reverse. Only a load can tell which is the later.
        if players_digest(value) != players_digest(self._table):
            return None
        source = type(self)(self.key, value)
        if source._latest[0].seq == self.head + 1:  # Readers may be a few moves behind.
            source._latest = self._latest[-_KEPT_EVENTS:] + source._latest
        return source

    def load_change(self, dumped: bytes) -> Table | None:
        return load_table_after(self._table, dumped)

    def viewpoint(self, player: Player) -> Player | None:
        require_visible(self._table, player)
        return player if self._table.seat_of(player) else None

    def feed(self, viewpoint: Player | None, until: str | None) -> Feed:
        table, channel, ready = self._table, self.channel, None
        seat = table.viewpoint(viewpoint) if viewpoint else None
        # A paused match waits for its next event, since ending each poll at once would make
        # clients spin for as long as the pause lasts.
        if until and table.match.status != Status.PAUSED:
            ready = seat in table.prompts or not table.match.is_live
            channel = turn_channel(self.key, seat)
        return Feed(
            "events",
            channel,
            self.head,
            read=partial(self._read, seat),
            extras=lambda: {"match": match_json(table, viewpoint)},
            ready=ready,
        )

    def needs_query(self, after: int) -> bool:
        """The latest events are in memory, which is all that a reader who is up to date needs."""
        first_in_memory = self._latest[0].seq if self._latest else self.head + 1
        return after + 1 < first_in_memory

    def _read(self, seat: int | None, after: int, limit: int) -> list[dict[str, Any]]:
        return shown_to_holder(self._logged_after(after, limit), self._table, seat)

    def _logged_after(self, after: int, limit: int) -> list[Logged]:
        if not self.needs_query(after):
            return [entry for entry in self._latest if entry.seq > after][:limit]
        logged = logged_after(self._table.match, after, limit)
        if self.head - after <= min(limit, _KEPT_EVENTS):
            self._latest = logged
        return logged
