from functools import partial

from config.core.feeds.sources import Feed, FeedSource
from games.chat.selectors import CHATS, items_after, last_seq
from games.matches.news import MATCHES
from games.matches.selectors import load_table, require_seat
from players.models import Block, Player


class Chat(FeedSource[Player | None]):
    """Only a block, or chat turned off, makes one reader's chat differ from another's."""

    def __init__(self, key: str) -> None:
        self.key, self.channel = key, CHATS.channel(key)
        self._table = load_table(key)
        self.head = last_seq(key)
        self.also_shows = {MATCHES.channel(key): self._table.match.seq}  # Who has a seat.
        seated = [seat.player_id for seat in self._table.seats if seat.player_id]
        blocking = Block.objects.filter(blocker__in=seated).values_list("blocker")
        blocked = Block.objects.filter(blocked__in=seated).values_list("blocked")
        self._in_a_block = {player_id for (player_id,) in blocking.union(blocked)}

    def viewpoint(self, player: Player) -> Player | None:
        require_seat(self._table, player)
        return player if player.pk in self._in_a_block or not player.chat else None

    def feed(self, viewpoint: Player | None, until: str | None) -> Feed:
        read = partial(items_after, self._table, viewpoint, self.head)
        return Feed("messages", self.channel, self.head, read)

    def needs_query(self, after: int) -> bool:
        return after < self.head
