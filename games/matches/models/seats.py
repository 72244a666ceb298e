"""Who sits at a match, and who is kept from it."""

from django.db import models

from games.matches.models.matches import Match
from players.models import Player


class SeatKind(models.TextChoices):
    PLAYER = "player"
    BOT = "bot"
    OPEN = "open"
    INVITED = "invited"


class Away(models.TextChoices):
    """Why a bot stands in. Only after a timeout can the player return."""

    TIMEOUT = "timeout"
    LEFT = "left"
    REMOVED = "removed"


class Search(models.TextChoices):
    """Whom a player was willing to meet, if quick match gave them their seat."""

    ANYONE = "anyone"
    PEOPLE = "people"


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, db_index=False, related_name="seats")
    number = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=10, choices=SeatKind)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="seats")
    bot = models.CharField(max_length=10, blank=True)
    away = models.CharField(max_length=10, choices=Away, blank=True)
    entropy = models.CharField(max_length=64, blank=True)
    search = models.CharField(max_length=10, choices=Search, blank=True)
    timeouts_in_a_row = models.PositiveSmallIntegerField(default=0)
    timeouts = models.PositiveIntegerField(default=0)
    plan = models.JSONField(default=dict)
    # A copy of what `games.ratings` holds, so that showing a match takes no further query.
    rating_change = models.IntegerField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="seat_number")]

    def __str__(self) -> str:
        return f"Seat {self.number} of {self.match_id}"

    @property
    def is_vacant(self) -> bool:
        return self.kind in (SeatKind.OPEN, SeatKind.INVITED)

    @property
    def is_present(self) -> bool:
        """A person sits here and makes their own moves."""
        return self.kind == SeatKind.PLAYER and not self.away

    @property
    def is_kept(self) -> bool:
        """A person sits here, or can come back."""
        return self.kind == SeatKind.PLAYER and self.away in ("", Away.TIMEOUT)


class Removal(models.Model):
    """A player who was removed from a table, and is kept from it until its host invites them."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="removals")
    player = models.ForeignKey(Player, models.CASCADE, related_name="removals")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Removal of {self.player_id} from {self.match_id}"
