"""Tournaments made and played through the API.

event = organise(api, "swiss", entrants=8, rounds=2).start()
event.play_round()
"""

from io import StringIO
from itertools import count
from random import Random

from django.core.management import call_command

from games.engine.commands import Act
from games.matches.changes import changing
from games.matches.settling import settle
from players.models import Player
from tests.kit.positions import random_choice
from tests.kit.tables import first_legal
from tests.kit.worker import committing, run_task, run_tasks, take_messages

# Five cards each, so that a hand is quick.
SHORT = {"removed_cards": [rank + suit for rank in "23456789" for suit in "CDHS"], "pass_count": 1}
_names = count()


def account(api, name=None):
    """A registered player, made without the cost of hashing a password."""
    client = api.guest(name)
    player = Player.objects.get(pk=client.id)
    player.username = f"player-{next(_names)}"
    player.save()
    return client


def advance():
    """Do every tournament's due work, as the worker would."""
    take_messages("upkeep")
    run_task("upkeep.advance_tournaments")
    run_tasks("upkeep")


def check_log():
    call_command("check_log", stdout=(said := StringIO()))
    return said.getvalue()


def rush(match_id, hands=100, seed=0):
    """Make random moves for every seat in one transaction, until so many hands are scored."""
    dice = Random(seed)
    with committing(), changing(match_id) as table:
        while table.is_active and len(table.state.scores) < hands:
            seat = table.waiting_for[0]
            table.run(Act(seat, random_choice(table.view(seat).you.prompt, dice)))
            settle(table)
    take_messages("bots")


def last_legal(prompt):
    return first_legal(prompt | {"legal": prompt["legal"][::-1]})


class Event:
    def __init__(self, tournament, organiser=None, entrants=()):
        self.id, self.code = tournament["id"], tournament["invite_code"]
        self.path = f"/tournaments/{self.id}"
        self.organiser, self.entrants = organiser, list(entrants)

    def __getitem__(self, number):
        return self.entrants[number]

    def post(self, client, action, body=None):
        return client.post(f"{self.path}/{action}", body)

    def get(self, part="", client=None, **query):
        return (client or self.organiser).get(f"{self.path}/{part}".rstrip("/"), **query)

    def view(self, client=None):
        return self.get("", client).ok()

    def join(self, client):
        return self.post(client, "join", {"invite_code": self.code})

    def enter(self, client):
        self.join(client).ok()
        self.entrants.append(client)
        return client

    def act(self, action):
        self.post(self.organiser, action).ok()
        advance()
        return self

    def start(self):
        return self.act("start")

    def match_of(self, client):
        return self.post(client, "play").ok()["id"]

    def wait_for_table(self, client, number):
        """The client's match in a round, once a running service has dealt it."""
        while (seen := self.view(client))["round"] != number or not seen["you"]["can_play"]:
            news = self.get("events", after=seen["seq"], wait=50).ok()["events"]
            assert news, f"Round {number} was not dealt."
        return seen["you"]["match"]

    def play(self, client, hands=100, choose=first_legal):
        """Play an attempt against the real bots. Returns the match."""
        path = f"/matches/{self.match_of(client)}"
        while True:
            run_tasks("bots")
            match = client.get(path).ok()
            if match["status"] != "active" or len(match["scores"]) >= hands:
                return match
            client.post(f"{path}/moves", choose(match["you"]["prompt"])).ok()

    def rush(self, client, hands=100, seed=0):
        rush(match_id := self.match_of(client), hands, seed)
        return match_id

    def tables(self, number=None):
        return self.get(f"rounds/{number or self.view()['round']}").ok()["tables"]

    def play_round(self):
        for table in self.tables():
            rush(table["match"], seed=table["number"])
        advance()

    def sit_out(self, client, number):
        return client.put(f"{self.path}/rounds/{number}/sit-out")

    def next_season(self, **body):
        season = Event(self.post(self.organiser, "next-season", body).ok(201), self.organiser)
        advance()
        return season

    def standings(self, client=None):
        return self.get("standings", client, limit=100).ok()["results"]

    def lines(self):
        return {line["player"]["id"]: line for line in self.standings()}

    def ranks(self):
        return {who: line["rank"] for who, line in self.lines().items()}

    def scores(self, client=None):
        return {line["player"]["id"]: line["score"] for line in self.standings(client)}


def describe(form, **body):
    return {
        "name": "Club night",
        "format": form,
        "rules": SHORT,
        "hands": 2,
        "level": "easy",
    } | body


def organise(api, form, entrants=0, organiser=None, admits="both", **body):
    organiser = organiser or account(api, "Olga")
    made = organiser.post("/tournaments", describe(form, entrants=admits, **body)).ok(201)
    event = Event(made, organiser)
    for _ in range(entrants):
        event.enter(api.guest())
    return event


def daily(client):
    return Event(client.get("/tournaments/daily").ok(), client)


def people_at(table):
    return [seat["player"]["id"] for seat in table["seats"] if seat["player"]]
