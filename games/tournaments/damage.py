"""Going on without a damaged match, and bringing it into line once it is repaired."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.engine.events import MatchCancelled
from games.matches.models import Actor, Status
from games.matches.seating import unseat
from games.matches.table import Table
from games.tournaments.models import Entrant, EntrantStatus, Pairing, PairingStatus, Tournament
from games.tournaments.results import log_annulment

TOURNAMENT_OVER, ROUND_OVER = "tournament_over", "round_over"
SHORTEST_WAIT = timedelta(minutes=15)  # A passing fault has been retried several times by then.


def lost_tables() -> QuerySet[Pairing]:
    """Tables in play that have been damaged for a whole turn, which is all that a round waits."""
    now = timezone.now()
    damaged = Pairing.objects.filter(
        status=PairingStatus.PLAYING, match__damage__found_at__lte=now - SHORTEST_WAIT
    )
    waits = damaged.values_list("pk", "match__damage__found_at", "tournament__turn_seconds")
    lost = [pk for pk, since, turn in waits if since + timedelta(seconds=turn or 0) <= now]
    return damaged.filter(pk__in=lost)


def follow_repair(table: Table) -> None:
    """Do to a match what its tournament could not while it was damaged."""
    match = table.match
    if not match.tournament_id:
        return
    pairing = Pairing.objects.filter(match=match).values_list("status", flat=True).first()
    is_over = not Tournament.objects.get(pk=match.tournament_id).is_live
    if pairing == PairingStatus.VOID and match.status != Status.ANNULLED:
        log_annulment(table)
    elif match.is_live and (is_over or pairing == PairingStatus.UNFINISHED):
        table.log(Actor.SYSTEM, MatchCancelled(TOURNAMENT_OVER if is_over else ROUND_OVER))
    elif match.is_live:
        _unseat_those_who_are_out(table)
    if is_over:
        match.sealed, match.revised_at = False, table.now


def _unseat_those_who_are_out(table: Table) -> None:
    kept = {seat.player_id: seat for seat in table.seats if seat.is_kept}
    entries = Entrant.objects.filter(
        Q(match=table.match) | Q(placings__pairing__match=table.match), player__in=kept
    )
    for entrant in entries.exclude(status=EntrantStatus.ENTERED):
        unseat(table, kept[entrant.player_id], entrant.away, Actor.SYSTEM)
