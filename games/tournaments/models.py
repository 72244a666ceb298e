"""A tournament, its entrants, and their results, which can be rebuilt from its matches."""

from datetime import datetime
from functools import cached_property

from django.db import models
from django.db.models import Q
from django.utils import timezone

from config.core.models import AppendOnlyModel, PublicModel
from games.engine.rules import Rules
from games.matches.models import Away, Match, Visibility
from games.tournaments import limits
from players.asking import AskedFor
from players.models import Player

DUPLICATE_SEAT = 0  # where every entrant of a duplicate sits


class Format(models.TextChoices):
    DUPLICATE = "duplicate"
    SWISS = "swiss"


class TournamentStatus(models.TextChoices):
    OPEN = "open"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


LIVE = (TournamentStatus.OPEN, TournamentStatus.RUNNING)


class WhoMayEnter(models.TextChoices):
    PEOPLE = "people"
    PROGRAMS = "programs"
    BOTH = "both"


class Tournament(PublicModel):
    """Its row is locked after any match, and before inboxes."""

    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    name = models.CharField(max_length=limits.MAX_NAME_LENGTH)
    organiser = models.ForeignKey(Player, models.PROTECT, null=True, related_name="organised")
    day = models.DateField(null=True, unique=True, help_text="Set for a daily deal.")
    format = models.CharField(max_length=10, choices=Format)
    preset = models.CharField(max_length=30)
    rules = models.JSONField()
    hands = models.PositiveSmallIntegerField()
    level = models.CharField(max_length=10)
    visibility = models.CharField(max_length=10, choices=Visibility)
    admits = models.CharField(max_length=10, choices=WhoMayEnter, default=WhoMayEnter.BOTH)
    invite_code = models.CharField(max_length=12, blank=True)
    secret = models.CharField(max_length=64)
    rounds = models.PositiveSmallIntegerField(null=True)
    turn_seconds = models.PositiveIntegerField(null=True)
    starts_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField(null=True)
    finish_early = models.BooleanField(default=False)
    round_every_days = models.PositiveSmallIntegerField(null=True)

    season = models.PositiveIntegerField(default=1)
    previous = models.OneToOneField("self", models.PROTECT, null=True, related_name="next")
    first_season = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")

    status = models.CharField(
        max_length=10, choices=TournamentStatus, default=TournamentStatus.OPEN
    )
    round = models.PositiveSmallIntegerField(default=0, help_text="The last that was paired.")
    next_round_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    cancelled_by_moderator = models.BooleanField(default=False)
    entrant_count = models.PositiveIntegerField(default=0)
    seq = models.PositiveIntegerField(default=0)

    due_at = models.DateTimeField(null=True)
    told_up_to = models.BigIntegerField(
        null=True, help_text="Entrants with a higher id have yet to hear of the status."
    )
    placed_up_to = models.BigIntegerField(
        null=True, help_text="Entrants with a higher id may have an outdated `place`."
    )
    carried_up_to = models.BigIntegerField(
        null=True, help_text="The last season's entrants with a higher id have yet to be entered."
    )

    class Meta:
        default_permissions = ["view"]
        indexes = [
            models.Index(
                fields=["due_at"], condition=Q(due_at__isnull=False), name="tournament_due"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_live(self) -> bool:
        return self.status in LIVE

    @property
    def is_duplicate(self) -> bool:
        return self.format == Format.DUPLICATE

    @property
    def is_out_of_time(self) -> bool:
        return self.ends_at is not None and self.ends_at <= timezone.now()

    @property
    def is_in_play(self) -> bool:
        """Results count. That stops at `ends_at`, however late the worker is to close it."""
        return self.status == TournamentStatus.RUNNING and not self.is_out_of_time

    @property
    def next_round_time(self) -> datetime | None:
        """The earliest start of the next round, the first included."""
        if self.is_duplicate or not self.is_live:
            return None
        return self.next_round_at if self.round else self.starts_at

    @property
    def max_entrants(self) -> int:
        if self.day:
            return limits.MAX_DAILY_ENTRANTS
        return limits.MAX_DUPLICATE_ENTRANTS if self.is_duplicate else limits.MAX_SWISS_ENTRANTS

    @cached_property
    def game(self) -> Rules:
        return Rules.from_json(self.rules)

    @property
    def salt(self) -> str:
        """Shared by all of a duplicate's matches, so that they have the same deals."""
        return self.pk


class EntrantStatus(models.TextChoices):
    ENTERED = "entered"
    LEFT = "left"
    WITHDRAWN = "withdrawn"  # by the service, for absence or a suspension
    REMOVED = "removed"
    DISQUALIFIED = "disqualified"
    MERGED = "merged"  # the later of two entries that a merge gave to one player


class WithdrawnFor(models.TextChoices):
    ABSENCE = "absence"
    SUSPENSION = "suspension"


NOT_GONE = (EntrantStatus.ENTERED, EntrantStatus.WITHDRAWN)  # Nobody has ended their entry.
BARRED = (EntrantStatus.REMOVED, EntrantStatus.DISQUALIFIED)  # They cannot enter again.
STRUCK_OUT = (*BARRED, EntrantStatus.MERGED)  # Their results do not count.


class Entrant(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    joined_at = models.DateTimeField(default=timezone.now)
    status = models.CharField(max_length=12, choices=EntrantStatus, default=EntrantStatus.ENTERED)
    to_unseat = models.BooleanField(
        default=False, help_text="They are out, and may still have a seat in a live match."
    )
    withdrawn_for = models.CharField(max_length=10, choices=WithdrawnFor, blank=True)
    sits_out = models.JSONField(default=list, help_text="The numbers of the rounds that they skip.")
    place = models.PositiveIntegerField(null=True, help_text="Their final rank, as they were told.")
    times_carried = models.PositiveSmallIntegerField(
        default=0, help_text="Seasons in a row that they were put into, since they last took part."
    )

    # A duplicate's one attempt.
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="attempt")
    ranked = models.BooleanField(default=False)
    results = models.JSONField(default=list, help_text="`hand_result` of each hand that counts.")
    void = models.BooleanField(default=False, help_text="A moderator cancelled or annulled it.")
    overran = models.BooleanField(default=False, help_text="A hand was scored after the close.")

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "player"], condition=~Q(status="merged"), name="one_entry"
            )
        ]
        indexes = [
            models.Index(fields=["tournament", "id"], name="entrant_order"),
            models.Index(fields=["tournament"], condition=Q(to_unseat=True), name="entrant_unseat"),
            models.Index(fields=["tournament"], condition=Q(place=1), name="entrant_first"),
        ]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.tournament_id}"

    @property
    def away(self) -> Away:
        """Why a bot has their seat, once they are out."""
        return Away.REMOVED if self.status in BARRED else Away.LEFT


class PairingStatus(models.TextChoices):
    WAITING = "waiting"  # for its match to be opened
    PLAYING = "playing"
    COUNTED = "counted"
    VOID = "void"  # a moderator cancelled or annulled it
    UNFINISHED = "unfinished"  # the tournament ended first, or went on without it


UNSETTLED = (PairingStatus.WAITING, PairingStatus.PLAYING)
ANNULLABLE = (PairingStatus.PLAYING, PairingStatus.COUNTED)  # It counts, or is going to.


class Pairing(models.Model):
    """One table of a Swiss round."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, db_index=False, related_name="pairings"
    )
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="pairing")
    status = models.CharField(max_length=10, choices=PairingStatus, default=PairingStatus.WAITING)
    totals = models.JSONField(null=True, help_text="Each seat's card points, while it counts.")

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["tournament", "round", "number"], name="one_pairing")
        ]

    def __str__(self) -> str:
        return f"Table {self.number} of round {self.round}"


class Placing(models.Model):
    """An entrant's seat at a Swiss table and, while its match counts, how they did."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="placings")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="placings")
    seat = models.PositiveSmallIntegerField()
    half_points = models.PositiveSmallIntegerField(null=True)
    card_points = models.IntegerField(default=0)
    hands = models.PositiveSmallIntegerField(default=0)
    away = models.BooleanField(default=False, help_text="The result is a bot's, and earns nothing.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Seat {self.seat} of pairing {self.pairing_id}"


class Par(AskedFor):
    """How `expert` played a duplicate hand. While `due_at` is set, it is still to play it."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, db_index=False, related_name="pars")
    number = models.PositiveSmallIntegerField()
    hand = models.JSONField(null=True, help_text="The fields of a scored `Hand`.")
    due_at = models.DateTimeField(null=True, default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_par")]
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="par_due")
        ]

    def __str__(self) -> str:
        return f"Par of hand {self.number}"


class Reply(models.Model):
    """A bot's choice in one position of a duplicate hand. Every entrant meets the same one."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, db_index=False, db_constraint=False, related_name="replies"
    )
    position = models.CharField(max_length=32)
    choice = models.JSONField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["tournament", "position"], name="one_reply")]

    def __str__(self) -> str:
        return self.position


class NewsType(models.TextChoices):
    STARTED = "tournament_started"
    FINISHED = "tournament_finished"
    CANCELLED = "tournament_cancelled"
    RENAMED = "tournament_renamed"
    ENTRANTS_CHANGED = "entrants_changed"
    ROUND_STARTED = "round_started"
    ROUND_SCHEDULED = "round_scheduled"
    TABLE_OPENED = "table_opened"
    STANDINGS_CHANGED = "standings_changed"
    NEXT_SEASON = "next_season"


class News(AppendOnlyModel):
    """An item of a tournament's feed. It names no person and no card."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, db_index=False, related_name="news")
    seq = models.PositiveIntegerField()
    at = models.DateTimeField(default=timezone.now)
    type = models.CharField(max_length=20, choices=NewsType)
    round = models.PositiveSmallIntegerField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["tournament", "seq"], name="news_seq")]

    def __str__(self) -> str:
        return f"{self.type} {self.seq}"
