from django.db import models

from players.models import Player


class Vacation(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="vacations")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Vacation of {self.player_id}"
