"""Storing notifications. This is on the path of every move, so each query counts."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db.models import F
from django.db.models.functions import Least
from django.utils import timezone

from config.core import rows
from config.core.feeds.topics import Topic
from config.core.feeds.wakeups import announce
from config.core.tasks import Task
from players.notifications.channels import suits_email
from players.notifications.models import NEXT_IN_QUEUE, Inbox, Notification, NotificationType

DELIVER: Task[[str]] = Task("deliveries.send")  # Takes a player's id.
INBOXES = Topic("inbox", lambda ids: Inbox.objects.filter(pk__in=ids).values_list("pk", "seq"))


@dataclass(frozen=True, slots=True)
class Notice:
    """Something to tell a player. `details` are plain JSON, with no card and no name.

    Their `other_player` is the id of whom it is about. It gets a column, where a merge finds it.
    """

    player_id: str
    type: NotificationType
    match_id: str = ""
    details: dict[str, Any] = field(default_factory=dict)
    about: str = ""


def notify(notices: Iterable[Notice]) -> None:
    """Call it once in a transaction, and last: it locks inboxes, in id order."""
    if positions := store_notices(notices):
        announce(positions)


def store_notices(notices: Iterable[Notice]) -> dict[str, int]:
    """Like `notify`, but the caller must `announce` the result, with positions of its own."""
    now = timezone.now()
    in_order = sorted(notices, key=lambda notice: notice.player_id)
    stored = [_numbered(notice, now) for notice in in_order]
    rows.insert(stored)
    return _send(stored)


def notify_many(notices: Collection[Notice]) -> None:
    """`notify` in a few queries, for one notice each to a crowd."""
    if not notices:
        return
    by_player, now = {notice.player_id: notice for notice in notices}, timezone.now()
    lock_inboxes(by_player)
    inboxes = Inbox.objects.filter(pk__in=by_player)
    inboxes.update(seq=F("seq") + 1)
    numbered = inboxes.values_list("pk", "seq", "has_instant_target", "has_email_target")
    stored = [_notification(by_player[row[0]], now, *row[1:]) for row in numbered]
    announce(_send(Notification.objects.bulk_create(stored)))


def _send(stored: list[Notification]) -> dict[str, int]:
    for player_id in {item.player_id for item in stored if item.awaits_fan_out}:
        DELIVER.enqueue(player_id)
    return {INBOXES.channel(item.player_id): item.seq for item in stored}


def lock_inboxes(player_ids: Iterable[str]) -> None:
    """Before changing stored notifications, or acting on what they say."""
    list(Inbox.objects.filter(pk__in=list(player_ids)).select_for_update().order_by("pk"))


def mark_read(player_id: str, seq: int) -> int:
    """Move the player's read marker forward, and return where it is."""
    inbox = Inbox.objects.filter(pk=player_id)
    inbox.filter(read_seq__lt=seq).update(read_seq=Least("seq", seq))
    return inbox.get().read_seq


def _numbered(notice: Notice, now: datetime) -> Notification:
    # The ORM would need one query to lock and another to write.
    [inbox] = rows.fetch(
        "UPDATE notifications_inbox SET seq = seq + 1 WHERE player_id = %s"
        " RETURNING seq, has_instant_target, has_email_target",
        [notice.player_id],
    )
    return _notification(notice, now, *inbox)


def _notification(
    notice: Notice, now: datetime, seq: int, has_instant_target: bool, has_email_target: bool
) -> Notification:
    by_email = (
        has_email_target
        and notice.about != NEXT_IN_QUEUE
        and suits_email(notice.type, notice.details.get("turn_seconds"))
    )
    details = dict(notice.details)
    return Notification(
        player_id=notice.player_id,
        seq=seq,
        type=notice.type,
        match_id=notice.match_id,
        other_player_id=details.pop("other_player", None),
        details=details,
        about=notice.about,
        at=now,
        awaits_fan_out=bool(has_instant_target or by_email),
    )
