"""What ended matches leave behind. Each total here is an exact sum of rows for single matches."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.matches.models import Away, Match
from games.ratings.skill import NEWCOMER, Skill
from players.models import Player

# Filters performances. Removal by a moderator is left out, as it is not the player's doing.
ABANDONED = Q(away__in=[Away.TIMEOUT, Away.LEFT])
RATED = Q(mu_change__isnull=False)


class Rating(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="ratings")
    preset = models.CharField(max_length=30)
    automated = models.BooleanField()
    mu = models.IntegerField(default=NEWCOMER.mu)
    sigma = models.IntegerField(default=NEWCOMER.sigma)
    points = models.IntegerField(default=NEWCOMER.points, help_text="The rating that is shown.")
    matches = models.PositiveIntegerField(default=0)
    played = models.PositiveIntegerField(
        default=0, help_text="What those matches weighed, in thousandths of a full one."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "preset"], name="one_rating")]
        indexes = [models.Index(fields=["preset", "automated", "-points", "id"], name="leaders")]

    def __str__(self) -> str:
        return f"{self.preset} rating of {self.player_id}"

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)


class Performance(models.Model):
    """How one person did in one match that was played out or abandoned."""

    match = models.ForeignKey(Match, models.CASCADE, db_index=False, related_name="performances")
    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="performances")
    ended_at = models.DateTimeField()
    counted = models.BooleanField(help_text="In the statistics: it was finished, or rated.")
    lapsed = models.BooleanField(help_text="They timed out or walked out on other people.")
    away = models.CharField(max_length=10, choices=Away, blank=True)
    absent = models.BooleanField(default=False, help_text="The seat's result was a bot's.")
    side = models.PositiveSmallIntegerField(default=0, help_text="The seat, or its team.")
    place = models.PositiveSmallIntegerField()
    hands = models.PositiveSmallIntegerField()
    points = models.IntegerField()
    moons = models.PositiveSmallIntegerField()
    queens = models.PositiveSmallIntegerField()
    timeouts = models.PositiveIntegerField()
    # Set if the match was rated.
    mu_change = models.IntegerField(null=True)
    sigma_change = models.IntegerField(null=True)
    rating_change = models.IntegerField(null=True)
    played = models.PositiveSmallIntegerField(default=0, help_text="Its part of `Rating.played`.")
    walkover = models.BooleanField(default=False, help_text="They gained where a bot played most.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="one_performance")]
        indexes = [
            models.Index(fields=["player", "ended_at"], name="performance_player"),
            # All that `signs.absentees` reads, in the order that it groups by.
            models.Index(
                fields=["player", "ended_at", "away", "timeouts", "lapsed"],
                condition=Q(lapsed=True),
                name="performance_lapsed",
            ),
            # All that `signs.easy_winners` adds up.
            models.Index(
                fields=["ended_at", "player", "place", "walkover", "hands"],
                condition=RATED,
                name="performance_rated",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.match_id}"


class Pair(models.Model):
    """Two opponents' encounters, added up. `first` has the lower id."""

    first = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="+")
    second = models.ForeignKey(Player, models.CASCADE, related_name="+")
    matches = models.PositiveIntegerField(default=0, db_index=True)
    given = models.PositiveIntegerField(default=0)
    expected = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["first", "second"], name="one_pair")]

    def __str__(self) -> str:
        return f"{self.first_id} and {self.second_id}"


class Encounter(models.Model):
    """How two opponents treated each other in one rated match."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="encounters")
    pair = models.ForeignKey(Pair, models.CASCADE, db_index=False, related_name="encounters")
    ended_at = models.DateTimeField(default=timezone.now)
    given = models.PositiveIntegerField(
        help_text="Penalty points that each chose to put on tricks that the other was winning."
    )
    expected = models.PositiveIntegerField(
        help_text="What that would be, had they treated each other as they did the rest."
    )

    class Meta:
        indexes = [models.Index(fields=["pair", "ended_at"], name="encounter_pair")]

    def __str__(self) -> str:
        return f"Pair {self.pair_id} in {self.match_id}"
