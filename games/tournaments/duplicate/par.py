"""Asking for `expert`'s play of a duplicate's hands, and keeping it. `bots` does the playing."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.utils import timezone

from config.core import leases
from config.core.tasks import Task
from games.tournaments.models import Par, Tournament

PAR_LEVEL = "expert"
PLAY_PAR: Task[[]] = Task("analysis.play_par")
LEASE = timedelta(minutes=2)  # how long a worker has before another may start again


def request_par(tournament: Tournament) -> None:
    """The first attempt asks, so a tournament that nobody plays costs no search."""
    if not tournament.pars.exists():
        numbers = range(1, tournament.hands + 1)
        Par.objects.bulk_create(Par(tournament=tournament, number=number) for number in numbers)
        PLAY_PAR.enqueue()


def play_next(play: Callable[[Tournament, int], dict[str, Any]]) -> None:
    """One hand a message, and first hands first, so that no tournament holds up other work."""
    due = Par.objects.filter(due_at__lte=timezone.now())
    par = due.select_related("tournament").order_by("number", "due_at").first()
    if par is None:
        return
    if leases.OnRow(due.filter(pk=par.pk), "due_at", LEASE).take():
        hand = play(par.tournament, par.number)
        Par.objects.filter(pk=par.pk, due_at__isnull=False).update(hand=hand, due_at=None)
    PLAY_PAR.enqueue()
