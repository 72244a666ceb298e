"""Sharing a contest's rounds between processes."""

import multiprocessing
import signal
import sys
from collections.abc import Generator
from contextlib import closing, suppress
from multiprocessing.connection import Connection, wait

from bots.arena.contest import ArenaError, Contest
from bots.arena.rounds import Round, play_rounds


def finished_rounds(contest: Contest, jobs: int) -> Generator[Round, None, None]:
    """Each round as it ends. Closing the generator stops every process that it started."""
    jobs = min(jobs, contest.rounds)
    if jobs == 1:
        yield from play_rounds(contest, range(contest.rounds))
        return
    context = multiprocessing.get_context("spawn")  # a fork would copy other threads' locks
    workers, pipes = [], []
    try:
        for job in range(jobs):
            receiving, sending = context.Pipe(duplex=False)
            share = range(job, contest.rounds, jobs)
            worker = context.Process(target=_work, args=(contest, share, sending))
            worker.start()
            sending.close()
            workers.append(worker)
            pipes.append(receiving)
        yield from _collect(pipes)
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()


def _collect(pipes: list[Connection]) -> Generator[Round, None, None]:
    while pipes:
        ready = wait(pipes)
        for pipe in [pipe for pipe in pipes if pipe in ready]:
            try:
                message = pipe.recv()
            except EOFError:
                raise ArenaError("One of the arena's processes died.") from None
            if isinstance(message, ArenaError):
                raise message
            if message is None:
                pipes.remove(pipe)
            else:
                yield message


def _work(contest: Contest, indexes: range, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, lambda *_: None)  # the parent decides when to stop
    signal.signal(signal.SIGTERM, _leave)
    with suppress(BrokenPipeError):
        try:
            with closing(play_rounds(contest, indexes)) as rounds:
                for finished in rounds:
                    pipe.send(finished)
        except ArenaError as error:
            pipe.send(error)
        else:
            pipe.send(None)


def _leave(*_: object) -> None:
    """Exit by an exception, so that programs are stopped. A second signal is ignored meanwhile."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    sys.exit()
