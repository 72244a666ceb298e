"""Opening a match. The caller checks who may do so, and how often."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from games.engine.rules import Rules
from games.engine.state import State
from games.matches.changes import changing
from games.matches.formats import dump_state
from games.matches.invite_codes import new_code
from games.matches.models import Match, Removal, Seat, SeatKind, Visibility
from games.matches.plans import new_plan
from games.matches.series import Tally
from games.matches.table import Table
from players.models import Player
from players.notifications.models import NotificationType


@dataclass(frozen=True, kw_only=True)
class Opening:
    """All that is decided before a match exists."""

    rules: Rules
    seats: Sequence[Seat]  # unsaved, and in order
    preset: str = ""
    name: str = ""
    named_by: Player | None = None
    visibility: str = Visibility.PRIVATE
    turn_seconds: int | None = None
    rated: bool = False
    hints: bool = False
    play_forced: bool = False
    finish_early: bool = False
    deals: Sequence[Sequence[Sequence[str]]] | None = None  # the first hands, in place of shuffles
    secret: str = field(default_factory=lambda: secrets.token_hex(32), repr=False)
    salt: str = ""  # in place of the seats' entropy, for matches that must share their deals
    sealed: bool = False
    tournament_id: str = ""
    host_seat: int | None = None  # With no host there is no invite code.
    invitation: NotificationType = NotificationType.INVITED  # what invited players are told
    removed: Collection[str] = ()  # the ids of players who may not join uninvited
    created_at: datetime = field(default_factory=timezone.now)
    quick: bool = False
    pool: str = ""  # Quick match seats players by it.
    fill_at: datetime | None = None  # when bots take the vacant seats
    previous: Match | None = None  # the match of which this is a rematch
    earlier: Tally | None = None  # the series so far


def open_match(opening: Opening) -> Table:
    """A table with no vacant seat starts at once."""
    match = _match_row(opening)
    for number, seat in enumerate(opening.seats):
        seat.match, seat.number = match, number
        seat.plan = new_plan(match.play_forced and seat.kind == SeatKind.PLAYER)
        if seat.is_present and not match.tournament_id:  # No vacation stops a tournament's clock.
            seat.note_joining()
    with transaction.atomic():
        match.save(force_insert=True)
        Seat.objects.bulk_create(opening.seats)
        Removal.objects.bulk_create(Removal(match=match, player_id=pk) for pk in opening.removed)
        with changing(match.pk) as table:
            opener = next((seat.player_id for seat in table.seats if seat.is_present), None)
            for seat in table.seats:
                if seat.kind == SeatKind.INVITED:
                    table.tell(seat, opening.invitation, other_player=opener)
    return table


def _match_row(opening: Opening) -> Match:
    invites = opening.host_seat is not None and any(seat.is_vacant for seat in opening.seats)
    return Match(
        created_at=opening.created_at,
        moved_at=opening.created_at,
        preset=opening.preset,
        rules=opening.rules.to_json(),
        snapshot=dump_state(State.new(opening.rules)),
        visibility=opening.visibility,
        turn_seconds=opening.turn_seconds,
        rated=opening.rated,
        hints=opening.hints,
        play_forced=opening.play_forced,
        finish_early=opening.finish_early,
        deals=opening.deals,
        secret=opening.secret,
        salt=opening.salt,
        sealed=opening.sealed,
        tournament_id=opening.tournament_id,
        host_seat=opening.host_seat,
        invite_code=new_code() if invites else "",
        quick=opening.quick,
        pool=opening.pool,
        fill_at=opening.fill_at,
        name=opening.name,
        named_by=opening.named_by,
        previous=opening.previous,
        earlier=opening.earlier,
    )
