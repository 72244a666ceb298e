"""Who sits at a match, and who is kept from it."""

from datetime import datetime

from django.db import models
from django.db.models import Q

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
    bot_moves = models.PositiveIntegerField(
        default=0, help_text="Made for its players, at a deadline or by a stand-in."
    )
    plan = models.JSONField(default=dict)
    wants_stop = models.BooleanField(default=False)
    substitute = models.ForeignKey(
        Player,
        models.PROTECT,
        null=True,
        db_index=False,
        related_name="offered_seats",
        help_text="Who is invited to take the seat over.",
    )
    held_after_seq = models.PositiveIntegerField(
        default=0, help_text="For a substitute, the last event from before they sat down."
    )
    joined_in_vacation = models.PositiveIntegerField(
        null=True, help_text="Its player's `vacation_number` when they sat down, if it is known."
    )
    packed_turn = models.PositiveSmallIntegerField(
        default=0, help_text="While the match is live, its last turn whose answer has been packed."
    )
    is_past = models.BooleanField(
        default=False,
        db_default=False,
        help_text="Set some time after its match ends, so that counts of live seats skip it.",
    )
    # A copy of what `games.ratings` holds, so that showing a match takes no further query.
    rating_change = models.IntegerField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="seat_number")]
        indexes = [
            models.Index(
                fields=["substitute"], condition=Q(substitute__isnull=False), name="seat_substitute"
            ),
            models.Index(fields=["player"], condition=Q(is_past=False), name="seat_not_past"),
        ]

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

    @property
    def is_given_up(self) -> bool:
        """Its player has gone for good, so a substitute could take it."""
        return self.away in (Away.LEFT, Away.REMOVED)

    @property
    def vacation_end(self) -> datetime | None:
        """When its player's vacation ends, unless they sat down during that vacation."""
        if not self.is_present or self.player is None:
            return None
        if self.joined_in_vacation == self.player.vacation_number:
            return None
        return self.player.vacation_end

    def note_joining(self) -> None:
        """From now on, only a later vacation of its player's counts here."""
        self.joined_in_vacation = self.player.vacation_number if self.player else None


class FormerSeat(models.Model):
    """A seat that a player held until a substitute, or they themselves, took it from its bot.

    An `until_seq` of `MERGED_GUESTS_SEAT` marks one that stayed with a guest whom they have merged.
    """

    match = models.ForeignKey(Match, models.CASCADE, related_name="former_seats")
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="former_seats")
    away = models.CharField(max_length=10, choices=Away)
    timeouts = models.PositiveIntegerField(default=0)
    hands_scored = models.PositiveSmallIntegerField(default=0)
    until_seq = models.PositiveIntegerField(default=0)
    until = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.player_id} in seat {self.number} of {self.match_id}"


class Removal(models.Model):
    """A player who was removed from a table, and is kept from it until its host invites them."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="removals")
    player = models.ForeignKey(Player, models.CASCADE, related_name="removals")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Removal of {self.player_id} from {self.match_id}"


class ChangeCount(models.Model):
    """How often a player has changed a match or a tournament. It starts again when that ends.

    It has no foreign keys, so that it neither waits for a player's lock nor keeps a guest.
    """

    subject_id = models.CharField(max_length=20)
    player_id = models.CharField(max_length=20)
    count = models.PositiveSmallIntegerField(default=0)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["subject_id", "player_id"], name="one_change_count")
        ]

    def __str__(self) -> str:
        return f"Changes of {self.player_id} to {self.subject_id}"
