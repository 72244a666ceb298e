from datetime import timedelta

from config.core.tasks import task
from games.moderation import activity


@task("upkeep.count_matches", every=timedelta(minutes=1))
def count_matches() -> None:
    activity.record_counts()
