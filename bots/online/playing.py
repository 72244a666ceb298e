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
from bots.online.errands import Ending, Errand

MATCHES_WITH_ONE_HOST = 10
TRIES_AT_A_TURN = 2
FAILURES_IN_A_ROW = 5
POLLS_AT_REST = 12  # With no news in so many, it looks at everything anyway.
_SIGNED_OUT = ("not_authenticated", "insufficient_scope", "suspended")


@dataclass
class Session:
    client: Client
    command: str
    move_seconds: float
    max_matches: int
    say: Callable[[str], None]
    errand: Errand | None = None

    def __post_init__(self) -> None:
        self._process: Process | None = None
        self._failed: Counter[tuple[str, int]] = Counter()  # by match and turn
        self._failures = 0

    def run(self) -> Ending:
        """Play until the errand ends, the program keeps failing, or it is interrupted."""
        self._process = Process(self.command, self.move_seconds)
        try:
            return self._play()
        finally:
            self._stop_program()
            if self.errand:
                self.errand.abandon()

    def _play(self) -> Ending:
        errand, cursor = self.errand, 0
        if errand:
            errand.begin()
        while True:
            acted = [self._attend(match) for match in self._needing_us()]
            ending = errand.attend() if errand and (errand.is_resting or not any(acted)) else None
            polls = POLLS_AT_REST if errand and errand.is_resting and not acted else 1
            page = self._news(cursor, 0 if ending or any(acted) else WAIT_SECONDS, polls)
            cursor = page["cursor"]
            if page.get("reset"):  # A restore may be all that there is to an ending.
                self._start_over()
            elif ending:
                return ending

    def _news(self, cursor: int, wait: float, polls: int) -> Json:
        """The inbox's next page, which is empty if nothing came in so many polls."""
        for _ in range(polls):
            page = self.client.get("/me/notifications", after=cursor, wait=wait)
            if not wait or page["cursor"] != cursor:
                break
        return page

    def _start_over(self) -> None:
        """Forget failed turns and restart the program, as a restored server repeats turns."""
        self.say("The server has gone back to an earlier state. Its matches go on from there.")
        self._failed.clear()
        self._stop_program()
        if self.errand:
            self.errand.begin()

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
            elif self._has_given_up(path, match):
                return False  # It is left to the clock, so that other matches go on.
            else:
                self._move(path)
        except Refused as refusal:  # The table moved on since the list was read.
            if refusal.code in _SIGNED_OUT:
                raise
            self.say(f"Match {match['id']}: {refusal}")
            return False
        return True

    def _has_given_up(self, path: str, match: Json) -> bool:
        """Never on an errand's match with no clock, for which the session would wait for ever."""
        if self.errand and self.errand.match_id == match["id"] and match["turn_seconds"] is None:
            return False
        return self._failed[path, match["you"]["prompt"]["turn"]] >= TRIES_AT_A_TURN

    def _answer_invitation(self, path: str, invitation: Json) -> None:
        if self.errand:  # The session may end before that match would.
            self._decline(path, "it is here for something else")
            return
        live = self.client.list_all("/matches", status=",".join(LIVE_STATUSES), limit=100)
        joined = [match for match in live if match["you"]]
        playing = sum(match["status"] == "active" for match in joined)
        with_host = sum(_host(match) == _host(invitation) for match in joined)
        if playing >= self.max_matches or with_host >= MATCHES_WITH_ONE_HOST:
            self._decline(path, "too many are in play")
        else:
            self.client.post(f"{path}/join")
            self.say(f"Match {invitation['id']}: accepted.")

    def _decline(self, path: str, why: str) -> None:
        self.client.post(f"{path}/leave", {"reason": "busy"})
        self.say(f"Match {path.rpartition('/')[2]}: declined, as {why}.")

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
