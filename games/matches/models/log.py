"""The log. `Move` is the truth about a match, and `Hand` holds what follows from it."""

from django.db import models

from config.core.models import AppendOnlyModel
from games.matches.models.matches import Match


class Hand(models.Model):
    """A deal and, once it is scored, how it went. Until then all of it is hidden."""

    match = models.ForeignKey(Match, models.CASCADE, db_index=False, related_name="hands")
    number = models.PositiveSmallIntegerField()
    start_seq = models.PositiveIntegerField()
    deal = models.JSONField()
    leftovers = models.JSONField()
    passes = models.JSONField(null=True)
    tricks = models.JSONField(default=list)
    moon = models.JSONField(null=True)
    shooter = models.PositiveSmallIntegerField(null=True)
    revokes = models.JSONField(null=True)
    scores = models.JSONField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="hand_number")]

    def __str__(self) -> str:
        return f"Hand {self.number} of {self.match_id}"


class Actor(models.TextChoices):
    PLAYER = "player"
    BOT = "bot"
    CLOCK = "clock"
    SYSTEM = "system"
    MODERATOR = "moderator"


class Move(AppendOnlyModel):
    """One accepted action, and the events that it caused. `turn` is set if it answers a prompt."""

    match = models.ForeignKey(Match, models.CASCADE, db_index=False, related_name="moves")
    first_seq = models.PositiveIntegerField()
    last_seq = models.PositiveIntegerField()
    actor = models.CharField(max_length=10, choices=Actor)
    seat = models.PositiveSmallIntegerField(null=True)
    turn = models.PositiveSmallIntegerField(null=True)
    events = models.JSONField()
    at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "first_seq"], name="move_seq"),
            models.UniqueConstraint(fields=["match", "seat", "turn"], name="move_turn"),
        ]

    def __str__(self) -> str:
        return f"Move {self.first_seq} of {self.match_id}"
