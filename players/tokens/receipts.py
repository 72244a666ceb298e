"""Writing a receipt in the transaction that it is for. `players.api.receipts` reads them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from cryptography.fernet import Fernet

from players.models import Receipt


class Stub(NamedTuple):
    """What finds a request's receipt, and what opens it."""

    digest: str
    cipher: Fernet


_stub: ContextVar[Stub | None] = ContextVar("stub", default=None)


@contextmanager
def wanting_receipt(stub: Stub) -> Iterator[None]:
    before = _stub.set(stub)
    try:
        yield
    finally:
        _stub.reset(before)


def keep_receipt(secret: str = "") -> bool:
    """Whether this request wanted one. `secret` is that of the token in its answer.

    Raises `IntegrityError` if a concurrent repeat came first, which undoes this one's change.
    """
    if stub := _stub.get():
        Receipt.objects.create(digest=stub.digest, sealed=stub.cipher.encrypt(secret.encode()))
    return stub is not None
