"""Registered players, and rated matches between them."""

import secrets

from games.engine.cards import DECK
from games.engine.commands import Act, Pass, Play
from games.engine.dealing import written_deal
from games.engine.events import MatchAnnulled
from games.matches import absences, settling
from games.matches.changes import changing
from games.matches.models import Actor, Away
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


def seat_0_shoots(monkeypatch):
    """Deal a suit to each seat. With no pass, the clubs take every trick."""
    suit_each = [[card for card in DECK if card[1] == suit] for suit in "CDHS"]
    monkeypatch.setattr(settling, "_next_deal", lambda table: written_deal(table.rules, suit_each))


def play_out(table, until=lambda locked: False):
    """Make first legal moves for every seat to the end, in one transaction, which is quick."""
    with committing(), changing(table.id) as locked:
        while locked.is_active and not until(locked):
            _move(locked)
    return table.view()


def _move(locked):
    seat = locked.seats[locked.waiting_for[0]]
    by = "bot" if seat.away else "player"
    locked.run(Act(seat.number, _first_choice(locked.view(seat.number).you.prompt), by))
    absences.note_move(locked, seat, by)
    settle(locked)


def _first_choice(prompt):
    return Pass(prompt.legal[: prompt.count]) if prompt.type == "pass" else Play(prompt.legal[0])


def sit_out(table, seat, moves):
    """A bot makes so many moves for a person, who is then back. The others keep up."""
    with committing(), changing(table.id) as locked:
        held = locked.seats[seat]
        absences.stand_in(locked, held, Away.TIMEOUT, Actor.CLOCK)
        while held.bot_moves < moves:
            _move(locked)
        absences.take_back(locked, held)


def put_down_to_a_bot(service, match_id, client, moves):
    """On a running service, as if a bot had made so many moves while a person was away."""
    held = f"Seat.objects.filter(match={match_id!r}, player={client.id!r})"
    service.run("shell", "-c", f"{held}.update(bot_moves={moves})")


def desert(table, seats=None):
    for seat in range(len(table.people)) if seats is None else seats:
        table.post(seat, "leave").ok()


def annul(table):
    with committing(), changing(table.id) as locked:
        locked.log(Actor.MODERATOR, MatchAnnulled("moderator"))


def profile(client):
    return client.get(f"/players/{client.id}").ok()
