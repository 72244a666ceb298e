from config.core.errors import Errors
from config.core.feeds.sources import Feed, FeedSource
from players.models import Player
from players.notifications.answers import NotificationJson, notifications_json
from players.notifications.inbox import INBOXES
from players.notifications.models import Inbox
from players.notifications.selectors import items_of


class Notifications(FeedSource[None]):
    def __init__(self, key: str) -> None:
        head = Inbox.objects.filter(pk=key).values_list("seq", flat=True).first()
        if head is None:
            raise Errors.not_found()
        self.key, self.channel, self.head = key, INBOXES.channel(key), head

    def viewpoint(self, player: Player) -> None:
        if player.pk != self.key:
            raise Errors.not_found()

    def feed(self, viewpoint: None, until: str | None) -> Feed:
        return Feed("notifications", self.channel, self.head, self._read)

    def needs_query(self, after: int) -> bool:
        return after < self.head

    def _read(self, after: int, limit: int) -> list[NotificationJson]:
        items = items_of(self.key).filter(seq__gt=after, seq__lte=self.head)
        return notifications_json(self.key, list(items.order_by("seq")[:limit]))
