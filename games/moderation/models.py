from typing import Self

from django.db import models
from django.utils import timezone

from config.core.models import AppendOnlyModel
from games.matches.models import Match
from games.moderation.reports.models import Report
from games.tournaments.models import Tournament
from players.models import Player

MAX_REASON_LENGTH = 500


class Action(models.TextChoices):
    """Everything that a moderator can do. The label is how the audit log words it."""

    PAUSE = "pause", "Paused the match"
    RESUME = "resume", "Resumed the match"
    EXTEND = "extend", "Extended the deadline"
    REPLACE = "replace", "Removed from the match"
    WAKE = "wake", "Woke the bots"
    CANCEL = "cancel", "Cancelled the match"
    ANNUL = "annul", "Annulled the match"
    REMOVE_MESSAGE = "remove_message", "Removed a message"
    CLEAR_NAME = "clear_name", "Cleared the match's name"

    WARN = "warn", "Warned"
    WITHDRAW_WARNING = "withdraw_warning", "Withdrew a warning"
    MUTE = "mute", "Muted"
    UNMUTE = "unmute", "Lifted the mute"
    RESET_NAME = "reset_name", "Reset the name"
    RESTORE_NAME = "restore_name", "Restored the name"
    SUSPEND = "suspend", "Suspended"
    UNSUSPEND = "unsuspend", "Lifted the suspension"
    REVOKE_TOKENS = "revoke_tokens", "Revoked all tokens"

    DISABLE_APP = "disable_app", "Disabled the app"
    ENABLE_APP = "enable_app", "Enabled the app"

    CANCEL_TOURNAMENT = "cancel_tournament", "Cancelled the tournament"
    RENAME_TOURNAMENT = "rename_tournament", "Renamed the tournament"
    DISQUALIFY = "disqualify", "Disqualified"
    ANNUL_TABLE = "annul_table", "Annulled a table"

    UPHOLD_REPORT = "uphold_report", "Upheld a report"
    DISMISS_REPORT = "dismiss_report", "Dismissed a report"

    BAR_WORDS = "bar_words", "Barred words"
    UNBAR_WORDS = "unbar_words", "Allowed words again"

    APPOINT = "appoint", "Made a moderator"
    STAND_DOWN = "stand_down", "Ended the moderator role"


def action_choices() -> list[tuple[str, str]]:
    """Given to the field as a function, so that a new action needs no migration."""
    return [(action.value, action.label) for action in Action]


class AuditEntry(AppendOnlyModel):
    """One act of a moderator, written in the same transaction as the act."""

    at = models.DateTimeField(default=timezone.now)
    moderator = models.ForeignKey(Player, models.PROTECT, related_name="+")
    action = models.CharField(max_length=20, choices=action_choices)
    reason = models.CharField(max_length=MAX_REASON_LENGTH)
    note = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="audit_entries")
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="audit_entries")
    report = models.ForeignKey(Report, models.PROTECT, null=True, related_name="audit_entries")
    tournament = models.ForeignKey(
        Tournament, models.PROTECT, null=True, related_name="audit_entries"
    )
    until = models.DateTimeField(null=True)
    details = models.JSONField(default=dict)
    lifts: "models.OneToOneField[Self | None]" = models.OneToOneField(
        "self", models.PROTECT, null=True, related_name="lifted_by"
    )
    submission = models.CharField(
        max_length=32, blank=True, db_index=True, help_text="Identifies the form that was sent."
    )

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "audit entries"
        default_permissions = ["view"]
        permissions = [
            ("act_on_matches", "Can act on matches and their chat"),
            ("act_on_players", "Can act on players"),
            ("decide_reports", "Can decide reports"),
        ]

    def __str__(self) -> str:
        return f"Entry {self.pk}"

    @property
    def summary(self) -> str:
        """What was done. Where an action can end in several ways, the way that it did."""
        return str(self.details.get("outcome") or self.get_action_display())


class MergedGuest(models.Model):
    """Links a merged guest to the account, since the guest's audit entries cannot be moved."""

    guest = models.OneToOneField(Player, models.PROTECT, primary_key=True, related_name="+")
    account = models.ForeignKey(Player, models.PROTECT, related_name="merged_guests")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.guest_id} became {self.account_id}"


class FormerTie(models.Model):
    """A moderator's ended friendship, block or tournament entry. It is a tie for a while yet."""

    moderator = models.ForeignKey(Player, models.PROTECT, related_name="former_ties")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="+")
    ended_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.moderator_id} and {self.player_id or self.tournament_id}"


class DailyCount(models.Model):
    """A day of the dashboard's chart. Nothing else remembers that a match was once stalled."""

    day = models.DateField(primary_key=True)
    live = models.PositiveIntegerField(default=0, help_text="The most at one time.")
    stalled = models.PositiveIntegerField(default=0, help_text="The most at one time.")
    finished = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.day)
