from datetime import timedelta

from config.core.tasks import task
from players import pruning
from players.mail import sending
from players.mail.links import SEND_LINKS


@SEND_LINKS.body(every=timedelta(seconds=20))
def send_mailed_links() -> None:
    sending.send_due_links()


@task("upkeep.prune_players", every=timedelta(minutes=15))
def prune_players() -> None:
    pruning.prune()
