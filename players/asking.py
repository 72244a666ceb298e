"""Work that is done for whoever last asked for it, and dropped once nobody asks."""

from datetime import timedelta
from typing import Any

from django.db import models
from django.db.models import Q, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from players.models import Player

WANTED_FOR = timedelta(minutes=10)
SETTLED = {"due_at": None, "asked_by": None}  # the columns of work that is over
_NOTED_EVERY = timedelta(minutes=1)  # so that polling seldom writes


class AskedFor(models.Model):
    """It is work to do while its `due_at` is set. Who asked is not kept beyond that."""

    due_at = models.DateTimeField(null=True)
    asked_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    asked_at = models.DateTimeField(default=timezone.now, db_default=Now())

    class Meta:
        abstract = True

    def ask_again(self, player: Player) -> None:
        """Keep it wanted, and move it to this player's turns, as the last may have a backlog."""
        now = timezone.now()
        if self.asked_by_id != player.pk or now - self.asked_at >= _NOTED_EVERY:
            unfinished = type(self)._default_manager.filter(pk=self.pk, due_at__isnull=False)
            unfinished.update(asked_by=player, asked_at=now)


def drop_unwanted(rows: QuerySet[Any]) -> None:
    """Asking again makes the row anew."""
    gone = Q(asked_by__deleted_at__isnull=False) | Q(asked_at__lt=timezone.now() - WANTED_FOR)
    unwanted = rows.filter(gone, due_at__isnull=False)
    if unwanted.exists():  # On SQLite, even deleting nothing would wait for the one writer.
        unwanted.delete()
