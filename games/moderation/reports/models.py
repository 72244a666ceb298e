from django.db import models
from django.utils import timezone

from config.core.models import PublicModel
from games.chat.models import MAX_MESSAGE_LENGTH, Message
from games.matches.models import MAX_MATCH_NAME_LENGTH, Match
from games.tournaments import limits
from games.tournaments.models import Tournament
from players.models import Player
from players.names.rules import MAX_NAME_LENGTH


class Reason(models.TextChoices):
    ABUSE = "abuse"
    CHEATING = "cheating"
    STALLING = "stalling"
    NAME = "name"
    OTHER = "other"


class Outcome(models.TextChoices):
    UPHELD = "upheld"
    DISMISSED = "dismissed"


class Report(PublicModel):
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    reporter = models.ForeignKey(
        Player,
        models.PROTECT,
        null=True,
        related_name="reports_made",
        help_text="Empty once the reporter is deleted.",
    )
    player = models.ForeignKey(Player, models.PROTECT, related_name="reports_against")
    match = models.ForeignKey(Match, models.PROTECT, null=True, blank=True, related_name="reports")
    message = models.ForeignKey(
        Message, models.PROTECT, null=True, blank=True, related_name="reports"
    )
    tournament = models.ForeignKey(
        Tournament, models.PROTECT, null=True, blank=True, related_name="reports"
    )
    reason = models.CharField(max_length=10, choices=Reason)
    details = models.TextField(blank=True)
    about_match_name = models.BooleanField(default=False)
    about_tournament = models.BooleanField(
        default=False, help_text="If not, `tournament` only says where they met the player."
    )

    # Copies, which outlast a change of name and the deletion of the account.
    player_name = models.CharField(max_length=MAX_NAME_LENGTH)
    message_text = models.CharField(max_length=MAX_MESSAGE_LENGTH, blank=True)
    tournament_name = models.CharField(max_length=limits.MAX_NAME_LENGTH, blank=True)
    match_name = models.CharField(
        max_length=MAX_MATCH_NAME_LENGTH, blank=True, help_text="Empty unless the player chose it."
    )

    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    resolved_at = models.DateTimeField(null=True, blank=True)
    resolved_by = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="reports_resolved"
    )

    class Meta:
        indexes = [
            models.Index(
                fields=["created_at"],
                condition=models.Q(resolved_at__isnull=True),
                name="report_open",
            )
        ]

    def __str__(self) -> str:
        return f"Report {self.pk}"

    @property
    def is_open(self) -> bool:
        return self.resolved_at is None

    @property
    def is_of_own_name(self) -> bool:
        return self.reason == Reason.NAME and not (self.about_tournament or self.about_match_name)
