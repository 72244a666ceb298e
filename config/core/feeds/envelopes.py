"""A change on its way through Redis, encrypted, since it can hold hidden cards.

A message is `CHANNEL POSITION`, a newline, a nonce and the ciphertext. The first line can be read
without the key, so a process with no listener need do nothing more. It is authenticated too, so a
change cannot be passed off as another match's, or as a later one.
"""

import secrets
from functools import cache
from typing import NamedTuple, Self

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCMSIV
from django.utils.crypto import salted_hmac

_NONCE_BYTES = 12


class Envelope(NamedTuple):
    channel: str
    position: int
    sealed: bytes

    @classmethod
    def seal(cls, channel: str, position: int, contents: bytes) -> Self:
        nonce = secrets.token_bytes(_NONCE_BYTES)
        sealed = nonce + _cipher().encrypt(nonce, contents, _label(channel, position))
        return cls(channel, position, sealed)

    @classmethod
    def from_message(cls, message: bytes) -> Self:
        """Raises `ValueError` if it is not one."""
        label, sealed = message.split(b"\n", 1)
        channel, position = label.decode().split(" ")
        return cls(channel, int(position), sealed)

    def to_message(self) -> bytes:
        return _label(self.channel, self.position) + b"\n" + self.sealed

    def open(self) -> bytes:
        """Raises `ValueError` if it was altered, or sealed under another `SECRET_KEY`."""
        nonce, ciphertext = self.sealed[:_NONCE_BYTES], self.sealed[_NONCE_BYTES:]
        try:
            return _cipher().decrypt(nonce, ciphertext, _label(self.channel, self.position))
        except InvalidTag:
            raise ValueError("It was not sealed with this SECRET_KEY.") from None


def _label(channel: str, position: int) -> bytes:
    return f"{channel} {position}".encode()


@cache
def _cipher() -> AESGCMSIV:
    """Plain GCM allows a key 2**32 random nonces, which a busy service would use in weeks."""
    return AESGCMSIV(salted_hmac("feed changes", "key", algorithm="sha256").digest())
