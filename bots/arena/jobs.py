"""Sharing a contest's rounds between processes.

A worker is stopped by closing its pipe, and never by a signal. A signal's handler could only raise
an exception wherever the worker happened to be, such as in its clean-up or on its way out.
"""

import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Generator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait

from bots.arena.contest import ArenaError, Contest
from bots.arena.players import Seated, all_seated
from bots.arena.rounds import PlayedRound, play_rounds
from bots.arena.signals import STOP_SIGNALS, handling


def finished_rounds(contest: Contest, jobs: int) -> Generator[PlayedRound, None, None]:
    """Each round as it ends. Closing the generator stops every process that it started."""
    jobs = min(jobs, contest.rounds)
    if jobs == 1:
        with all_seated(contest) as players:
            yield from play_rounds(contest, players, range(contest.rounds))
        return
    context = multiprocessing.get_context("spawn")  # a fork would copy other threads' locks
    workers, pipes = [], []
    try:
        for job in range(jobs):
            ours, theirs = context.Pipe()
            pipes.append(ours)
            share = range(job, contest.rounds, jobs)
            worker = context.Process(target=_work, args=(contest, share, theirs))
            # The worker inherits this, so that Ctrl-C does not interrupt its imports.
            with handling([signal.SIGINT], signal.SIG_IGN), theirs:
                worker.start()
                workers.append(worker)
        yield from _collect(pipes)
    finally:
        for pipe in pipes:
            pipe.close()
        for worker in workers:
            worker.join()


def _collect(pipes: Sequence[Connection]) -> Generator[PlayedRound, None, None]:
    while working := [pipe for pipe in pipes if not pipe.closed]:
        ready = wait(working)
        for pipe in [pipe for pipe in working if pipe in ready]:
            try:
                message = pipe.recv()
            except (EOFError, OSError):
                raise ArenaError("One of the arena's processes died.") from None
            if isinstance(message, ArenaError):
                raise message
            if message is None:
                pipe.close()
            else:
                yield message


def _work(contest: Contest, indexes: range, pipe: Connection) -> None:
    """Play in a thread, so that this one can stop the programs even in the middle of a move."""
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: None)  # Unlike SIG_IGN, programs do not inherit this.
    try:
        with all_seated(contest) as players:
            work = (contest, players, indexes, pipe)
            threading.Thread(target=_play, args=work, daemon=True).start()
            wait([pipe])  # The parent sends nothing, so this returns when it hangs up or dies.
    except ArenaError as error:
        _send(pipe, error)
    os._exit(0)  # An ordinary exit would take the interpreter apart under the thread.


def _play(contest: Contest, players: Seated, indexes: range, pipe: Connection) -> None:
    try:
        for finished in play_rounds(contest, players, indexes):
            pipe.send(finished)
    except ArenaError as error:
        _send(pipe, error)
    except Exception:
        _send(pipe, ArenaError(f"One of the arena's processes failed.\n{traceback.format_exc()}"))
    else:
        _send(pipe, None)


def _send(pipe: Connection, ending: ArenaError | None) -> None:
    with suppress(OSError):  # The parent has hung up, and so has no use for it.
        pipe.send(ending)
