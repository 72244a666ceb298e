from pathlib import Path
from typing import Any

from celery import signals
from django.conf import settings
from django.core.management import BaseCommand, CommandParser

from bots.fast import warm_up
from config.core.tasks import EXPERT_BOTS_QUEUE
from config.server.standalone import require_production, run_until_stopped, show_pulse
from config.server.workers import start_workers


class Command(BaseCommand):
    help = "Run Celery workers: bots, clocks and upkeep, deliveries, and analysis."

    def add_arguments(self, parser: CommandParser) -> None:
        queues = [name for name in settings.QUEUE_THREADS if name != EXPERT_BOTS_QUEUE]
        parser.add_argument(
            "--queues", nargs="+", choices=queues, default=queues, help="default: all"
        )
        parser.add_argument("--pulse", type=Path, metavar="FILE", help="touch it after each task")

    def handle(self, *args: Any, queues: list[str], pulse: Path | None, **options: Any) -> None:
        require_production("worker")
        show_pulse(pulse, signals.task_postrun)
        warm_up()
        served = [*queues, EXPERT_BOTS_QUEUE] if "bots" in queues else queues
        run_until_stopped(start_workers(served), f"workers for {', '.join(queues)}")
