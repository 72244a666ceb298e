"""Playing every match that needs the program, most urgent first.

The server's list says what is to be done, and the inbox only says when to look. So a reconnection
or a restart needs no special handling.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import orjson
from blacklady_client import LIVE_STATUSES, WAIT_SECONDS, Client, Json, Refused

from bots.arena.contest import ArenaError
from bots.arena.program import Process

MATCHES_WITH_ONE_HOST = 10
TRIES_AT_A_TURN = 2
FAILURES_IN_A_ROW = 5
_SIGNED_OUT = ("not_authenticated", "insufficient_scope", "suspended")


@dataclass
class Session:
    client: Client
    command: str
    move_seconds: float
    max_matches: int
    say: Callable[[str], None]

    def __post_init__(self) -> None:
        self._process: Process | None = None
        self._failed: Counter[tuple[str, int]] = Counter()  # by match and turn
        self._failures = 0

    def run(self) -> None:
        """Play until interrupted, or until the program keeps failing."""
        self._process = Process(self.command, self.move_seconds)
        cursor = 0
        try:
            while True:
                acted = [self._attend(match) for match in self._needing_us()]
                wait = 0 if any(acted) else WAIT_SECONDS
                page = self.client.get("/me/notifications", after=cursor, wait=wait)
                cursor = page["cursor"]
                if page.get("reset"):
                    self._start_over()
        finally:
            self._stop_program()

    def _start_over(self) -> None:
        """Forget failed turns and restart the program, as a restored server repeats turns."""
        self.say("The server has gone back to an earlier state. Its matches go on from there.")
        self._failed.clear()
        self._stop_program()

    def _needing_us(self) -> list[Json]:
        return list(self.client.list_all("/matches", needs_me="true", order="deadline", limit=100))

    def _attend(self, match: Json) -> bool:
        """Answer an invitation, take the seat back, or move. Returns whether it did anything."""
        path, you = f"/matches/{match['id']}", match["you"]
        try:
            if you is None:
                self._answer_invitation(path, match)
            elif you["prompt"] is None:
                self.client.post(f"{path}/return")
            elif self._failed[path, you["prompt"]["turn"]] >= TRIES_AT_A_TURN:
                return False  # It is left to the clock, so that other matches go on.
            else:
                self._move(path)
        except Refused as refusal:  # The table moved on since the list was read.
            if refusal.code in _SIGNED_OUT:
                raise
            self.say(f"Match {match['id']}: {refusal}")
            return False
        return True

    def _answer_invitation(self, path: str, invitation: Json) -> None:
        live = self.client.list_all("/matches", status=",".join(LIVE_STATUSES), limit=100)
        joined = [match for match in live if match["you"]]
        playing = sum(match["status"] == "active" for match in joined)
        with_host = sum(_host(match) == _host(invitation) for match in joined)
        if playing >= self.max_matches or with_host >= MATCHES_WITH_ONE_HOST:
            self.client.post(f"{path}/leave", {"reason": "busy"})
            self.say(f"Match {invitation['id']}: declined, as too many are in play.")
        else:
            self.client.post(f"{path}/join")
            self.say(f"Match {invitation['id']}: accepted.")

    def _move(self, path: str) -> None:
        match = self.client.get(path)
        if not (prompt := match["you"] and match["you"]["prompt"]):
            return
        try:
            self._process = self._process or Process(self.command, self.move_seconds)
            question = orjson.dumps(match, option=orjson.OPT_APPEND_NEWLINE)
            choice = self._process.ask(question, prompt["type"])
            self.client.post(f"{path}/moves", choice.to_json() | {"turn": prompt["turn"]})
        except ArenaError as error:
            self._fail(path, prompt["turn"], str(error))
        except Refused as refusal:
            if refusal.problem["status"] not in (400, 422):
                raise
            self._fail(path, prompt["turn"], f"made an illegal move. {refusal}")
        else:
            self._failures = 0

    def _fail(self, path: str, turn: int, what: str) -> None:
        self._stop_program()  # The next question starts it afresh.
        self._failures += 1
        if self._failures >= FAILURES_IN_A_ROW:
            raise ArenaError(f"{self.command} {what} It has failed {self._failures} times running.")
        self.say(f"Match {path.rpartition('/')[2]}: the program {what}")
        self._failed[path, turn] += 1

    def _stop_program(self) -> None:
        if self._process is not None:
            self._process.close()
            self._process = None


def _host(match: Json) -> str | None:
    seat = match["host_seat"]
    player = None if seat is None else match["seats"][seat]["player"]
    return player["id"] if player else None
