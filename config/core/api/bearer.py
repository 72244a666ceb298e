"""Reading the `Authorization` header."""


def bearer_token(header: str) -> str | None:
    """The token in an `Authorization` header, whose repeats come joined by commas."""
    first, *repeats = map(_one_token, header.split(",", 10))
    return first if all(repeat == first for repeat in repeats) else None


def _one_token(credentials: str) -> str | None:
    words = credentials.split(maxsplit=2)
    return words[1] if len(words) == 2 and words[0].lower() == "bearer" else None
