"""A tournament, its entrants and its rounds, as the API shows them."""

from collections import defaultdict
from typing import cast

from django.db.models import F, OuterRef, Prefetch, QuerySet, Subquery

from config.core.errors import Errors
from games.engine.view import view_fairness
from games.matches.api.answers import FairnessJson
from games.matches.models import LIVE_STATUSES, Away, Seat
from games.tournaments.answers import (
    EntrantJson,
    EntryJson,
    RoundJson,
    RoundSeatJson,
    TournamentJson,
)
from games.tournaments.models import UNSETTLED, Entrant, EntrantStatus, Pairing, Placing, Tournament
from games.tournaments.selectors import entries_of
from players.models import Player
from players.public.selectors import public_player


def as_seen_by(player: Player, tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Ready for `tournament_json`, in two queries however many there are."""
    latest = Placing.objects.filter(entrant=OuterRef("pk")).order_by("-pairing__round")[:1]
    seat = Seat.objects.filter(match=OuterRef("table_match"), player=player)
    own = entries_of(player.pk).annotate(
        table_match=Subquery(latest.values("pairing__match")),
        table_status=Subquery(latest.values("pairing__status")),
        table_away=Subquery(seat.values("away")[:1]),
        attempt_status=F("match__status"),
    )
    return tournaments.select_related("organiser").prefetch_related(
        Prefetch("entrants", own, to_attr="own_entries")
    )


def tournament_json(tournament: Tournament, player: Player) -> TournamentJson:
    organiser, secret = tournament.organiser, bytes.fromhex(tournament.secret)
    fairness = view_fairness(secret, tournament.salt, live=tournament.is_live)
    own = vars(tournament)["own_entries"]
    return {
        "id": tournament.pk,
        "name": tournament.name,
        "format": tournament.format,
        "status": tournament.status,
        "seq": tournament.seq,
        "organiser": public_player(organiser) if organiser else None,
        "date": tournament.day,
        "preset": tournament.preset,
        "rules": tournament.game.to_full_json(),
        "hands": tournament.hands,
        "level": tournament.level,
        "visibility": tournament.visibility,
        "entrants": tournament.admits,
        "entrant_count": tournament.entrant_count,
        "max_entrants": tournament.max_entrants,
        "invite_code": (tournament.invite_code or None) if organiser == player else None,
        "created_at": tournament.created_at,
        "starts_at": tournament.starts_at,
        "ends_at": tournament.ends_at,
        "ended_at": tournament.ended_at,
        "rounds": tournament.rounds,
        "round": tournament.round or None,
        "turn_seconds": tournament.turn_seconds,
        "fairness": cast(FairnessJson, fairness) if tournament.is_duplicate else None,
        "you": _entry_json(tournament, own[0]) if own else None,
    }


def _entry_json(tournament: Tournament, entrant: Entrant) -> EntryJson:
    found = vars(entrant)
    if tournament.is_duplicate:
        has_match = found["attempt_status"] in (None, *LIVE_STATUSES)
    else:
        is_kept = found["table_away"] not in (Away.LEFT, Away.REMOVED)
        has_match = found["table_status"] in UNSETTLED and is_kept
    return {
        "status": entrant.status,
        "match": entrant.match_id or found["table_match"],
        "can_play": has_match and tournament.is_in_play and entrant.status == EntrantStatus.ENTERED,
    }


def entrant_json(entrant: Entrant) -> EntrantJson:
    return {
        "player": public_player(entrant.player),
        "status": entrant.status,
        "joined_at": entrant.joined_at,
    }


def round_json(tournament: Tournament, number: int) -> RoundJson:
    if not 1 <= number <= tournament.round:
        if tournament.is_duplicate:
            raise Errors.not_found("duplicate_round", round=number)
        raise Errors.not_found(
            "swiss_round", round=number, paired=tournament.round, rounds=tournament.rounds
        )
    pairings = tournament.pairings.filter(round=number).order_by("number")
    people: dict[int, dict[int, Placing]] = defaultdict(dict)
    for placing in Placing.objects.filter(pairing__in=pairings).select_related("entrant__player"):
        people[placing.pairing_id][placing.seat] = placing
    return {
        "number": number,
        "tables": [
            {
                "number": pairing.number,
                "status": pairing.status,
                "match": pairing.match_id,
                "seats": [
                    _seat_json(pairing, seat, people[pairing.pk].get(seat), tournament.level)
                    for seat in range(tournament.game.players)
                ],
            }
            for pairing in pairings
        ],
    }


def _seat_json(pairing: Pairing, seat: int, placing: Placing | None, level: str) -> RoundSeatJson:
    half_points = placing.half_points if placing else None
    return {
        "seat": seat,
        "player": public_player(placing.entrant.player) if placing else None,
        "bot": None if placing else level,
        "points": None if half_points is None else half_points / 2,
        "total": pairing.totals[seat] if pairing.totals else None,
        "away": bool(placing and placing.away),
    }
