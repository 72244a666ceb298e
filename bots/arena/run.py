"""A run from start to report. However it ends, the rounds already played are reported."""

import json
import time
from contextlib import closing, suppress
from typing import IO

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from bots.arena import report
from bots.arena.contest import ArenaError, Contest
from bots.arena.jobs import finished_rounds
from bots.arena.records import saver
from bots.arena.rounds import Round
from bots.arena.signals import interruptible


def run(contest: Contest, out: IO[str], *, jobs: int, seconds: float | None, as_json: bool) -> None:
    rounds: list[Round] = []
    save, started = saver(contest.records), time.monotonic()
    try:
        with (
            suppress(KeyboardInterrupt),
            interruptible(),
            _progress_bar() as progress,
            closing(finished_rounds(contest, jobs)) as results,
        ):
            task = progress.add_task(contest.units.capitalize(), total=contest.rounds)
            for finished, records in results:
                rounds.append(finished)
                save(records)
                progress.advance(task)
                if seconds is not None and time.monotonic() - started >= seconds:
                    break
    finally:
        if rounds:
            _print(contest, rounds, out, as_json=as_json)
    if not rounds:
        raise ArenaError(f"Stopped before the first {contest.unit} was over.")


def _print(contest: Contest, rounds: list[Round], out: IO[str], *, as_json: bool) -> None:
    figures = report.summary(contest, rounds)
    if as_json:
        out.write(json.dumps(figures) + "\n")
    else:
        Console(file=out).print(report.as_text(contest, figures))


def _progress_bar() -> Progress:
    console = Console(stderr=True)
    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        disable=not console.is_terminal,
        transient=True,
        refresh_per_second=2,
    )
