"""Stopping on Ctrl-C or SIGTERM, for a command that has programs to clean up."""

import math
import signal
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
CLEAN_UP_SECONDS = 3


def interruptible() -> AbstractContextManager[None]:
    """In this block either signal raises `KeyboardInterrupt`, unless one has only just done so.

    A repeat would cut the clean-up short, and `timeout` for one sends its signal twice.
    """
    raised_at = -math.inf

    def interrupt(*_: object) -> None:
        nonlocal raised_at
        if time.monotonic() - raised_at > CLEAN_UP_SECONDS:
            raised_at = time.monotonic()
            raise KeyboardInterrupt

    # A shell starts a background job with SIGINT ignored, and means it to stay so.
    heeded = [number for number in STOP_SIGNALS if signal.getsignal(number) != signal.SIG_IGN]
    return handling(heeded, interrupt)


@contextmanager
def handling(
    numbers: Iterable[signal.Signals], handler: Callable[..., None] | signal.Handlers
) -> Iterator[None]:
    """A handler for this block alone. One that raised at exit would print a traceback."""
    previous = {number: signal.signal(number, handler) for number in numbers}
    try:
        yield
    finally:
        for number, earlier in previous.items():
            signal.signal(number, earlier)
