from datetime import timedelta

from config.core.tasks import Task, task
from players.notifications import pruning
from players.notifications.delivery import courier
from players.notifications.inbox import DELIVER

PRUNE: Task[[]] = Task("upkeep.prune_notifications")
PRUNE_TURNS: Task[[int]] = Task("upkeep.prune_turn_notices")


@DELIVER.body()
def send(player_id: str) -> None:
    courier.serve(player_id)


@task("upkeep.sweep_deliveries", every=courier.SWEEP_EVERY)
def sweep_deliveries() -> None:
    courier.sweep()


@PRUNE.body(every=timedelta(minutes=10))
def prune_notifications() -> None:
    if pruning.prune():
        PRUNE.enqueue()


@PRUNE_TURNS.body(every=pruning.READ_TURN_LIFETIME)
def prune_turn_notices(after: int = 0) -> None:
    if last := pruning.prune_read_turns(after):
        PRUNE_TURNS.enqueue(last)
