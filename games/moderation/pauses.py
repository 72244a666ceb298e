"""The time that players keep across a moderator's pause.

A paused match has no clocks. What each seat had left, and each extension granted since, is in the
audit log.
"""

import math
from typing import Any

from games.matches import timers
from games.matches.table import Table
from games.moderation.models import Action


def stopped_clocks(table: Table) -> dict[str, Any]:
    """The details of a pause's entry. The new clock allows for vacations and nights itself."""
    now = table.now.timestamp()
    left = {
        str(seat): math.floor(clock.rest.counted(max(now, clock.stopped_until), clock.deadline))
        for seat, clock in table.clocks.items()
    }
    return {"seconds_left": left}


def restart_clocks(table: Table) -> None:
    """Each gets a full turn or what it had left, whichever is more, and then any extension."""
    entries = table.match.audit_entries
    pause = entries.filter(action=Action.PAUSE).first()
    if pause is None or table.match.turn_seconds is None:
        return
    left = pause.details.get("seconds_left", {})
    extensions = entries.filter(action=Action.EXTEND, pk__gt=pause.pk)
    extra = sum(entry.details["seconds"] for entry in extensions)
    timers.run_clocks(table)
    for seat, clock in table.clocks.items():
        clock.shift(max(0, left.get(str(seat), 0) - table.match.turn_seconds) + extra)
