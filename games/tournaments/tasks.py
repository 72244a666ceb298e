from datetime import timedelta
from threading import Lock

from config.core.tasks import task
from games.tournaments import progress
from games.tournaments.changes import ADVANCE
from games.tournaments.duplicate import daily, replies
from players.models import Player

_advancing = Lock()


@ADVANCE.body(every=timedelta(seconds=5))
def advance_tournaments() -> None:
    """A second run would be safe, but would only repeat the first's work and use up a thread."""
    if _advancing.acquire(blocking=False):
        try:
            has_more = progress.advance_due()
        finally:
            _advancing.release()
        if has_more:
            ADVANCE.enqueue()


@task("upkeep.open_daily_deal", every=timedelta(minutes=1))
def open_daily_deal() -> None:
    if Player.objects.exists():  # A new database stays empty, so that one can be imported into it.
        daily.daily_deal()


@task("upkeep.prune_replies", every=timedelta(hours=1))
def prune_replies() -> None:
    replies.prune()
