from django.db import models
from django.db.models import Q

from games.matches.models import Hand
from players.asking import AskedFor


class Analysis(AskedFor):
    """One seat's decisions in one scored hand. It is work to do while it has a `due_at`."""

    hand = models.ForeignKey(Hand, models.CASCADE, db_index=False, related_name="+")
    seat = models.PositiveSmallIntegerField()
    due_at = models.DateTimeField(
        null=True, help_text="When a worker may take it up. Taking it moves this on."
    )
    decisions = models.JSONField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0, db_default=0)
    failed_at = models.DateTimeField(null=True, help_text="When the last attempt was given up.")

    class Meta:
        verbose_name_plural = "analyses"
        constraints = [models.UniqueConstraint(fields=["hand", "seat"], name="analysis_seat")]
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="analysis_due")
        ]

    def __str__(self) -> str:
        return f"Analysis of seat {self.seat} in {self.hand}"
