"""A person can play one fast match at a time, so the first to start ends their other searches.

A change may lock only its own match. So the match that starts leaves an `EndedSearch` for each of
the others, and no table starts without looking for those. Two that start at once take turns,
because each first locks its players' inboxes, as it would anyway to tell them of the start.
"""

from django.db import transaction
from django.db.models import Q

from games.lobby.models import EndedSearch
from games.matches.changes import change_each
from games.matches.models import Actor, Away, Match, Seat, SeatKind, Status
from games.matches.seating import free_seat
from games.matches.table import Table
from players.notifications.inbox import lock_inboxes

FAST_BELOW_SECONDS = 600  # A match is fast if a turn is shorter than this.


def end_other_searches(table: Table) -> None:
    """Called after each change to a waiting table, just before it may start."""
    searchers = _fast_searchers(table)
    if not searchers:
        return
    if table.is_full:
        people = [seat.player_id for seat in table.seats if seat.player_id]
        people += [notice.player_id for notice in table.notices]  # Some have lost their seats.
        lock_inboxes(people)
    ended = EndedSearch.objects.filter(match_id=table.match.pk)
    for row in ended:
        if seat := searchers.pop(row.player_id, None):
            free_seat(table, seat, Actor.SYSTEM, Away.LEFT.value)
        row.delete()
    if table.is_full:
        _end_searches_of(list(searchers), table.match)


def _fast_searchers(table: Table) -> dict[str, Seat]:
    if (table.match.turn_seconds or FAST_BELOW_SECONDS) >= FAST_BELOW_SECONDS:
        return {}
    return {
        seat.player.pk: seat
        for seat in table.seats
        if seat.player and seat.kind == SeatKind.PLAYER and not seat.player.automated
        if table.is_search(seat)
    }


def _end_searches_of(people: list[str], starting: Match) -> None:
    elsewhere = Seat.objects.filter(
        Q(match__quick=True) | ~Q(search=""),  # the same test as `Table.is_search`
        player__in=people,
        match__status=Status.WAITING,
        match__turn_seconds__lt=FAST_BELOW_SECONDS,
    ).exclude(match=starting)
    ended = EndedSearch.objects.bulk_create(
        EndedSearch(match_id=match_id, player_id=player_id)
        for match_id, player_id in elsewhere.values_list("match", "player")
    )

    def free_the_seats() -> None:
        matches = Match.objects.filter(pk__in=[row.match_id for row in ended])
        change_each(matches, lambda _: None)  # Any change runs `end_other_searches`.
        EndedSearch.objects.filter(pk__in=[row.pk for row in ended]).delete()

    if ended:
        transaction.on_commit(free_the_seats, robust=True)
