"""How many matches are live, stalled and finished, now and day by day."""

from datetime import UTC, date, datetime, time, timedelta

from django.db.models import Count, Min, Q
from django.utils import timezone

from games.matches.models import LIVE_STATUSES, Match, Status
from games.moderation.models import DailyCount

STALL = timedelta(seconds=30)
CHART_DAYS = 30
_DAY = timedelta(days=1)
_LIVE = Q(status__in=LIVE_STATUSES)


def stalled() -> Q:
    """Filters matches where the service is late with a bot's move or an alarm."""
    since = timezone.now() - STALL
    return Q(bots_woken_at__isnull=False, bots_due_since__lt=since) | Q(due_at__lt=since)


def is_stalled(match: Match) -> bool:
    since = timezone.now() - STALL
    return any(due and due < since for due in (match.bots_due_since, match.due_at))


def bots_due_since() -> datetime | None:
    waiting = Match.objects.filter(bots_woken_at__isnull=False)  # This column has an index.
    oldest: datetime | None = waiting.aggregate(oldest=Min("bots_due_since"))["oldest"]
    return oldest


def count_now() -> DailyCount:
    today = timezone.now().date()
    # One pass over the table: an index on status would add to the cost of every move.
    counts = Match.objects.filter(_LIVE | finished_on(today)).aggregate(
        live=Count("pk", filter=_LIVE),
        stalled=Count("pk", filter=stalled()),
        finished=Count("pk", filter=~_LIVE),
    )
    return DailyCount(day=today, **counts)


def finished_on(day: date) -> Q:
    start = datetime.combine(day, time(), UTC)
    return Q(status=Status.FINISHED, ended_at__gte=start, ended_at__lt=start + _DAY)


def record_counts() -> None:
    """Update today's counts. The first call of a day also completes yesterday's `finished`."""
    now = count_now()
    stored = DailyCount.objects.filter(day=now.day).first()
    if stored is None:
        yesterday = now.day - _DAY
        finished = Match.objects.filter(finished_on(yesterday)).count()
        DailyCount.objects.filter(day=yesterday).update(finished=finished)
    DailyCount.objects.bulk_create(
        [_with_peaks(now, stored)],
        update_conflicts=True,
        update_fields=["live", "stalled", "finished"],
        unique_fields=["day"],
    )


def recent_days(now: DailyCount) -> list[DailyCount]:
    """Oldest first, ending with `now`. A day on which the service never ran counts nothing."""
    days = [now.day - ago * _DAY for ago in range(CHART_DAYS - 1, -1, -1)]
    stored = {count.day: count for count in DailyCount.objects.filter(day__gte=days[0])}
    stored[now.day] = _with_peaks(now, stored.get(now.day))
    return [stored.get(day) or DailyCount(day=day) for day in days]


def _with_peaks(now: DailyCount, earlier: DailyCount | None) -> DailyCount:
    earlier = earlier or now
    return DailyCount(
        day=now.day,
        live=max(now.live, earlier.live),
        stalled=max(now.stalled, earlier.stalled),
        finished=now.finished,
    )
