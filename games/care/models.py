from django.db import models
from django.utils import timezone

from games.matches.models import MAX_MATCH_NAME_LENGTH, Match
from players.models import Player


class FormerName(models.Model):
    """A name that a match has had, so that changing it escapes no report and no moderator."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="former_names")
    author = models.ForeignKey(Player, models.PROTECT, related_name="former_match_names")
    name = models.CharField(max_length=MAX_MATCH_NAME_LENGTH)
    cleared = models.BooleanField(default=False, help_text="A moderator removed it.")
    until = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"A former name of {self.match_id}"
