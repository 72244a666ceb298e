"""The one way that a tournament changes: lock it, change it, and put that in its feed.

Whatever alters the standings or makes work due must be recorded, since both go by `seq`.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from config.core.errors import Errors
from config.core.feeds.topics import Topic
from config.core.feeds.wakeups import announce
from config.core.tasks import Task
from games.tournaments.models import News, NewsType, Tournament

ADVANCE: Task[[]] = Task("upkeep.advance_tournaments")
TOURNAMENTS = Topic(
    "tournament", lambda ids: Tournament.objects.filter(pk__in=ids).values_list("pk", "seq")
)


@contextmanager
def changing_tournament(tournament_id: str) -> Iterator[Tournament]:
    """A match that already exists must not be locked inside this: matches come first."""
    with transaction.atomic():
        tournament = Tournament.objects.select_for_update(no_key=True).filter(pk=tournament_id)
        if (locked := tournament.first()) is None:
            raise Errors.not_found("tournament")
        yield locked
        locked.save()


def record(tournament: Tournament, kind: NewsType) -> None:
    tournament.seq += 1
    News.objects.create(
        tournament=tournament, seq=tournament.seq, type=kind, round=tournament.round or None
    )
    announce({TOURNAMENTS.channel(tournament.pk): tournament.seq})


def make_due(tournament: Tournament) -> None:
    tournament.due_at = timezone.now()
    ADVANCE.enqueue()


def present_status(tournament: Tournament) -> str:
    """One that is out of time counts as finished, even before the worker has closed it."""
    return "finished" if tournament.is_live and tournament.is_out_of_time else tournament.status


def require_live(tournament: Tournament) -> None:
    if not tournament.is_live or tournament.is_out_of_time:
        raise Errors.tournament_over(status=present_status(tournament))
