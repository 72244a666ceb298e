from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from rich.console import Console
from rich.progress import Progress

from bots.fast.weights import WEIGHTS_FILE
from bots.training import recipe
from bots.training.trainers import BadCheckpoint


class Command(BaseCommand):
    help = "Train the bots' networks from self-play. Run it again to go on after an interruption."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, help="for the checkpoints and the weights")
        parser.add_argument(
            "--start", type=Path, metavar="WEIGHTS", help="go on from these, with sparring partners"
        )
        parser.add_argument(
            "--expert", action="store_true", help="with --start: train expert's networks"
        )
        parser.add_argument(
            "--steps",
            type=int,
            help=f"default {recipe.STEPS}; {recipe.SPARRING_STEPS} with --start; "
            f"{recipe.EXPERT_STEPS} with --expert",
        )
        parser.add_argument("--seed", type=int, default=0, help="default 0")
        parser.add_argument("--jobs", type=int, default=1, help="threads; up to 4 help")

    def handle(
        self,
        *,
        folder: Path,
        start: Path | None,
        expert: bool,
        steps: int | None,
        seed: int,
        jobs: int,
        **_: Any,
    ) -> None:
        course, usual_steps = _course(start, expert=expert)
        steps = usual_steps if steps is None else steps
        if steps < 1 or jobs < 1 or seed < 0:
            raise CommandError("--steps and --jobs must be at least 1, and --seed at least 0.")
        try:
            with Progress(console=Console(stderr=True, highlight=False), transient=True) as bar:
                paths = course(recipe.Run(folder, steps, seed, jobs, bar))
        except (OSError, BadCheckpoint) as error:
            raise CommandError(error) from error
        except KeyboardInterrupt:
            raise CommandError("Stopped. The same command goes on from the checkpoint.") from None
        for path in paths:
            shipped = WEIGHTS_FILE.with_name(path.name)
            self.stdout.write(f"Wrote {path}. To play with it, copy it over {shipped}.")


def _course(start: Path | None, *, expert: bool) -> tuple[Callable[[recipe.Run], list[Path]], int]:
    if start and expert:
        return partial(recipe.train_expert, start=start), recipe.EXPERT_STEPS
    if start:
        return partial(recipe.spar, start=start), recipe.SPARRING_STEPS
    if expert:
        raise CommandError(f"--expert needs weights to --start from, such as {WEIGHTS_FILE}.")
    return recipe.train, recipe.STEPS
