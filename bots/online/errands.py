"""An errand is what a session was started to play, if it was not started to wait for challenges."""

from dataclasses import dataclass
from typing import Protocol

from blacklady_client import Client, Json, Refused


@dataclass(frozen=True)
class Ending:
    why: str
    played_out: bool = True


class Errand(Protocol):
    """It only gets the program its seats. The session plays them, like any others."""

    match_id: str | None  # the match that it has now

    @property
    def is_resting(self) -> bool:
        """Whether it has no match, and a notification will say when that changes."""

    def begin(self) -> None:
        """Enter, or take up an earlier entry. It is called again after the server is restored."""

    def attend(self) -> Ending | None:
        """Look at how things stand, and get the next match if one is due."""

    def abandon(self) -> None:
        """Called as the session stops, whatever the cause."""


def get_if_found(client: Client, path: str) -> Json | None:
    try:
        return client.get(path)
    except Refused as refusal:
        if refusal.code != "not_found":
            raise
        return None


def own_seat(match: Json) -> Json | None:
    """None if the program has no seat there, or has lost it for good."""
    seat = match["you"] and match["seats"][match["you"]["seat"]]
    return seat if seat and seat["away"] not in ("left", "removed") else None
