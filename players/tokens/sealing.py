"""Keeping a credential so that only a repeat of the request that it answered can read it."""

import base64

from cryptography.fernet import Fernet
from django.utils.crypto import salted_hmac


def cipher_for(*request_parts: str) -> Fernet:
    """One of the parts must be a secret that is stored nowhere."""
    key = salted_hmac("sealed answer", repr(request_parts), algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(key))
