"""When the service was up, so that the time when it was not can be given back to the clocks."""

from django.db import models


class Heartbeat(models.Model):
    """When a part of the service was last known to work."""

    part = models.CharField(primary_key=True, max_length=10)
    at = models.DateTimeField()
    stalled_since = models.DateTimeField(
        null=True, help_text="Since when a web process has had no thread for somebody."
    )
    unanswered = models.JSONField(
        default=dict, help_text="By match, when the earliest move that it is still to answer came."
    )

    def __str__(self) -> str:
        return self.part


class Outage(models.Model):
    """Time that the service was down, and has yet to give back to every running clock."""

    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    # It is no foreign key, as checking one would wait for the match's lock, which may be stuck.
    match_id = models.CharField(max_length=20, blank=True, help_text="Empty for every match.")

    def __str__(self) -> str:
        return f"Outage from {self.starts_at}"
