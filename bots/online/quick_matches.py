"""Playing a number of quick matches, one after another."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from blacklady_client import LIVE_STATUSES, Client, Json, Refused, Unreachable

from bots.online.errands import Ending, get_if_found, own_seat


@dataclass
class QuickMatches:
    client: Client
    game: Json  # the body of `POST /quick-match`
    count: int
    say: Callable[[str], None]
    match_id: str | None = None
    is_resting = False

    def __post_init__(self) -> None:
        self._finished: set[str] = set()

    def begin(self) -> None:
        if in_play := self._own_tables("active,paused"):
            self.match_id = in_play[0]["id"]
            self.say(f"Match {self.match_id}: going on with it.")
        else:
            self._search()

    def attend(self) -> Ending | None:
        match = get_if_found(self.client, f"/matches/{self.match_id}")
        seat = match and own_seat(match)
        if match is None or (match["status"] == "waiting" and not seat):
            self.say(f"Match {self.match_id}: it no longer has a seat there.")
        elif not seat:
            return Ending(f"Match {self.match_id}: it has left or was removed.", played_out=False)
        elif match["status"] in LIVE_STATUSES:
            return None
        elif match["status"] != "finished":
            return Ending(f"Match {self.match_id} was {match['status']}.", played_out=False)
        else:
            self._finished.add(match["id"])
            self.say(f"Match {self.match_id}: {_result(match, seat)}")
            if len(self._finished) >= self.count:
                return Ending(f"Played {self.count} quick match{'' if self.count == 1 else 'es'}.")
        self._search()
        return None

    def abandon(self) -> None:
        """Give up a seat that still waits, or its match would start with nobody to play it."""
        self.client.patience = 0
        with suppress(Refused, Unreachable):
            for match in self._own_tables("waiting"):
                self.client.post(f"/matches/{match['id']}/leave")
                self.say(f"Match {match['id']}: gave up its seat.")

    def _search(self) -> None:
        match = self.client.post("/quick-match", self.game)
        self.match_id = match["id"]
        missing = sum(seat["kind"] == "open" for seat in match["seats"])
        who = " A program's rated match is among programs, with no bots." if match["rated"] else ""
        waiting = f", and waiting for {missing} more.{who}" if missing else "."
        self.say(f"Match {self.match_id}: seated{waiting}")

    def _own_tables(self, statuses: str) -> list[Json]:
        matches = self.client.list_all("/matches", status=statuses, limit=100)
        return [match for match in matches if own_seat(match) and self._is_ours(match)]

    def _is_ours(self, match: Json) -> bool:
        """Whether this search, or the same one before a restart, may have got the seat."""
        hands, at_once = match["rules"]["max_hands"], match["rules"].get("hands_at_once", 1)
        shown = match | {"max_hands": hands, "hands_at_once": min(at_once, hands)}
        asked = self.game | {"hands_at_once": min(self.game.get("hands_at_once", 1), hands)}
        fits = all(shown[name] == asked[name] for name in asked.keys() & shown.keys())
        return match["id"] == self.match_id or (match["quick"] and fits)


def _result(match: Json, seat: Json) -> str:
    places, change = match["result"]["places"], seat["rating_change"]
    rating = "" if change is None else f" Its rating moved by {change:+}."
    if seat.get("absent"):
        return f"no place, as it was absent and a bot played for it.{rating}"
    return f"place {places[seat['seat']]}, with {seat['total']} points.{rating}"
