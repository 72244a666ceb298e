"""Rows that only quick match needs."""

from django.db import models


class EndedSearch(models.Model):
    """A seat at a waiting table that is to be freed, as its player's other match has started.

    It has no foreign keys, which would wait for that table's lock.
    """

    match_id = models.CharField(max_length=20, db_index=True)
    player_id = models.CharField(max_length=20)

    def __str__(self) -> str:
        return f"Search of {self.player_id} at {self.match_id}"


class Pool(models.Model):
    """A row to lock, so that people who ask for the same quick match at once meet."""

    key = models.CharField(primary_key=True, max_length=32)

    def __str__(self) -> str:
        return self.key
