"""Finding a player's current match, and opening it if it is not there yet."""

from config.core.errors import Errors
from config.core.transactions import on_its_own
from games.matches.models import Seat, SeatKind
from games.matches.opening import Opening, open_match
from games.matches.selectors import load_table
from games.matches.table import Table
from games.tournaments import entering
from games.tournaments.changes import changing_tournament, current_status, record
from games.tournaments.duplicate.par import request_par
from games.tournaments.models import (
    DUPLICATE_SEAT,
    UNSETTLED,
    Entrant,
    NewsType,
    Tournament,
)
from games.tournaments.selectors import entry_of, require_entered, tournament_for
from games.tournaments.swiss import rounds
from players.availability.locks import acting
from players.models import Player


def current_table(tournament_id: str, player: Player) -> Table:
    tournament = tournament_for(player, tournament_id)
    _require_in_play(tournament)
    if tournament.is_duplicate:
        entrant = entry_of(tournament, player.pk)
        match_id = (entrant and entrant.match_id) or _begin_attempt(tournament_id, player)
    else:
        match_id = _swiss_match(require_entered(tournament, player))
    table = load_table(match_id)
    seat = table.seat_of(player)
    if not (table.match.is_live and seat and seat.is_kept):
        raise Errors.nothing_to_play("played")
    return table


def _begin_attempt(tournament_id: str, player: Player) -> str:
    with acting(player), changing_tournament(tournament_id) as tournament:
        _require_in_play(tournament)
        if tournament.day and entry_of(tournament, player.pk) is None:
            entering.admit(tournament, player)  # Playing the daily deal also enters it.
        entrant = require_entered(tournament, player)
        if entrant.match_id is None:
            request_par(tournament, player)
            record(tournament, NewsType.ENTRANTS_CHANGED)
            entrant.match = open_match(_attempt(tournament, player)).match
            entrant.ranked = not (tournament.day and player.is_guest)
            entrant.save(update_fields=["match", "ranked"])
    assert entrant.match_id is not None
    return entrant.match_id


def _attempt(tournament: Tournament, player: Player) -> Opening:
    seats = [Seat(kind=SeatKind.BOT, bot=tournament.level) for _ in range(tournament.game.players)]
    seats[DUPLICATE_SEAT] = Seat(kind=SeatKind.PLAYER, player=player)
    return Opening(
        rules=tournament.game,
        seats=seats,
        preset=tournament.preset,
        secret=tournament.secret,
        salt=tournament.salt,
        tournament_id=tournament.pk,
        finish_early=tournament.finish_early,
        sealed=True,
    )


def _swiss_match(entrant: Entrant) -> str:
    placing = entrant.placings.filter(pairing__status__in=UNSETTLED).select_related("pairing")
    while found := placing.first():
        if found.pairing.match_id:
            return found.pairing.match_id
        with on_its_own():
            rounds.open_table(found.pairing)  # A new block can move the entrant to another.
    raise Errors.nothing_to_play("no_table")


def _require_in_play(tournament: Tournament) -> None:
    if not tournament.is_in_play:
        raise Errors.nothing_to_play("not_in_play", status=current_status(tournament))
