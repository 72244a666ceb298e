"""What the terminal remembers between runs: a guest's token, and an account's, for each server."""

import hashlib
from pathlib import Path


class SavedToken:
    def __init__(self, folder: Path, server: str) -> None:
        self._file = folder / f"{hashlib.sha256(server.encode()).hexdigest()[:16]}.token"

    def read(self) -> str | None:
        return self._file.read_text().strip() if self._file.exists() else None

    def write(self, token: str) -> None:
        self._file.touch(mode=0o600)
        self._file.write_text(token)
