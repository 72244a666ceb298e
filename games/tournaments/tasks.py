from datetime import timedelta

from config.core import leases
from config.core.tasks import task
from games.tournaments import progress
from games.tournaments.changes import ADVANCE
from games.tournaments.duplicate import daily, replies
from players.models import Player


@ADVANCE.body(every=timedelta(seconds=5))
def advance_tournaments() -> None:
    """A second run would be safe, but would only repeat the first's work and use up a thread."""
    with leases.InProcess("advance_tournaments") as is_ours:
        has_more = is_ours and progress.advance_due()
    if has_more:
        ADVANCE.enqueue()


@task("upkeep.open_daily_deal", every=timedelta(minutes=1))
def open_daily_deal() -> None:
    if Player.objects.exists():  # A new database stays empty, so that one can be imported into it.
        daily.daily_deal()


@task("upkeep.prune_replies", every=timedelta(hours=1))
def prune_replies() -> None:
    replies.prune()
