"""Entering a tournament, and staying with it to the end."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import parse_qs

from blacklady_client import Client, Json, Refused

from bots.arena.contest import ArenaError
from bots.online.errands import Ending, get_if_found

_LIVE = ("open", "running")
_CAN_COME_BACK = ("left", "withdrawn")
_WHY_OUT = {
    "left": "it has left",
    "removed": "the organiser removed it",
    "disqualified": "a moderator disqualified it",
    "absence": "it was withdrawn for being absent. Run this again to come back",
    "suspension": "it was withdrawn when its account was suspended",
}


def read_address(typed: str) -> tuple[str, str | None]:
    """The id and any invite code, from an id, `daily`, or a link to the tournament's page."""
    found = re.fullmatch(r"(?:.*/tournaments/)?([A-Za-z0-9]+)/?(?:\?(.*))?", typed.strip())
    if not found:
        raise ArenaError(f"--tournament: {typed!r} is not a tournament's id or link, or `daily`.")
    return found[1].lower(), parse_qs(found[2]).get("code", [None])[0]


@dataclass
class TournamentEntry:
    client: Client
    id: str
    invite_code: str | None
    say: Callable[[str], None]
    match_id: str | None = None

    def __post_init__(self) -> None:
        self._last_said = ""

    @property
    def is_resting(self) -> bool:
        return self.match_id is None

    @property
    def _path(self) -> str:
        return f"/tournaments/{self.id}"

    def begin(self) -> None:
        self.match_id = None
        tournament = get_if_found(self.client, self._path)
        if tournament:
            self.id = tournament["id"]  # `daily` is another one tomorrow.
        you = tournament and tournament["you"]
        if tournament and you and not _should_come_back(tournament):
            return
        try:
            tournament = self.client.post(f"{self._path}/join", {"invite_code": self.invite_code})
        except Refused as refusal:
            why = str(refusal)
            if refusal.code == "not_found":
                why = "No tournament has this id, or it is private and needs its --invite-code."
            raise ArenaError(f"Cannot enter {self.id}: {why}") from None
        self._tell(tournament, "entered.")

    def attend(self) -> Ending | None:
        tournament = get_if_found(self.client, self._path)
        if tournament is None or tournament["you"] is None:
            why = "its entry is gone. It has left, or a block parts it from the organiser"
            return Ending(f"Tournament {self.id}: {why}.", played_out=False)
        you, status, name = tournament["you"], tournament["status"], _name(tournament)
        if you["status"] != "entered":
            why = _WHY_OUT.get(you.get("withdrawn_for") or you["status"], f"it was {you['status']}")
            return Ending(f"{name}: {why}.", played_out=False)
        if status == "cancelled":
            return Ending(f"{name} was cancelled.", played_out=False)
        if status == "finished":
            return Ending(f"{name} has finished.{self._place('Its place')}")
        if you["can_play"]:
            self._sit_down(tournament)
        elif status == "running" and tournament["format"] == "duplicate":
            closes = f"It closes at {tournament['ends_at']}."
            return Ending(f"{name}: its attempt is over.{self._place('So far')} {closes}")
        else:
            self.match_id = None
            self._tell(tournament, _what_it_waits_for(tournament))
        return None

    def abandon(self) -> None:
        """The entry stands, so that the command can be started again."""

    def _sit_down(self, tournament: Json) -> None:
        if self.match_id and self.match_id == tournament["you"]["match"]:
            return
        try:
            self.match_id = self.client.post(f"{self._path}/play")["id"]
        except Refused as refusal:
            if refusal.code != "nothing_to_play":  # That means that it has moved on meanwhile.
                raise
        else:
            which = f"round {tournament['round']}" if tournament["rounds"] else "its attempt"
            self._tell(tournament, f"{which} is match {self.match_id}.")

    def _place(self, label: str) -> str:
        standings = self.client.get(f"{self._path}/standings", limit=1)
        you = standings["you"]
        return f" {label}: {you['rank']} of {standings['count']}." if you else ""

    def _tell(self, tournament: Json, text: str) -> None:
        if text != self._last_said:
            self._last_said = text
            self.say(f"{_name(tournament)}: {text}")


def _should_come_back(tournament: Json) -> bool:
    return tournament["status"] in _LIVE and tournament["you"]["status"] in _CAN_COME_BACK


def _name(tournament: Json) -> str:
    """Quoted, which also keeps any control character from the terminal."""
    return f"Tournament {tournament['name']!r}"


def _what_it_waits_for(tournament: Json) -> str:
    if tournament["status"] == "open":
        awaited, due = "the start", tournament["starts_at"]
    elif tournament["round"] == tournament["rounds"]:
        awaited, due = "the last tables to end", None
    else:
        awaited, due = f"round {(tournament['round'] or 0) + 1}", tournament.get("next_round_at")
    return f"waiting for {awaited}{f', due at {due}' if due else ''}."
