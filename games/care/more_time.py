"""An opponent's gift of one more turn's time."""

from config.core.errors import Errors
from games.engine.events import DeadlineChanged
from games.matches.changes import changing
from games.matches.models import Actor
from games.matches.selectors import numbered_seat, require_playing
from games.matches.table import Table
from players.models import Player


def give_time(match_id: str, giver: Player, number: int) -> Table:
    """Once the seat's open prompt has had it, a repeat changes nothing."""
    with changing(match_id) as table:
        own = require_playing(table, giver)
        numbered_seat(table, number)
        if table.match.turn_seconds is None:
            raise Errors.cannot_give_time("no_clock")
        if table.match.tournament_id:
            raise Errors.cannot_give_time("tournament")
        if number in table.rules.team_of(own.number):
            raise Errors.cannot_give_time("yourself" if number == own.number else "partner")
        if number not in table.clocks:
            raise Errors.cannot_give_time("not_running", seat=number)
        if not (clock := table.clocks[number]).time_given:
            clock.give_a_turn(table.match.turn_seconds, table.now.timestamp())
            table.log(Actor.PLAYER, DeadlineChanged("time_given", number, own.number))
    return table
