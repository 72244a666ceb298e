from django.db import models
from django.utils import timezone

from config.core.models import PublicModel
from players.models import Grant, Player, Token

MAX_ADDRESS_LENGTH = 2048  # PostgreSQL cannot index much more.


class Inbox(models.Model):
    """The lock under which a player's notifications are numbered. Take it last, after any match."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="inbox")
    seq = models.PositiveIntegerField(default=0)
    read_seq = models.PositiveIntegerField(default=0, db_default=0)
    # These spare `notify` a query for the player's targets. They may stay true after one goes.
    has_instant_target = models.BooleanField(default=False)
    has_email_target = models.BooleanField(default=False)
    # A worker's lease, so that one player never takes more than one thread.
    sending_until = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Inbox of {self.player_id}"


class NotificationType(models.TextChoices):
    """A type whose name starts with `tournament_` must have `tournament` in its details."""

    YOUR_TURN = "your_turn"
    REMINDER = "reminder"
    INVITED = "invited"
    MATCH_STARTED = "match_started"
    MATCH_FINISHED = "match_finished"
    MATCH_STOPPED = "match_stopped"
    REMATCH_OFFERED = "rematch_offered"
    STOOD_IN = "stood_in"
    PLAYER_AWAY = "player_away"
    STOP_PROPOSED = "stop_proposed"
    MESSAGE = "message"
    MODERATION = "moderation"
    TOURNAMENT_STARTED = "tournament_started"
    ROUND_STARTED = "round_started"
    TOURNAMENT_FINISHED = "tournament_finished"
    TOURNAMENT_CANCELLED = "tournament_cancelled"
    TOURNAMENT_REMOVED = "tournament_removed"
    TOURNAMENT_ENTERED = "tournament_entered"
    TOURNAMENT_WITHDRAWN = "tournament_withdrawn"
    ROUNDS_MOVED = "rounds_moved"
    PLACE_CHANGED = "place_changed"
    RESULT_VOIDED = "result_voided"
    FRIEND_REQUEST = "friend_request"
    FRIEND_ACCEPTED = "friend_accepted"


TURN_TYPES = (NotificationType.YOUR_TURN, NotificationType.REMINDER)
PLACE_TYPES = (NotificationType.TOURNAMENT_FINISHED, NotificationType.PLACE_CHANGED)
INVITATION = "invitation"  # The `about` of a notification to an invited player.
# The `about` of a `your_turn` in a set: an empty queue has filled, or its next hand has come up.
QUEUE_FILLED, NEXT_IN_QUEUE = "queue_filled", "next_in_queue"


class Notification(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="notifications")
    seq = models.PositiveIntegerField()
    # A `NotificationType`. It has no `choices`, so that a new type needs no migration.
    type = models.CharField(max_length=20)
    match_id = models.CharField(max_length=20, blank=True)
    details = models.JSONField()
    # With no constraint, since checking one would lock a player after a match.
    other_player = models.ForeignKey(
        Player, models.DO_NOTHING, null=True, db_index=False, db_constraint=False, related_name="+"
    )
    # Never shown: one of the names above, or a friendship's id. It decides what is delivered.
    about = models.CharField(max_length=20, blank=True, default="", db_default="")
    at = models.DateTimeField()
    awaits_fan_out = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "seq"], name="notification_seq")]
        indexes = [
            models.Index(
                fields=["player"],
                condition=models.Q(awaits_fan_out=True),
                name="notification_awaits_fan_out",
            ),
            models.Index(
                fields=["other_player"],
                condition=models.Q(other_player__isnull=False),
                name="notification_other_player",
            ),
            # For pruning. It stays small, as these go soon after they are read.
            models.Index(
                fields=["id"], condition=models.Q(type__in=TURN_TYPES), name="notification_turn"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.type} {self.seq}"


class Preferences(models.Model):
    """How a player wants push and email. Whoever has changed nothing has no row."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    quiet_start = models.TimeField(null=True, blank=True)
    quiet_end = models.TimeField(null=True, blank=True)
    push = models.BooleanField(default=True)
    email = models.BooleanField(default=True)
    muted = models.JSONField(default=list, blank=True)

    class Meta:
        verbose_name_plural = "preferences"

    def __str__(self) -> str:
        return f"Preferences of {self.player_id}"

    @classmethod
    def of(cls, player_id: str) -> "Preferences":
        return cls.objects.filter(pk=player_id).first() or cls(player_id=player_id)


class Channel(models.TextChoices):
    WEBHOOK = "webhook"
    FCM = "fcm"
    WEB_PUSH = "web_push"
    EMAIL = "email"


PUSH_CHANNELS = (Channel.FCM, Channel.WEB_PUSH)


class Pace(models.IntegerChoices):
    """How long a target took last time, in the order that they are served."""

    QUICK = 0
    UNTRIED = 1
    SLOW = 2


class Target(PublicModel):
    """Somewhere that a player's notifications go: a webhook, a device or a mailbox."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="targets")
    token = models.ForeignKey(Token, models.CASCADE, null=True, blank=True, related_name="devices")
    grant = models.ForeignKey(Grant, models.CASCADE, null=True, blank=True, related_name="targets")
    channel = models.CharField(max_length=10, choices=Channel)
    address = models.CharField(max_length=MAX_ADDRESS_LENGTH, db_index=True)
    keys = models.JSONField(default=dict, editable=False)
    name = models.CharField(max_length=60, blank=True)
    types = models.JSONField(null=True, blank=True)  # None: every type
    localized = models.BooleanField(default=False)  # The app has its own string for each push.
    is_fid = models.BooleanField(default=False, db_default=False)  # `address` is an FCM `fid`.
    created_at = models.DateTimeField(default=timezone.now)
    pace = models.PositiveSmallIntegerField(choices=Pace, default=Pace.UNTRIED)
    paused_until = models.DateTimeField(null=True, blank=True)
    refilled_at = models.DateTimeField(null=True, blank=True)  # when FCM's allowance is whole again
    failing_since = models.DateTimeField(null=True, blank=True)
    last_error = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return f"{self.channel} {self.pk}"


class DeliveryStatus(models.TextChoices):
    PENDING = "pending"
    SENT = "sent"
    SKIPPED = "skipped"
    FAILED = "failed"


class Delivery(PublicModel):
    """One notification on its way to one target."""

    # There are no constraints, so that signing out cannot fail on a row that a worker just added.
    # Such a row is never sent, as every read joins its target, and it is pruned with the rest.
    target = models.ForeignKey(Target, models.CASCADE, db_constraint=False)
    notification = models.ForeignKey(Notification, models.CASCADE, db_constraint=False)
    status = models.CharField(max_length=10, choices=DeliveryStatus, default=DeliveryStatus.PENDING)
    # When to try next; once it is no longer pending, when that was settled.
    due_at = models.DateTimeField()
    attempts = models.PositiveSmallIntegerField(default=0)
    last_error = models.CharField(max_length=200, blank=True)

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = [models.Index(fields=["status", "due_at"], name="delivery_due")]

    def __str__(self) -> str:
        return f"Delivery {self.pk}"
