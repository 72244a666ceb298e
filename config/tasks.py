from datetime import timedelta

from django.conf import settings

from config.core.tasks import task
from config.database.checkpoints import checkpoint_if_due


@task("upkeep.checkpoint", every=timedelta(seconds=1) if settings.EMBEDDED else None)
def checkpoint() -> None:
    checkpoint_if_due()
