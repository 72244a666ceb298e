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
    RoundTableJson,
    TournamentJson,
)
from games.tournaments.models import (
    STRUCK_OUT,
    UNSETTLED,
    Entrant,
    EntrantStatus,
    Pairing,
    Placing,
    Tournament,
    TournamentStatus,
)
from games.tournaments.selectors import entries_of, sitting_out
from games.tournaments.swiss.tables import places_at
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
    linked = tournaments.select_related("organiser").annotate(next_season=F("next__id"))
    return linked.prefetch_related(Prefetch("entrants", own, to_attr="own_entries"))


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
        "round_every_days": tournament.round_every_days,
        "next_round_at": tournament.next_round_time,
        "turn_seconds": tournament.turn_seconds,
        "finish_early": tournament.finish_early,
        "season": tournament.season,
        "previous_season": tournament.previous_id,
        "next_season": vars(tournament)["next_season"],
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
    is_withdrawn = entrant.status == EntrantStatus.WITHDRAWN
    return {
        "status": entrant.status,
        "match": entrant.match_id or found["table_match"],
        "can_play": has_match and tournament.is_in_play and entrant.status == EntrantStatus.ENTERED,
        "sits_out": entrant.sits_out,
        "withdrawn_for": (entrant.withdrawn_for or None) if is_withdrawn else None,
    }


def entrant_json(entrant: Entrant) -> EntrantJson:
    return {
        "player": public_player(entrant.player),
        "status": entrant.status,
        "joined_at": entrant.joined_at,
        "sits_out": entrant.sits_out,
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
        "tables": [_table_json(pairing, people[pairing.pk]) for pairing in pairings],
        "sitting_out": [public_player(player) for player in sitting_out(tournament, number)],
    }


def _table_json(pairing: Pairing, people: dict[int, Placing]) -> RoundTableJson:
    return {
        "number": pairing.number,
        "status": pairing.status,
        "match": pairing.match_id,
        "seats": [
            _seat_json(pairing, seat, people.get(seat), place)
            for seat, place in enumerate(places_at(pairing, people.values()))
        ],
    }


def _seat_json(
    pairing: Pairing, seat: int, placing: Placing | None, place: int | None
) -> RoundSeatJson:
    is_cancelled = pairing.tournament.status == TournamentStatus.CANCELLED
    counts = placing and placing.entrant.status not in STRUCK_OUT and not is_cancelled
    half_points = placing.half_points if placing and counts else None
    return {
        "seat": seat,
        "player": public_player(placing.entrant.player) if placing else None,
        "bot": None if placing else pairing.tournament.level,
        "points": None if half_points is None else half_points / 2,
        "total": pairing.totals[seat] if pairing.totals else None,
        "place": place,
        "away": bool(placing and placing.away),
        "status": placing.entrant.status if placing else None,
    }
