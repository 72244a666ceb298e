"""Pairing a Swiss round, and opening its tables.

The pairing is worked out under no lock, and each table is opened in a transaction of its own, so
a large round holds up nothing else.
"""

from collections import defaultdict
from datetime import timedelta

from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from games.matches.models import Seat, SeatKind
from games.matches.opening import Opening, open_match
from games.tournaments import lifecycle
from games.tournaments.changes import changing_tournament, make_due, record
from games.tournaments.models import (
    EntrantStatus,
    NewsType,
    Pairing,
    PairingStatus,
    Placing,
    Tournament,
)
from games.tournaments.notices import notice_for, rescheduling_notices
from games.tournaments.standings import standings_of
from games.tournaments.swiss.pairing import Lineup, Round, pair
from players.blocks.selectors import blocks_among
from players.notifications.inbox import notify, notify_many
from players.notifications.models import NotificationType


def begin_next_round(seen: Tournament) -> None:
    """Pair the next round, or finish. It does nothing if the tournament changed after `seen`."""
    has_round = seen.round != seen.rounds and seen.entrants.filter(_able()).exists()
    lineups = _lineups(seen) if has_round else []  # Also empty if everyone sits it out.
    with changing_tournament(seen.pk) as tournament:
        if tournament.seq != seen.seq:
            return
        if not has_round:
            lifecycle.finish(tournament)
            return
        moved = rescheduling_notices(tournament, tournament.next_round_at)
        tournament.round += 1
        days = tournament.round_every_days if tournament.round != tournament.rounds else None
        tournament.next_round_at = timezone.now() + timedelta(days=days) if days else None
        pairings = Pairing.objects.bulk_create(
            Pairing(tournament=tournament, round=tournament.round, number=number)
            for number in range(1, len(lineups) + 1)
        )
        Placing.objects.bulk_create(
            Placing(pairing_id=pairing.pk, entrant_id=entrant, seat=seat)
            for pairing, lineup in zip(pairings, lineups, strict=True)
            for seat, entrant in enumerate(lineup)
            if entrant is not None
        )
        record(tournament, NewsType.ROUND_STARTED)
        notify_many(moved)


def open_table(pairing: Pairing) -> None:
    """Open its match, once. A bot takes the seat of anyone who has gone since the pairing."""
    with changing_tournament(pairing.tournament_id) as tournament:
        pairing.refresh_from_db()
        if pairing.status != PairingStatus.WAITING:
            return
        placings = pairing.placings.filter(_able("entrant__"))
        _move_blockers(tournament, pairing, placings)
        people = dict(placings.values_list("seat", "entrant__player"))
        if len(people) < tournament.game.players:
            pairing.placings.exclude(seat__in=people).delete()
        record(tournament, NewsType.TABLE_OPENED)
        if not people:
            pairing.delete()
            return
        pairing.match = open_match(_opening(tournament, people)).match
        pairing.status = PairingStatus.PLAYING
        pairing.save(update_fields=["match", "status"])
        kind = NotificationType.ROUND_STARTED
        notify(
            notice_for(player_id, kind, tournament, pairing.match.pk, round=pairing.round)
            for player_id in people.values()
        )


def _move_blockers(tournament: Tournament, pairing: Pairing, placings: QuerySet[Placing]) -> None:
    """Whoever has blocked someone at this table since the pairing gets another table."""
    moving: set[str] = set()
    for blocker, blocked in blocks_among(list(placings.values_list("entrant__player", flat=True))):
        if blocked not in moving:
            moving.add(blocker)
    if moving:
        tables = tournament.pairings.filter(round=pairing.round)
        last = tables.aggregate(last=Max("number"))["last"]
        spare = tournament.pairings.create(round=pairing.round, number=last + 1)
        placings.filter(entrant__player__in=moving).update(pairing=spare)
        make_due(tournament)


def _opening(tournament: Tournament, people: dict[int, str]) -> Opening:
    return Opening(
        rules=tournament.game,
        seats=[
            Seat(kind=SeatKind.PLAYER, player_id=people[seat])
            if seat in people
            else Seat(kind=SeatKind.BOT, bot=tournament.level)
            for seat in range(tournament.game.players)
        ],
        preset=tournament.preset,
        visibility=tournament.visibility,
        turn_seconds=tournament.turn_seconds,
        finish_early=tournament.finish_early,
        tournament_id=tournament.pk,
    )


def _able(prefix: str = "") -> Q:
    """Entrants who can play. It reads the player's row, so a new suspension counts at once."""
    return Q(
        (f"{prefix}status", EntrantStatus.ENTERED), (f"{prefix}player__deleted_at", None)
    ) & ~Q((f"{prefix}player__suspended_until__gt", timezone.now()))


def _lineups(tournament: Tournament) -> list[Lineup]:
    able = tournament.entrants.filter(_able()).values_list("player", "pk", "sits_out")
    ids = {player: pk for player, pk, sits_out in able if tournament.round + 1 not in sits_out}
    playing = set(ids.values())
    ranks = {
        line.entrant: line.rank
        for line in standings_of(tournament).lines
        if line.entrant in playing
    }
    blocks = [(ids[one], ids[two]) for one, two in blocks_among(ids.keys())]
    seed = f"{tournament.secret}:{tournament.round}"
    return pair(ranks, tournament.game.players, _earlier(tournament), blocks, seed)


def _earlier(tournament: Tournament) -> list[Round]:
    rounds: dict[int, dict[int, Lineup]] = defaultdict(dict)
    placings = Placing.objects.filter(pairing__tournament=tournament).order_by("pairing__round")
    for number, pairing, seat, entrant in placings.values_list(
        "pairing__round", "pairing", "seat", "entrant"
    ):
        rounds[number].setdefault(pairing, [None] * tournament.game.players)[seat] = entrant
    return [list(tables.values()) for tables in rounds.values()]
