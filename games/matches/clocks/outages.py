"""Giving back the time in which the service could not answer.

Each web process leaves a heartbeat, and clocks are enforced only up to the earliest: until then,
players could have moved. The sweep notes how far it has enforced them. If that falls behind,
something was down or stalled, and the gap is added to every clock that was running.

One match can be held up alone, as by a lock. A heartbeat lists the moves that are still to be
answered, and their matches' clocks wait for them. A move that got a 503 is an outage of its match.
"""

import secrets
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q, Subquery
from django.utils import timezone

from games.engine.events import DeadlineChanged
from games.matches.changes import change_each
from games.matches.clocks.models import Heartbeat, Outage
from games.matches.models import Actor, Match, Status
from games.matches.table import Table

HEARTBEAT = timedelta(seconds=0.5)
LONGEST_SILENCE = timedelta(seconds=3)
WEB, SWEEP = "web", "sweep"

_THIS_PROCESS = WEB if settings.EMBEDDED else f"{WEB}-{secrets.token_hex(3)}"


def note_web_is_up(
    at: datetime | None = None,
    *,
    stalled_since: datetime | None = None,
    unanswered: Iterable[tuple[str, datetime]] = (),
    failed: Iterable[tuple[str, datetime, datetime]] = (),
) -> None:
    """Store this process's heartbeat, and an outage for each match in which a move failed.

    An unanswered move is its match's id and when it arrived. A failed one adds when it ended.
    """
    # Outages are stored first, so that the sweep sees each move as either unanswered or failed.
    Outage.objects.bulk_create(_one_for_each_match(failed))
    earliest = {match_id: time.timestamp() for match_id, time in sorted(unanswered, reverse=True)}
    Heartbeat(_THIS_PROCESS, at or timezone.now(), stalled_since, earliest).save()


def note_web_has_left() -> None:
    """Delete this process's heartbeat at a clean shutdown, so that no clock waits for it."""
    Heartbeat.objects.filter(part=_THIS_PROCESS).delete()


@transaction.atomic
def served_until() -> datetime:
    """The time up to which clocks may be enforced. A gap since the last call is an outage."""
    last_sweep = Heartbeat.objects.select_for_update().filter(part=SWEEP).first()
    if not (beats := list(Heartbeat.objects.exclude(part=SWEEP))):
        return datetime.fromtimestamp(0, UTC)
    presumed_dead = max(beat.at for beat in beats) - LONGEST_SILENCE
    if any(beat.at < presumed_dead for beat in beats):
        Heartbeat.objects.exclude(part=SWEEP).filter(at__lt=presumed_dead).delete()
    served = min(beat.stalled_since or beat.at for beat in beats if beat.at >= presumed_dead)
    if last_sweep and served - last_sweep.at > LONGEST_SILENCE:
        Outage.objects.create(starts_at=last_sweep.at, ends_at=served)
    Heartbeat.objects.bulk_create(
        [Heartbeat(SWEEP, served)],
        update_conflicts=True,
        unique_fields=["part"],
        update_fields=["at"],
    )
    return served


def unanswered_moves() -> dict[str, float]:
    """By match, when its earliest unanswered move arrived.

    Call it after `served_until` and before `pending`, so that no move is missed between them.
    """
    listed = Heartbeat.objects.exclude(part=SWEEP).values_list("unanswered", flat=True)
    return dict(sorted((move for moves in listed for move in moves.items()), reverse=True))


def pending() -> list[Outage]:
    """The outages that are still to be given back, earliest first.

    One match's outage is held back until the sweep has reached its start, since the sweep may yet
    find an earlier outage of the whole service, and `credit` must take them in order.
    """
    swept_until = Subquery(Heartbeat.objects.filter(part=SWEEP).values("at"))
    known = Outage.objects.filter(Q(match_id="") | Q(starts_at__lte=swept_until))
    return list(known.order_by("starts_at"))


def credit(table: Table, outages: Iterable[Outage]) -> None:
    """Add the outages to the running clocks. Each keeps `credited_until`, so it is repeatable."""
    moved = False
    for outage in outages:
        start, end = outage.starts_at.timestamp(), outage.ends_at.timestamp()
        if outage.match_id:
            if outage.match_id != table.match.pk or not _claim(outage):
                continue
            end = max(end, table.now.timestamp())  # The match may have been locked until now.
        for clock in table.clocks.values():
            moved |= clock.give_back(start, end)
    if moved:
        table.log(Actor.SYSTEM, DeadlineChanged("outage"))


def credit_every_match() -> None:
    """This can take minutes, so meanwhile the sweep credits each match that comes due."""
    outages = pending()
    if not outages:
        return
    timed = Match.objects.filter(
        due_at__isnull=False, status=Status.ACTIVE, turn_seconds__isnull=False
    )
    if all(outage.match_id for outage in outages):
        timed = timed.filter(pk__in={outage.match_id for outage in outages})
    if change_each(timed.order_by("due_at"), lambda table: credit(table, outages)):
        Outage.objects.filter(pk__in=[outage.pk for outage in outages]).delete()


def _one_for_each_match(failed: Iterable[tuple[str, datetime, datetime]]) -> list[Outage]:
    outages: dict[str, Outage] = {}
    for match_id, start, end in sorted(failed):
        outage = outages.setdefault(
            match_id, Outage(match_id=match_id, starts_at=start, ends_at=end)
        )
        outage.ends_at = max(outage.ends_at, end)
    return list(outages.values())


def _claim(outage: Outage) -> bool:
    """Delete a match's outage, so that it is given back once. False if it already was."""
    deleted, _ = Outage.objects.filter(pk=outage.pk).delete()
    return bool(deleted)
