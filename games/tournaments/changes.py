"""The one way that a tournament changes: lock it, change it, and put that in its feed.

Call `record` for whatever alters the standings or makes work due. It raises `seq`, which is how
the cached standings and the worker notice a change.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from config.core.errors import Errors
from config.core.feeds.topics import Topic
from config.core.feeds.wakeups import announce
from config.core.tasks import Task
from games.tournaments.models import News, NewsType, Tournament, TournamentStatus

ADVANCE: Task[[]] = Task("upkeep.advance_tournaments")
TOURNAMENTS = Topic(
    "tournament", lambda ids: Tournament.objects.filter(pk__in=ids).values_list("pk", "seq")
)
_MAY_MOVE_PLACES = (NewsType.ENTRANTS_CHANGED, NewsType.STANDINGS_CHANGED)


@contextmanager
def changing_tournament(tournament_id: str) -> Iterator[Tournament]:
    """Do not lock an existing match inside this: a match is locked before its tournament."""
    with transaction.atomic():
        tournament = Tournament.objects.select_for_update(no_key=True).filter(pk=tournament_id)
        if (locked := tournament.first()) is None:
            raise Errors.not_found("tournament")
        yield locked
        locked.save()


def record(tournament: Tournament, kind: NewsType) -> None:
    tournament.seq += 1
    if tournament.status == TournamentStatus.FINISHED and kind in _MAY_MOVE_PLACES:
        tournament.placed_up_to = 0
        make_due(tournament)
    News.objects.create(
        tournament=tournament, seq=tournament.seq, type=kind, round=tournament.round or None
    )
    announce({TOURNAMENTS.channel(tournament.pk): tournament.seq})


def lock_tournaments(tournaments: QuerySet[Tournament]) -> list[str]:
    """Their ids. Change them with `update`, and then call `record_in_each`."""
    locked = tournaments.select_for_update(no_key=True).order_by("pk")
    return list(locked.values_list("pk", flat=True))


def record_in_each(locked: QuerySet[Tournament], kind: NewsType) -> None:
    """`record`, for any number of tournaments in the same few queries."""
    locked.update(seq=F("seq") + 1)
    if kind in _MAY_MOVE_PLACES:
        locked.filter(status=TournamentStatus.FINISHED).update(placed_up_to=0)
        locked.update(due_at=timezone.now())
        ADVANCE.enqueue()
    news = News.objects.bulk_create(
        News(tournament_id=pk, seq=seq, type=kind, round=number or None)
        for pk, seq, number in locked.values_list("pk", "seq", "round")
    )
    announce({TOURNAMENTS.channel(item.tournament_id): item.seq for item in news})


def make_due(tournament: Tournament) -> None:
    tournament.due_at = timezone.now()
    ADVANCE.enqueue()


def current_status(tournament: Tournament) -> str:
    """One that is out of time counts as finished, even before the worker has closed it."""
    is_overdue = tournament.is_live and tournament.is_out_of_time
    return TournamentStatus.FINISHED.value if is_overdue else tournament.status


def require_live(tournament: Tournament) -> None:
    if not tournament.is_live or tournament.is_out_of_time:
        raise Errors.tournament_over(status=current_status(tournament))
