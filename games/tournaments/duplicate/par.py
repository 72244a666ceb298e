"""Asking for `expert`'s play of a duplicate's hands, and keeping it. `bots` does the playing."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from config.core import leases
from config.core.tasks import Task
from config.core.turns import Job, Owner, first_of_each
from games.tournaments.models import Par, Tournament
from players.asking import SETTLED, drop_unwanted
from players.models import Player

PAR_LEVEL = "expert"
PLAY_PAR: Task[[]] = Task("analysis.play_par")
LEASE = timedelta(minutes=2)  # how long a worker has before another may start again


def request_par(tournament: Tournament, player: Player) -> None:
    """An attempt asks for every hand, so a tournament that nobody plays costs no search."""
    known = set(tournament.pars.values_list("number", flat=True))
    _request(tournament, player, [n for n in range(1, tournament.hands + 1) if n not in known])


def par_of(tournament: Tournament, number: int, player: Player) -> dict[str, Any] | None:
    """The fields of its `Hand`. Until it is played, looking asks for it, even after the end."""
    par = tournament.pars.filter(number=number).first()
    if par is None:
        _request(tournament, player, [number])
    elif par.due_at:
        par.ask_again(player)
    return par.hand if par else None


def drop_unplayed(tournament: Tournament) -> None:
    tournament.pars.filter(due_at__isnull=False).delete()


def find_jobs(play: Callable[[Tournament, int], dict[str, Any]]) -> list[Job]:
    """A job is one hand, and a player's first hands come first."""

    def run(_: Owner, par_id: int) -> bool:
        row = _due().filter(pk=par_id)
        par = row.select_related("tournament").first()
        if not (par and leases.OnRow(row, "due_at", LEASE).take()):
            return False
        hand = play(par.tournament, par.number)
        Par.objects.filter(pk=par.pk, due_at__isnull=False).update(hand=hand, **SETTLED)
        return True

    drop_unwanted(Par.objects.all())
    return first_of_each(_due(), "asked_by", ["number", "due_at"], run)


def _request(tournament: Tournament, player: Player, numbers: list[int]) -> None:
    if numbers:
        pars = [Par(tournament=tournament, number=number, asked_by=player) for number in numbers]
        Par.objects.bulk_create(pars, ignore_conflicts=True)
        PLAY_PAR.enqueue()


def _due() -> QuerySet[Par]:
    return Par.objects.filter(due_at__lte=timezone.now())
