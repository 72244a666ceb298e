"""Keys that are made from the server's secret and some parts of a request."""

import base64

from cryptography.fernet import Fernet
from django.utils.crypto import salted_hmac


def cipher_for(*parts: str) -> Fernet:
    """For a credential that is stored, one of the parts must be a secret that is stored nowhere."""
    key = salted_hmac("sealed answer", repr(parts), algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(key))


def keyed_digest(*parts: str) -> str:
    """What to store a sealed credential under. It gives away neither the parts nor the cipher."""
    return salted_hmac("sealed under", repr(parts), algorithm="sha256").hexdigest()
