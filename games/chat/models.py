from django.db import models

from games.matches.models import Match
from players.models import Player

MAX_MESSAGE_LENGTH = 500


class Message(models.Model):
    """What a player said. Messages and removals share one `seq`, taken under the match's lock."""

    match = models.ForeignKey(Match, models.CASCADE, db_index=False, related_name="messages")
    seq = models.PositiveIntegerField()
    author = models.ForeignKey(Player, models.PROTECT, related_name="messages")
    seat = models.PositiveSmallIntegerField(help_text="Where the author sat at the time.")
    text = models.CharField(
        max_length=MAX_MESSAGE_LENGTH, blank=True, help_text="Empty once the author is deleted."
    )
    at = models.DateTimeField()
    # Moderators still read a removed message.
    removed_at = models.DateTimeField(null=True, blank=True)
    removal_seq = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "seq"], name="message_seq"),
            models.UniqueConstraint(
                fields=["match", "removal_seq"],
                condition=models.Q(removal_seq__isnull=False),
                name="message_removal_seq",
            ),
        ]

    def __str__(self) -> str:
        return f"Message {self.seq} of {self.match_id}"


class ReadMarker(models.Model):
    """How far a player has read a match's chat, on any device."""

    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="chat_markers")
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    seq = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "match"], name="one_read_marker")]

    def __str__(self) -> str:
        return f"{self.player_id} has read {self.match_id} to {self.seq}"
