"""The log. `Move` and `Pack` are the truth about a match, and `Hand` holds what follows from it."""

from django.db import models

from config.core.models import AppendOnlyModel, JSONTextField
from games.matches.models.matches import Match


class Hand(models.Model):
    """A deal and, once it is scored, how it went. Until then all of it is hidden."""

    match = models.ForeignKey(Match, models.CASCADE, db_index=False, related_name="hands")
    number = models.PositiveSmallIntegerField()
    start_seq = models.PositiveIntegerField()
    deal = JSONTextField()
    leftovers = models.JSONField()
    passes = JSONTextField(null=True)
    tricks = JSONTextField(default=list)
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
    """One accepted action, and the events that it caused. `turn` is set if it answers a prompt.

    Older rows are replaced by packs, so read moves only through `games.matches.log.reader`.
    """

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


class Pack(AppendOnlyModel):
    """A run of moves as one compressed value, which `games.matches.log.packs` reads and writes."""

    match = models.ForeignKey(Match, models.CASCADE, db_index=False, related_name="+")
    first_seq = models.PositiveIntegerField()
    last_seq = models.PositiveIntegerField()
    last_turns = models.JSONField(help_text="By seat, the last turn that is answered here.")
    version = models.PositiveSmallIntegerField()
    data = models.BinaryField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["match", "first_seq"], name="pack_seq")]

    def __str__(self) -> str:
        return f"Pack {self.first_seq} of {self.match_id}"
