"""A tournament's due work: entering, starting, pairing, opening tables, closing and telling.

Each step is one short transaction, and the next is read from the database. So any process may die
at any point, and two may do the work at once.
"""

import logging
import time
from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from config.core.postgresql.limits import is_lock_timeout
from config.core.tasks import DATABASE_OUTAGE
from config.core.turns import Owner, Turns, first_of_each
from games.engine.events import MatchCancelled
from games.matches.changes import change_each
from games.matches.models import LIVE_STATUSES, Actor, Match
from games.matches.seating import unseat
from games.matches.table import Table
from games.tournaments import final_places, lifecycle, seasons
from games.tournaments.changes import changing_tournament
from games.tournaments.damage import TOURNAMENT_OVER, lost_tables
from games.tournaments.models import (
    DUPLICATE_SEAT,
    Entrant,
    PairingStatus,
    Tournament,
    TournamentStatus,
)
from games.tournaments.notices import place_details, status_notices
from games.tournaments.results import BY_DAMAGE, unsettled_tables, void_table
from games.tournaments.selectors import latest_matches
from games.tournaments.swiss import rounds
from players.notifications.inbox import notify

SLICE_SECONDS = 0.25  # how long one tournament is worked on before the next one is
SLICES_A_RUN = 200
ENTRANTS_A_STEP = 20
AFTER_A_FAULT = timedelta(minutes=1)

logger = logging.getLogger(__name__)
_turns = Turns()


class _MatchLocked(Exception):
    """The step is not done, and stays due."""


def advance_due() -> bool:
    """Give organisers a slice each in turn. Returns whether any work may be left."""
    finished: set[str] = set()  # with all that they can do for now

    def run(_: Owner, tournament_id: str) -> bool:
        if not advance(tournament_id):
            finished.add(tournament_id)
        return True

    held = lost_tables().filter(tournament__due_at=None).values_list("tournament", flat=True)
    held_ids = set(held[:SLICES_A_RUN])
    for _ in range(SLICES_A_RUN):
        due = Tournament.objects.filter(Q(due_at__lte=timezone.now()) | Q(pk__in=held_ids))
        jobs = first_of_each(due.exclude(pk__in=finished), "organiser", ["due_at"], run)
        if not _turns.serve_one(jobs):
            return False
    return True


def advance_after_commit(tournament_id: str) -> None:
    """Do one slice in the request that made the work. A small tournament needs no more."""
    transaction.on_commit(lambda: advance(tournament_id), robust=True)


def advance(tournament_id: str) -> bool:
    """Work for one slice, and return whether time ran out. A fault or a lock delays only this."""
    row, stop_at = Tournament.objects.filter(pk=tournament_id), time.monotonic() + SLICE_SECONDS
    try:
        while _step(tournament := row.get()):
            if time.monotonic() > stop_at:
                row.update(due_at=timezone.now())  # to the back of the queue
                return True
        # If `seq` has moved, there may be new work that this has not seen.
        row.filter(seq=tournament.seq).update(due_at=_next_due(tournament))
    except _MatchLocked:
        pass
    except DATABASE_OUTAGE as error:
        if not is_lock_timeout(error):
            raise
    except Exception:
        logger.exception("Tournament %s could not go on.", tournament_id)
        row.update(due_at=timezone.now() + AFTER_A_FAULT)
    return False


def _step(tournament: Tournament) -> bool:
    """Do the next thing, and say whether there was one."""
    alarm = lifecycle.next_alarm(tournament)
    in_rounds = tournament.status == TournamentStatus.RUNNING and not tournament.is_duplicate
    waiting = tournament.pairings.filter(round=tournament.round, status=PairingStatus.WAITING)
    if tournament.carried_up_to is not None:
        seasons.carry_some(tournament, tournament.carried_up_to)
    elif alarm and alarm <= timezone.now():
        with changing_tournament(tournament.pk) as locked:
            lifecycle.act_on_alarm(locked)
    elif tournament.told_up_to is not None:
        _tell_some(tournament, tournament.told_up_to)
    elif entrant := tournament.entrants.filter(to_unseat=True).first():
        _unseat(tournament, entrant)
    elif in_rounds and (pairing := waiting.order_by("number").first()):
        rounds.open_table(pairing)
    elif in_rounds and _next_round_is_due(tournament):
        _end_round(tournament)
    elif tournament.placed_up_to is not None:
        final_places.correct_some(tournament, tournament.placed_up_to)
    else:
        return False
    return True


def _next_due(tournament: Tournament) -> datetime | None:
    """A round whose time has come may still wait for a table, whose end then makes it due."""
    if tournament.is_live and tournament.next_round_at:
        is_ahead = tournament.next_round_at > timezone.now()
        return tournament.next_round_at if is_ahead or not _is_held(tournament) else None
    return lifecycle.next_alarm(tournament)


def _is_held(tournament: Tournament) -> bool:
    return unsettled_tables(tournament).exclude(pk__in=lost_tables()).exists()


def _next_round_is_due(tournament: Tournament) -> bool:
    is_time = tournament.next_round_at is None or tournament.next_round_at <= timezone.now()
    return is_time and not _is_held(tournament)


def _end_round(seen: Tournament) -> None:
    """A damaged table is given up only now, so that a repair in time loses nothing."""
    if not (lost := unsettled_tables(seen).first()):
        rounds.begin_next_round(seen)
        return
    with changing_tournament(seen.pk) as tournament:
        if lost_tables().filter(pk=lost.pk).exists():
            notify(void_table(tournament, lost, BY_DAMAGE))


def _tell_some(seen: Tournament, after: int) -> None:
    """Tell the next few entrants. `told_up_to` moves in the same commit, so each is told once."""
    entrants = list(seen.entrants.filter(pk__gt=after).order_by("pk")[:ENTRANTS_A_STEP])
    if not seen.is_live:
        _close_matches(seen, entrants)
    notices = status_notices(seen, entrants)
    for entrant in entrants:
        entrant.place = place_details(seen, entrant).get("rank")
    with changing_tournament(seen.pk) as tournament:
        if (tournament.status, tournament.told_up_to) == (seen.status, after):
            tournament.told_up_to = entrants[-1].pk if len(entrants) == ENTRANTS_A_STEP else None
            Entrant.objects.bulk_update([each for each in entrants if each.place], ["place"])
            notify(notices)


def _close_matches(tournament: Tournament, entrants: list[Entrant]) -> None:
    def close(table: Table) -> None:
        if table.match.is_live:
            table.log(Actor.SYSTEM, MatchCancelled(TOURNAMENT_OVER))

    matches = latest_matches(tournament, [entrant.pk for entrant in entrants])
    _change_live(matches, close)
    ended = matches.filter(sealed=True).exclude(status__in=LIVE_STATUSES)
    ended.update(sealed=False, revised_at=timezone.now())


def _unseat(tournament: Tournament, entrant: Entrant) -> None:
    placing = entrant.placings.filter(pairing__round=tournament.round).first()
    number = placing.seat if placing else DUPLICATE_SEAT

    def stand_in(table: Table) -> None:
        if table.match.is_live and table.seats[number].is_kept:
            unseat(table, table.seats[number], entrant.away, Actor.SYSTEM)

    _change_live(latest_matches(tournament, [entrant.pk]), stand_in)
    Entrant.objects.filter(pk=entrant.pk).update(to_unseat=False)


def _change_live(matches: QuerySet[Match], change: Callable[[Table], None]) -> None:
    if not change_each(matches.filter(status__in=LIVE_STATUSES), change, wait=False):
        raise _MatchLocked
