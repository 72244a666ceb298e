"""Matches between four people, stored directly, each with a script of its next moves."""

import random
from dataclasses import dataclass

from django.db import connection, transaction

from games.engine.commands import Act
from games.engine.presets import resolve_rules
from games.lobby.creation import open_table
from games.matches.changes import changing
from games.matches.models import Match, Seat, SeatKind
from games.matches.opening import Opening
from games.matches.selectors import load_table
from games.matches.settling import settle
from players.models import Player
from players.notifications.models import Inbox
from players.profile.services import create_guest
from tests.kit.positions import random_choice

LONG_MATCH = resolve_rules(overrides={"target": 1000, "pass_cycle": ["left"]})  # Every hand alike.
_rng = random.Random(1)


@dataclass
class People:
    id: str
    authorizations: list[str]
    seq: int  # when it was opened

    @property
    def path(self):
        return f"/matches/{self.id}"

    def script(self, hands=1):
        """Requests that play the next hands, worked out beforehand so that only moves are timed."""
        table, requests = load_table(self.id), []
        last = len(table.state.scores) + hands
        while len(table.state.scores) < last and table.is_active:
            requests.append(self._request(*_play_one(table)))
        return requests

    def next_move(self):
        return self._request(*_play_one(load_table(self.id)))

    def _request(self, seat, turn, choice):
        move = choice.to_json() | {"turn": turn}
        return "POST", f"{self.path}/moves", self.authorizations[seat], move

    def skip_to_hand(self, number):
        with changing(self.id) as table:
            while len(table.state.scores) < number - 1 and table.is_active:
                _play_one(table)
        return self


@transaction.atomic
def four_people(rules=LONG_MATCH, **options):
    guests = [create_guest() for _ in range(4)]
    seats = [Seat(kind=SeatKind.PLAYER, player=player) for player, _ in guests]
    opening = Opening(rules=rules, seats=seats, preset="black_lady", turn_seconds=86_400, **options)
    table = open_table(guests[0][0], opening)
    return People(table.match.pk, [f"Bearer {token}" for _, token in guests], table.match.seq)


@transaction.atomic
def new_guests(count):
    return [f"Bearer {create_guest()[1]}" for _ in range(count)]


def crowd(count):
    players = Player.objects.bulk_create(Player(display_name=f"Player {n}") for n in range(count))
    Inbox.objects.bulk_create(Inbox(player=player) for player in players)
    return players


def account():
    player, token = create_guest()
    player.username = f"player-{player.pk}"
    player.save()
    return player, f"Bearer {token}"


def copy_match(match_id, copies, *models):
    """Copy its rows in these models, of which `Match` comes first."""
    with connection.cursor() as cursor:
        for model in models:
            table, key = model._meta.db_table, "id" if model is Match else "match_id"
            others = ", ".join(
                f'"{f.column}"' for f in model._meta.concrete_fields if f.column not in ("id", key)
            )
            cursor.execute(
                "WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies"
                f" WHERE n < %s) INSERT INTO {table} ({key}, {others})"
                f" SELECT substr(md5(n || {key}), 1, 20), {others}"
                f" FROM copies, {table} WHERE {key} = %s",
                [copies, match_id],
            )
        if connection.vendor == "postgresql":
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("CHECKPOINT")


def _play_one(table):
    seat = table.waiting_for[0]
    prompt = table.view(seat).you.prompt
    choice = random_choice(prompt, _rng)
    table.run(Act(seat, choice))
    settle(table)
    return seat, prompt.turn, choice
