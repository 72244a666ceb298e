"""Time that a test controls."""

from datetime import timedelta

from django.utils import timezone

from games.matches.clocks import outages
from games.matches.clocks.models import Heartbeat
from tests.kit.worker import run_task, run_tasks


class Clock:
    def __init__(self, traveller):
        self._traveller = traveller

    def jump(self, **span):
        """Move time on with nothing running. To the next sweep, that was an outage."""
        self._traveller.shift(timedelta(**span))

    def advance(self, **span):
        """Move time on with the service up, then sweep and let the bots move."""
        self.jump(**span)
        self.pretend_no_outage()
        self.tick()

    def pretend_no_outage(self):
        Heartbeat.objects.update(at=timezone.now())

    def tick(self):
        self.sweep()
        run_tasks("bots")

    def sweep(self):
        outages.note_web_is_up()
        run_task("upkeep.sweep_matches")
        run_task("upkeep.catch_up")
