"""A match's settings, its status, and a snapshot of where its log has got to."""

from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone

from config.core.models import PublicModel
from players.models import Player

MAX_MATCH_NAME_LENGTH = 40
PACKED_WHEN_IDLE_FOR, PACKED_WHEN_ENDED_FOR = timedelta(days=7), timedelta(hours=1)


class Status(models.TextChoices):
    WAITING = "waiting"
    ACTIVE = "active"
    PAUSED = "paused"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    ANNULLED = "annulled"


LIVE_STATUSES = (Status.WAITING, Status.ACTIVE, Status.PAUSED)


class Visibility(models.TextChoices):
    PRIVATE = "private"
    PUBLIC = "public"


class Match(PublicModel):
    # Fixed at creation.
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    preset = models.CharField(max_length=30)
    rules = models.JSONField()
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.PRIVATE)
    rated = models.BooleanField(default=False)
    turn_seconds = models.PositiveIntegerField(null=True)
    hints = models.BooleanField(default=False)
    play_forced = models.BooleanField(default=False)
    finish_early = models.BooleanField(default=False)
    deals = models.JSONField(null=True)
    secret = models.CharField(max_length=64)
    quick = models.BooleanField(default=False)
    pool = models.CharField(
        max_length=32, blank=True, help_text="Alike for tables that quick match treats alike."
    )
    tournament_id = models.CharField(max_length=20, blank=True)
    previous = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        db_index=False,
        related_name="+",
        help_text="The match of which this is a rematch.",
    )

    # The table.
    name = models.CharField(max_length=MAX_MATCH_NAME_LENGTH, blank=True)
    named_by = models.ForeignKey(
        Player, models.PROTECT, null=True, db_index=False, related_name="named_matches"
    )
    earlier = models.JSONField(null=True, help_text="The series before this match.")
    sealed = models.BooleanField(
        default=False, help_text="Others have yet to play its deals, so they stay secret."
    )
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    pause_reason = models.CharField(max_length=20, blank=True)
    host_seat = models.PositiveSmallIntegerField(null=True)
    invite_code = models.CharField(max_length=12, blank=True)
    salt = models.TextField(blank=True)
    rematch = models.ForeignKey(
        "self", models.SET_NULL, null=True, db_index=False, related_name="+"
    )
    ended_at = models.DateTimeField(null=True)

    # Where the log has got to, so that a move costs the same in hand 100 as in hand 1.
    seq = models.PositiveIntegerField(default=0)
    hand_start_seq = models.PositiveIntegerField(default=0)
    snapshot = models.JSONField()
    prompted = models.PositiveIntegerField(
        default=0, help_text="A bit for each person who is to move."
    )
    moved_at = models.DateTimeField(default=timezone.now)
    # When what its players see last changed with no event. `since=` finds it by this too.
    revised_at = models.DateTimeField(null=True)
    # By seat, the last event read. It is here, so that a move advances it with no further query.
    read_seqs = models.JSONField(default=dict)
    # Where people play with no clock: by seat and hand, since when it has waited.
    waits = models.JSONField(null=True)

    # Work that is due. The sweep finds the bots' by its own index, and the rest by `due_at`.
    clocks = models.JSONField(default=dict)
    # By seat, the quiet hours that its clocks use, and since when.
    rests = models.JSONField(null=True)
    bots_due_since = models.DateTimeField(null=True)
    bots_woken_at = models.DateTimeField(null=True)
    has_expert = models.BooleanField(
        default=False, db_default=False, help_text="It decides in which queue its bots wait."
    )
    fill_at = models.DateTimeField(null=True)
    expires_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True)
    # Set while its log has rows. A move does not put it off, which would rewrite its index.
    pack_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="match_due"),
            models.Index(fields=["pack_at"], condition=Q(pack_at__isnull=False), name="match_pack"),
            models.Index(
                fields=["bots_woken_at"],
                condition=Q(bots_woken_at__isnull=False),
                name="match_bots_due",
            ),
            models.Index(
                fields=["pool", "created_at"], condition=Q(status="waiting"), name="match_waiting"
            ),
            models.Index(
                fields=["named_by"], condition=Q(named_by__isnull=False), name="match_named_by"
            ),
            models.Index(
                fields=["previous"], condition=Q(previous__isnull=False), name="match_previous"
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["invite_code"], condition=~Q(invite_code=""), name="match_invite_code"
            )
        ]

    def __str__(self) -> str:
        return self.id

    @property
    def is_live(self) -> bool:
        """False once the match can never go on."""
        return self.status in LIVE_STATUSES

    @property
    def is_swiss_table(self) -> bool:
        """A Swiss table always has a clock and a duplicate never does, so this takes no query."""
        return bool(self.tournament_id) and self.turn_seconds is not None

    @property
    def is_in_play(self) -> bool:
        return self.status in (Status.ACTIVE, Status.PAUSED)

    @property
    def packable_at(self) -> datetime:
        return self.moved_at + (PACKED_WHEN_IDLE_FOR if self.is_live else PACKED_WHEN_ENDED_FOR)

    @property
    def hides_secret(self) -> bool:
        return self.is_live or self.sealed


class Damage(models.Model):
    """A match that could not be read or changed, and is left alone until `retry_at`."""

    # It has no database constraint, so that writing a row never waits for the match's lock.
    match = models.OneToOneField(
        Match, models.CASCADE, primary_key=True, db_constraint=False, related_name="damage"
    )
    cause = models.CharField(max_length=100)
    found_at = models.DateTimeField()
    retry_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Damage to {self.match_id}"
