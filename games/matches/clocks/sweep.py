"""Does whatever has come due in any match."""

import math
from datetime import datetime

from config.core.turns import interleaved
from games.engine.events import MatchCancelled, MatchResumed
from games.matches import bot_queue, timers
from games.matches.changes import change_each
from games.matches.clocks import outages, recovery
from games.matches.hooks import on_pause_lapsed
from games.matches.levels import DEFAULT_LEVEL
from games.matches.models import Actor, Match
from games.matches.news import turn_details
from games.matches.seating import fill_with_bots
from games.matches.table import Table
from players.notifications.models import NotificationType

BATCH = 100  # matches, shared between the players who have any due


def sweep(served_until: datetime) -> None:
    """Enforce deadlines up to `served_until`, and wake the bots that have stalled."""
    recovery.retry_damaged_matches()
    visited: set[str] = set()
    while len(batch := _visit_some(served_until, visited)) == BATCH:
        visited.update(batch)
        served_until = outages.served_until()  # What has come due since need not wait for the rest.
    bot_queue.replace_lost_messages()


def _visit_some(served_until: datetime, visited: set[str]) -> list[str]:
    unanswered, pending = outages.unanswered_moves(), outages.pending()

    def visit(table: Table) -> None:
        outages.credit(table, pending)
        move_arrived_at = unanswered.get(table.match.pk, math.inf)
        _enforce_clocks(table, min(served_until.timestamp(), move_arrived_at))
        _end_idleness(table, served_until)

    # A damaged match's clocks wait until it has recovered, and they have got their time back.
    due = Match.objects.filter(due_at__lte=served_until, damage__isnull=True).order_by("due_at")
    in_turn = interleaved(bot_queue.with_people(due), bot_queue.PERSON)
    if batch := [match_id for match_id in in_turn if match_id not in visited][:BATCH]:
        change_each(due.filter(pk__in=batch), visit, wait=False)
    return batch


def _enforce_clocks(table: Table, now: float) -> None:
    out_of_time = table.seats_out_of_time
    for seat, clock in table.clocks.items():
        if clock.deadline <= now:
            clock.expired = True
        elif clock.next_alarm is not None and clock.next_alarm <= now:
            clock.drop_reminders(clock.deadline)  # This one serves the hands close behind too.
            table.tell(table.seats[seat], NotificationType.REMINDER, **turn_details(table, seat))
    if table.seats_out_of_time != out_of_time:
        timers.wake_bots(table)


def _end_idleness(table: Table, now: datetime) -> None:
    match = table.match
    if match.fill_at and match.fill_at <= now:
        fill_with_bots(table, DEFAULT_LEVEL, Actor.SYSTEM)
    elif match.expires_at and match.expires_at <= now:
        if timers.holds_up_a_round(match):
            table.log(Actor.SYSTEM, MatchResumed("expired"))
            on_pause_lapsed(table)
        else:
            table.log(Actor.SYSTEM, MatchCancelled("expired"))
