"""A Swiss round, as the API shows it. Only the names are read anew for each request."""

from collections import defaultdict
from typing import NamedTuple

from config.core.errors import Errors
from games.tournaments.answers import RoundJson, RoundSeatJson, RoundTableJson
from games.tournaments.cache import kept_until_changed
from games.tournaments.models import STRUCK_OUT, Pairing, Placing, Tournament, TournamentStatus
from games.tournaments.selectors import sitting_out
from games.tournaments.swiss.tables import places_at
from players.public.answers import PlayerJson
from players.public.selectors import public_players


class _Table(NamedTuple):
    nameless: RoundTableJson
    entrants: dict[int, int]  # by seat

    def with_names(self, players: dict[int, PlayerJson]) -> RoundTableJson:
        seats = [seat.copy() for seat in self.nameless["seats"]]
        for number, entrant in self.entrants.items():
            seats[number]["player"] = players.get(entrant)
        return {**self.nameless, "seats": seats}


def round_json(tournament: Tournament, number: int) -> RoundJson:
    if not 1 <= number <= tournament.round:
        if tournament.is_duplicate:
            raise Errors.not_found("duplicate_round", round=number)
        raise Errors.not_found(
            "swiss_round", round=number, paired=tournament.round, rounds=tournament.rounds
        )
    tables, skipping = _nameless_round(tournament, number)
    players = public_players(tournament.entrants.all())
    return {
        "number": number,
        "tables": [table.with_names(players) for table in tables],
        # One who left a moment ago, without having played, is gone.
        "sitting_out": [players[entrant] for entrant in skipping if entrant in players],
    }


@kept_until_changed
def _nameless_round(tournament: Tournament, number: int) -> tuple[list[_Table], list[int]]:
    """Its tables, and the entrants who sit it out."""
    pairings = tournament.pairings.filter(round=number).order_by("number")
    placings = Placing.objects.filter(pairing__in=pairings).select_related("entrant")
    people: dict[int, dict[int, Placing]] = defaultdict(dict)
    for placing in placings.only("pairing", "seat", "half_points", "away", "entrant__status"):
        people[placing.pairing_id][placing.seat] = placing
    tables = [_table(pairing, people[pairing.pk]) for pairing in pairings]
    return tables, [entrant.pk for entrant in sitting_out(tournament, number)]


def _table(pairing: Pairing, people: dict[int, Placing]) -> _Table:
    nameless: RoundTableJson = {
        "number": pairing.number,
        "status": pairing.status,
        "match": pairing.match_id,
        "seats": [
            _seat_json(pairing, seat, people.get(seat), place)
            for seat, place in enumerate(places_at(pairing, people.values()))
        ],
    }
    return _Table(nameless, {seat: placing.entrant_id for seat, placing in people.items()})


def _seat_json(
    pairing: Pairing, seat: int, placing: Placing | None, place: int | None
) -> RoundSeatJson:
    is_cancelled = pairing.tournament.status == TournamentStatus.CANCELLED
    counts = placing and placing.entrant.status not in STRUCK_OUT and not is_cancelled
    half_points = placing.half_points if placing and counts else None
    return {
        "seat": seat,
        "player": None,
        "bot": None if placing else pairing.tournament.level,
        "points": None if half_points is None else half_points / 2,
        "total": pairing.totals[seat] if pairing.totals else None,
        "place": place,
        "away": bool(placing and placing.away),
        "status": placing.entrant.status if placing else None,
    }
