"""A transaction around a whole view, which work that needs transactions of its own can interrupt.

A nested transaction keeps its locks until the outer one ends. So several in a row, each of which
takes its locks in the right order, could together take them in the wrong one, and deadlock.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from django.db import connection

_Begin = Callable[[], AbstractContextManager[None]]


class _Open(NamedTuple):
    begin: _Begin
    stack: ExitStack
    depth: int


_open: ContextVar[_Open | None] = ContextVar("interruptible", default=None)


@contextmanager
def interruptible(begin: _Begin) -> Iterator[None]:
    """`begin` gives the transaction, and gives another after each interruption."""
    with ExitStack() as stack:
        stack.enter_context(begin())
        _open.set(_Open(begin, stack, len(connection.atomic_blocks)))
        try:
            yield
        finally:
            _open.set(None)


@contextmanager
def on_its_own() -> Iterator[None]:
    """Commit the view's transaction, if it has one and no other is open, and begin it again after.

    A request that is repeated after a crash does this block again, and all that came before it.
    So a change that must happen only once belongs after it.
    """
    current = _open.get()
    if current is None or current.depth != len(connection.atomic_blocks):
        yield
        return
    _open.set(None)
    current.stack.close()
    yield
    current.stack.enter_context(current.begin())
    _open.set(current)
