"""Finding the match to play, and playing it."""

import time
from urllib.parse import quote

from blacklady_client import LIVE_STATUSES, WAIT_SECONDS, Client, Json, Refused

from clients.terminal.daily import show_hand, show_standing
from clients.terminal.saved import SavedToken
from clients.terminal.screen import Screen, name
from clients.terminal.typed import read_move

PACE_SECONDS = 0.35
GUESTS_KEPT = 20
HELP = """Type cards as you like: qs, Q♠, 10d. Enter plays your only legal card.
Where revokes are penalized, a card with ! after it stands as one.
claim: take the rest, when the table says that you can
hint: the coach's advice   scores: the table   quit: stop for now   leave: give up your seat"""


class Quit(Exception):
    pass


def sign_in(client: Client, saved: SavedToken) -> None:
    """Sign in as the latest saved guest that the server knows, or as a new one.

    A refused token stays saved: it is its guest's only key, and that database may come back.
    """
    tokens = (saved.read() or "").split()
    for token in tokens:
        client.token = token
        try:
            client.get("/me")
        except Refused as refusal:
            if refusal.code != "not_authenticated":
                raise
        else:
            return
    saved.write("\n".join([client.sign_in_as_guest()["token"], *tokens][:GUESTS_KEPT]))


def find_match(client: Client, preset: str | None, code: str | None, *, new: bool) -> Json:
    """The table of an invitation, or the latest unfinished match that fits, or a new one."""
    if code:
        return client.post(f"/invites/{quote(code, safe='')}/accept")
    for match in [] if new else client.get("/matches", status=",".join(LIVE_STATUSES))["results"]:
        seated = match["you"] and match["seats"][match["you"]["seat"]]["away"] in (None, "timeout")
        if seated and preset in (None, match["preset"]):
            return client.get(f"/matches/{match['id']}")
    return client.post("/matches", {"preset": preset} if preset else {})


def _before_this_hand(match: Json) -> int:
    return int(match["hand"]["start_seq"] - 1 if match["hand"] else match["seq"])


class Game:
    def __init__(self, client: Client, screen: Screen, match: Json) -> None:
        self.client, self.screen, self.match = client, screen, match
        self.path = f"/matches/{match['id']}"
        self.cursor = _before_this_hand(match)

    def play(self) -> None:
        where = " in a tournament" if self.match.get("tournament") else ""
        self.screen.say(f"Playing {self.match['preset']}{where}. Type help for help.", style="dim")
        self._catch_up()
        while self.match["status"] in LIVE_STATUSES:
            you = self.match["you"]
            away = self.match["seats"][you["seat"]]["away"] if you else "removed"
            if away == "timeout":
                self.screen.ask("A bot has your seat. Press Enter to take it back.")
                self.client.post(f"{self.path}/return")
            elif away:
                return
            elif you["prompt"]:
                self._take_turn(you["prompt"])
            self._follow(wait=WAIT_SECONDS)
        self._show_result()

    def _catch_up(self) -> None:
        """Show the scores, and this hand so far."""
        if self.match["status"] == "waiting":
            self.screen.say("Waiting for the table to fill.")
        elif self.match["scores"]:
            self.screen.scores(self.match)
        self._follow(wait=0)

    def _follow(self, wait: int) -> None:
        """Show what has happened, at a pace that a person can follow."""
        page = self.client.get(f"{self.path}/events", after=self.cursor, wait=wait)
        self.match, self.cursor = page["match"], page["cursor"]
        if page.get("reset"):
            self.screen.say("The server has gone back to an earlier point.", style="yellow")
            self.cursor = _before_this_hand(self.match)
            self._catch_up()
        for event in page["events"]:
            chosen_by_bot = event.get("by") == "bot" and not event.get("played_out")
            if wait and chosen_by_bot and self.screen.is_interactive:
                time.sleep(PACE_SECONDS)
            self.screen.event(self.match, event)
            is_duplicate = self.match.get("tournament_format") == "duplicate"
            if is_duplicate and event["type"] == "hand_scored":
                show_hand(self.client, self.screen, self.match["tournament"], event["hand"])

    def _take_turn(self, prompt: Json) -> None:
        self.screen.position(self.match)
        while True:
            line = self.screen.ask(self._question(prompt))
            try:
                if line.lower() == "claim":
                    self.client.post(f"{self.path}/claim", {"turn": prompt["turn"]})
                    return
                if not self._run_command(line.lower()):
                    self.client.post(f"{self.path}/moves", read_move(prompt, line))
                    return
            except ValueError as error:
                self.screen.say(str(error), style="yellow")
            except Refused as refusal:
                self.screen.say(str(refusal), style="yellow")
                if refusal.code in ("turn_over", "not_your_turn", "match_not_active"):
                    return

    def _question(self, prompt: Json) -> str:
        if self.match["hand"]["pass_direction"] == "scatter" and prompt["type"] == "pass":
            names = ", ".join(name(self.match, seat) for seat in prompt["to"])
            return f"Pass one card each, in this order, to {names}:"
        if prompt["type"] == "pass":
            return f"Pass {prompt['count']} {self.match['hand']['pass_direction']}:"
        if prompt["type"] == "moon":
            return f"Your moon is worth {prompt['points']} ({prompt['mode']}). add or subtract?"
        return "Play, or claim the rest:" if prompt.get("can_claim") else "Play:"

    def _run_command(self, command: str) -> bool:
        """Carry out a typed command. False if it is none, and so should be read as a move."""
        match command:
            case "hint" | "h":
                self.screen.hint(self.client.get(f"{self.path}/hint"))
            case "scores" | "score":
                self.screen.scores(self.match)
            case "help" | "?":
                self.screen.say(HELP)
            case "leave":
                self.client.post(f"{self.path}/leave")
                raise Quit("You have left the match.")
            case "quit" | "q" | "exit":
                raise Quit
            case _:
                return False
        return True

    def _show_result(self) -> None:
        if result := self.match["result"]:
            winners = " and ".join(name(self.match, seat) for seat in result["winners"])
            self.screen.say(f"The match is over. {winners} won.", style="bold")
        if tournament := self.match.get("tournament"):
            show_standing(self.client, self.screen, tournament)
