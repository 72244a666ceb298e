"""The one way that a match changes: lock it, change it, settle it, store it, then tell people.

with changing(match_id) as table:
    table.run(Act(seat, choice))
"""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import OperationalError, transaction
from django.db.models import QuerySet

from config.core import rows
from config.core.feeds.sources import Change
from config.core.feeds.wakeups import announce
from config.core.postgresql import limits
from config.core.transactions import on_its_own
from games.engine import events
from games.matches import damage, news, selectors, timers
from games.matches.clock import dump_clocks
from games.matches.formats import dump_state
from games.matches.hooks import on_hand_scored, on_match_end
from games.matches.models import Hand, Match
from games.matches.settling import settle
from games.matches.table import DamagedMatch, Table
from games.matches.transit import dump_table
from players.notifications.inbox import store_notices

logger = logging.getLogger(__name__)
_ENDINGS = (events.MatchFinished, events.MatchCancelled, events.MatchAnnulled)
_STUCK_SECONDS = 10
_stuck_until: dict[str, float] = {}


@contextmanager
def lock_table(match_id: str, *, wait: bool = True) -> Iterator[Table]:
    """Lock a match for the block. `docs/architecture.md` gives the order of locks."""
    # After one wait for this lock has timed out, the next requests fail at once if it is still
    # held, so that they do not each use up a thread.
    is_stuck = time.monotonic() < _stuck_until.get(match_id, 0)
    try:
        with transaction.atomic():
            table = selectors.load_table(match_id, lock=True, wait=wait and not is_stuck)
            _stuck_until.pop(match_id, None)
            yield table
    except DamagedMatch as error:
        damage.set_aside(error.match_id, error)
        raise
    except OperationalError as error:
        if wait and limits.is_lock_timeout(error):
            _stuck_until[match_id] = time.monotonic() + _STUCK_SECONDS
        raise


@contextmanager
def changing(match_id: str, *, wait: bool = True) -> Iterator[Table]:
    """If the block raises, nothing is stored and nobody hears of it."""
    with lock_table(match_id, wait=wait) as table:
        columns, prompts = rows.remember(table.match), table.prompts
        yield table
        settle(table)
        timers.run_clocks(table)
        timers.schedule(table)
        _store(table, columns)
        if any(isinstance(event, events.HandScored) for event in table.new_events):
            on_hand_scored(table)
        if any(isinstance(event, _ENDINGS) for event in table.new_events):
            on_match_end(table)
        prompted = [seat for seat, turn in table.prompts.items() if prompts.get(seat) != turn]
        news.add_notices(table, prompted, had_prompt=prompts)
        if moved := store_notices(table.notices) | news.moved_channels(table, prompted):
            announce(moved, _change_to_send(table))


def change_each(
    matches: QuerySet[Match], change: Callable[[Table], None], *, wait: bool = True
) -> bool:
    """Change each match in its own transaction, and skip those that are damaged or locked.

    Returns False if any was locked, and so is still to be changed.
    """
    if not (match_ids := list(damage.not_set_aside(matches).values_list("pk", flat=True))):
        return True
    with on_its_own():
        reached = [_change_unless_locked(match_id, change, wait) for match_id in match_ids]
    return all(reached)


def _change_unless_locked(match_id: str, change: Callable[[Table], None], wait: bool) -> bool:
    try:
        with damage.setting_aside_on_failure(match_id), changing(match_id, wait=wait) as table:
            change(table)
    except OperationalError as error:
        if not limits.is_lock_timeout(error):
            raise
        logger.info("Match %s is locked, and was passed over.", match_id)
        return False
    return True


def _change_to_send(table: Table) -> Change | None:
    """None has listeners load it: after an ending, ratings and tournaments write to its rows."""
    if not (table.new_moves and table.match.is_live):
        return None
    return Change(news.MATCHES.channel(table.match.pk), table, dump_table)


def _store(table: Table, columns_before: dict[str, Any]) -> None:
    match = table.match
    match.clocks = dump_clocks(table.clocks)
    match.prompted = sum(1 << seat for seat in table.prompts)
    if table.new_moves:
        match.snapshot, match.moved_at = dump_state(table.state), table.now
        match.pack_at = min(match.pack_at or match.packable_at, match.packable_at)
        rows.insert(table.new_moves)
    for number, fields in table.hand_updates:
        if "deal" in fields:
            Hand.objects.create(match=match, **fields)
        else:
            Hand.objects.filter(match=match, number=number).update(**fields)
    for seat in table.changed_seats:
        seat.save()
    rows.update(match, since=columns_before)
