"""Working a tournament's results out again from its matches, for `check_log`.

Standings are computed from these results whenever they are read, so nothing else can be wrong.
"""

from collections import Counter
from collections.abc import Iterator

from games.engine.events import Event
from games.matches.changes import lock_table
from games.matches.formats import load_event
from games.matches.log.reader import Span, moves_in
from games.matches.models import Match
from games.matches.table import Table
from games.tournaments.changes import changing_tournament
from games.tournaments.models import (
    DUPLICATE_SEAT,
    UNSETTLED,
    Entrant,
    Pairing,
    PairingStatus,
    Placing,
    Tournament,
)
from games.tournaments.results import Outcome, duplicate_results, is_void, swiss_outcomes
from games.tournaments.selectors import counted_entrants


def match_differences(match_id: str) -> list[str]:
    """Each way in which a tournament's record of a match is not what the match says."""
    with lock_table(match_id) as table:
        if attempt := Entrant.objects.filter(match=match_id).select_related("tournament").first():
            return list(_attempt_differences(attempt, table))
        if pairing := Pairing.objects.filter(match=match_id).select_related("tournament").first():
            return list(_table_differences(pairing, table))
        return ["its tournament has no record of it"]


def tournament_differences(tournament_id: str) -> list[str]:
    with changing_tournament(tournament_id) as tournament:
        return list(_round_differences(tournament))


def _round_differences(tournament: Tournament) -> Iterator[str]:
    if (count := counted_entrants(tournament).count()) != tournament.entrant_count:
        yield f"it counts {tournament.entrant_count} entrants, but has {count}"
    placings = Placing.objects.filter(pairing__tournament=tournament)
    for (number, entrant), seats in Counter(
        placings.values_list("pairing__round", "entrant")
    ).items():
        if seats > 1:
            yield f"entrant {entrant} has {seats} seats in round {number}"
    if tournament.pairings.filter(status__in=UNSETTLED).exclude(round=tournament.round).exists():
        yield "two rounds are in play at once"


def _attempt_differences(entrant: Entrant, table: Table) -> Iterator[str]:
    tournament, played = entrant.tournament, duplicate_results(table)
    counted = played[: len(entrant.results)] if entrant.overran else played
    if entrant.results != counted or (entrant.overran and tournament.is_in_play):
        yield f"its tournament has the results {entrant.results}, but the match gives {played}"
    if entrant.void != is_void(table, _last_events(table.match)):
        yield f"its tournament {'ignores' if entrant.void else 'counts'} it, and should not"
    if (table.match.secret, table.match.salt) != (tournament.secret, tournament.salt):
        yield "it does not have its tournament's deals"
    if table.seats[DUPLICATE_SEAT].player_id != entrant.player_id:
        yield "its tournament gives it to another player"


def _table_differences(pairing: Pairing, table: Table) -> Iterator[str]:
    tournament = pairing.tournament
    is_past = not tournament.is_live or pairing.round < tournament.round
    awaits_repair = hasattr(table.match, "damage")  # It cannot yet follow its tournament.
    if pairing.status == PairingStatus.UNFINISHED and (is_past or awaits_repair):
        status = PairingStatus.UNFINISHED
    elif pairing.status == PairingStatus.VOID and awaits_repair:
        status = PairingStatus.VOID
    elif table.match.is_live:
        status = PairingStatus.PLAYING
    else:
        void = is_void(table, _last_events(table.match))
        status = PairingStatus.VOID if void else PairingStatus.COUNTED
    if pairing.status != status:
        yield f"its tournament has it as {pairing.status}, but it is {status}"
    counted = status == PairingStatus.COUNTED
    if pairing.totals != (totals := list(table.state.totals) if counted else None):
        yield f"its tournament has the totals {pairing.totals}, but the match gives {totals}"
    outcomes = swiss_outcomes(table) if counted else [Outcome()] * len(table.seats)
    rebuilt = {seat.number: outcomes[seat.number] for seat in table.seats if seat.player_id}
    stored = {
        seat: Outcome(*fields)
        for seat, *fields in pairing.placings.values_list("seat", *Outcome._fields)
    }
    for seat in sorted(stored.keys() | rebuilt.keys()):
        if (has := stored.get(seat)) != (gives := rebuilt.get(seat)):
            yield f"its tournament has {has} for seat {seat}, but the match gives {gives}"


def _last_events(match: Match) -> list[Event]:
    """Nothing is logged after a tournament's match has ended, as it has no rematch."""
    last = moves_in(Span(match, match.seq - 1, match.seq))
    return [load_event(stored) for move in last for stored in move.events]
