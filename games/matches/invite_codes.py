"""Invite codes: short enough to read aloud, with no letters that look alike."""

import re
import secrets

_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_LENGTH = 10


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))


def read_code(typed: str) -> str:
    return re.sub(r"[\s-]", "", typed).upper()
