"""Tables set up and played through the API.

table = seat(api, people=4, preset="no_pass", hands="2C | AC | | ")
table.play("2C AC")
"""

from games.engine.presets import resolve_rules
from tests.kit import positions
from tests.kit.worker import run_tasks

EASY_BOT = {"kind": "bot", "level": "easy"}


def one_set(hands, **rules):
    """House rules for a match of one set: `seat(api, people=4, rules=one_set(3))`."""
    return {"hands_at_once": hands, "max_hands": hands, **rules}


def first_legal(prompt):
    """A move for any prompt."""
    if prompt["type"] == "pass":
        move = {"cards": prompt["legal"][: prompt["count"]]}
    elif prompt["type"] == "play":
        move = {"card": prompt["legal"][0]}
    else:
        move = {"subtract": 0, "add": prompt["points"]}
    return {"type": prompt["type"], "turn": prompt["turn"], **move}


class Seated:
    """A match, and the clients of its people in seat order."""

    def __init__(self, match_id, people):
        self.id, self.people = match_id, people
        self.path = f"/matches/{match_id}"

    def __getitem__(self, seat):
        return self.people[seat]

    def view(self, seat=0):
        return self[seat].get(self.path).ok()

    def events(self, seat=0, type=None, after=0):
        page = self[seat].get(f"{self.path}/events", after=after).ok()
        found = [event for event in page["events"] if type in (None, event["type"])]
        return found + (self.events(seat, type, page["cursor"]) if page["has_more"] else [])

    def post(self, seat, action, body=None, headers=None):
        return self[seat].post(f"{self.path}/{action}", body, headers)

    def move(self, seat, **move):
        return self.post(seat, "moves", move)

    def answer(self, seat):
        """Make the seat's first legal move."""
        return self.move(seat, **first_legal(self.view(seat)["you"]["prompt"])).ok()

    def play(self, cards):
        """Play cards in turn, at a table where only people are to move."""
        view = self.view()
        for card in cards.split():
            view = self.move(view["hand"]["waiting_for"][0], type="play", card=card).ok()
        return view

    def play_until(self, done=lambda view: view["status"] != "active"):
        """In this process: run the bots, and make first legal moves for people."""
        while True:
            run_tasks("bots")
            view = self.view()
            if done(view):
                return view
            self.answer(next(seat for hand in view["open_hands"] for seat in hand["waiting_for"]))

    def play_live(self, done=lambda view: view["status"] != "active"):
        """Against a running service: make first legal moves for the one person among bots."""
        cursor = 0
        while True:
            page = self[0].get(f"{self.path}/events", after=cursor, wait=50, until="turn").ok()
            cursor, view = page["cursor"], page["match"]
            if done(view):
                return view
            if view["you"]["prompt"]:
                self.move(0, **first_legal(view["you"]["prompt"])).ok()


def seat(api, people=1, bots=None, hands=None, level="easy", **options):
    """A started match: new guests, or the clients given, in the first seats, then bots.

    `hands` is the first deal, as `positions.deal` reads it, or a list of the first deals as text.
    """
    clients = [api.guest() for _ in range(people)] if isinstance(people, int) else list(people)
    bots = max(0, 4 - len(clients)) if bots is None else bots
    seats = [{"kind": "me"}, *[{"kind": "open"}] * (len(clients) - 1)]
    seats += [EASY_BOT | {"level": level}] * bots
    if hands is not None:
        overrides = options.get("rules", {}) | {"players": len(seats)}
        rules = resolve_rules(options.get("preset", "black_lady"), overrides)
        is_several = isinstance(hands, list) and "|" in hands[0]
        options["deals"] = [
            positions.deal(rules, each).hands for each in (hands if is_several else [hands])
        ]
    match = clients[0].post("/matches", {"seats": seats, **options}).ok(201)
    for client in clients[1:]:
        client.post(f"/invites/{match['invite_code']}/accept").ok()
    return Seated(match["id"], clients)
