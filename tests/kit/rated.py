"""Registered players, and rated matches between them."""

import secrets

from games.engine.commands import Act, Pass, Play
from games.engine.events import MatchAnnulled
from games.matches.changes import changing
from games.matches.models import Actor
from games.matches.settling import settle
from players.models import Player
from tests.kit.tables import Seated
from tests.kit.worker import committing


def members(api, count=4, automated=False):
    """Players with accounts, made without the cost of hashing a password."""
    clients = [api.guest() for _ in range(count)]
    for client in clients:
        player = Player.objects.get(pk=client.id)
        player.username, player.automated = f"member-{secrets.token_hex(4)}", automated
        player.save()
    return clients


def rated_table(clients, preset="no_pass", max_hands=1):
    """A started rated match. Seats are random: index the result by seat to find a client."""
    wish = {"rated": True, "preset": preset, "max_hands": max_hands, "turn_seconds": 60}
    match = [client.post("/quick-match", wish).ok() for client in clients][-1]
    by_id = {client.id: client for client in clients}
    return Seated(match["id"], [by_id[seat["player"]["id"]] for seat in match["seats"]])


def play_out(table):
    """Make first legal moves for every seat to the end, in one transaction, which is quick."""
    with committing(), changing(table.id) as locked:
        while locked.is_active:
            seat = locked.waiting_for[0]
            locked.run(Act(seat, _first_choice(locked.view(seat).you.prompt)))
            settle(locked)
    return table.view()


def _first_choice(prompt):
    return Pass(prompt.legal[: prompt.count]) if prompt.type == "pass" else Play(prompt.legal[0])


def desert(table, seats=None):
    for seat in range(len(table.people)) if seats is None else seats:
        table.post(seat, "leave").ok()


def annul(table):
    with committing(), changing(table.id) as locked:
        locked.log(Actor.MODERATOR, MatchAnnulled("moderator"))


def profile(client):
    return client.get(f"/players/{client.id}").ok()
