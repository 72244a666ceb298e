"""What an organiser does. Repeating a start, a finish or a cancellation has no further effect."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from config.core.errors import Errors
from games.engine.rules import Rules
from games.matches.invite_codes import new_code
from games.matches.models import Visibility
from games.tournaments import entering, lifecycle, limits
from games.tournaments.changes import changing_tournament, current_status, require_live
from games.tournaments.hooks import require_allowed_name
from games.tournaments.models import LIVE, EntrantStatus, Tournament, TournamentStatus
from games.tournaments.notices import rescheduling_notices
from games.tournaments.selectors import entry_of, require_visible
from players.api.guards import require_account
from players.availability.locks import acting
from players.models import Player
from players.notifications.inbox import notify_many


def create(organiser: Player, rules: Rules, **columns: Any) -> Tournament:
    """`columns` are as `NewTournamentSerializer` has checked them."""
    require_account(organiser, "organising")
    with acting(organiser):
        if organiser.organised.filter(status__in=LIVE).count() >= limits.MAX_LIVE_PER_ORGANISER:
            raise Errors.too_many_tournaments(limit=limits.MAX_LIVE_PER_ORGANISER)
        require_allowed_name(organiser, columns["name"])
        limits.NEW_TOURNAMENTS.spend(organiser.pk)
        tournament = Tournament(
            organiser=organiser, rules=rules.to_json(), secret=secrets.token_hex(32), **columns
        )
        if tournament.visibility == Visibility.PRIVATE:
            tournament.invite_code = new_code()
        tournament.due_at = lifecycle.next_alarm(tournament)
        tournament.save(force_insert=True)
    return tournament


def start(tournament_id: str, organiser: Player) -> None:
    with as_organiser(tournament_id, organiser) as tournament:
        require_live(tournament)
        if tournament.status == TournamentStatus.OPEN:
            start_now(tournament)


def start_now(tournament: Tournament) -> None:
    if not lifecycle.can_start(tournament):
        raise Errors.no_entrants()
    planned = tournament.starts_at
    lifecycle.start(tournament)
    notify_many(rescheduling_notices(tournament, planned))


def finish(tournament_id: str, organiser: Player) -> None:
    with as_organiser(tournament_id, organiser) as tournament:
        if tournament.status == TournamentStatus.RUNNING:
            lifecycle.finish(tournament)
        elif tournament.status != TournamentStatus.FINISHED:
            raise Errors.tournament_not_running(status=current_status(tournament))


def cancel(tournament_id: str, organiser: Player) -> None:
    with as_organiser(tournament_id, organiser) as tournament:
        if tournament.status != TournamentStatus.CANCELLED:
            require_live(tournament)
            lifecycle.cancel(tournament)


def remove(tournament_id: str, organiser: Player, player_id: str) -> None:
    with as_organiser(tournament_id, organiser) as tournament:
        require_live(tournament)
        entrant = entry_of(tournament, player_id)
        if entrant is None:
            raise Errors.not_found("entrant")
        entering.bar(tournament, entrant, EntrantStatus.REMOVED)


def require_organiser(tournament: Tournament, player: Player) -> None:
    require_visible(tournament, player)
    if tournament.organiser_id != player.pk:
        raise Errors.not_organiser()


@contextmanager
def as_organiser(tournament_id: str, player: Player) -> Iterator[Tournament]:
    with changing_tournament(tournament_id) as tournament:
        require_organiser(tournament, player)
        yield tournament
