"""Metrics read from the database at each scrape, so they cover every web process and worker."""

import logging
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.db.models import Count, Min, QuerySet
from django.utils import timezone
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from bots.coach.models import Analysis
from config.core import redis
from games.matches.clocks import outages
from games.matches.clocks.models import Heartbeat
from games.matches.models import Damage, Match
from players.notifications.backlog import backlog as delivery_backlog

logger = logging.getLogger(__name__)
_LAST_MOVE_ID = {
    "postgresql": """
        SELECT max(last_value) FROM pg_sequences
        WHERE schemaname || '.' || sequencename = pg_get_serial_sequence('games_move', 'id')
    """,
    "sqlite": "SELECT max(seq) FROM sqlite_sequence WHERE name = 'games_move'",
}


class Backlog:
    def collect(self) -> Iterator[Metric]:
        if not settings.EMBEDDED:
            yield GaugeMetricFamily("blacklady_redis_up", "Whether Redis answers.", redis.is_up())
        try:
            stored = list(_stored(timezone.now()))
        except DatabaseError as error:
            logger.warning("Metrics could not be read from the database: %s", error)
            stored = []
        yield GaugeMetricFamily("blacklady_database_up", "Whether it answers.", bool(stored))
        yield from stored


def _stored(now: datetime) -> Iterator[Metric]:
    logged = _last_move_id()
    yield CounterMetricFamily("blacklady_moves", "Moves, deals and table events logged.", logged)

    deliveries = delivery_backlog()
    work = {
        "bots": _waiting(Match.objects.filter(bots_woken_at__isnull=False), "bots_due_since", now),
        "clocks": _waiting(Match.objects.all(), "due_at", now),
        "deliveries": (deliveries.overdue, deliveries.oldest_seconds),
        "analysis": _waiting(Analysis.objects.all(), "due_at", now),
    }
    sizes = GaugeMetricFamily("blacklady_overdue", "Work that is due and not done.", None, ["kind"])
    ages = GaugeMetricFamily("blacklady_overdue_seconds", "The oldest one's wait.", None, ["kind"])
    for kind, (size, age) in work.items():
        sizes.add_metric([kind], size)
        ages.add_metric([kind], age)
    yield from (sizes, ages)

    yield GaugeMetricFamily(
        "blacklady_failed_deliveries", "Deliveries given up in the last day.", deliveries.failed
    )
    yield GaugeMetricFamily(
        "blacklady_damaged_matches", "Matches that are set aside.", Damage.objects.count()
    )
    if sweep := Heartbeat.objects.filter(part=outages.SWEEP).first():
        age = (now - sweep.at).total_seconds()
        yield GaugeMetricFamily("blacklady_sweep_age_seconds", "Time since clocks were run.", age)


def _last_move_id() -> int:
    """From the table's sequence, since packing deletes the rows."""
    with connection.cursor() as cursor:
        cursor.execute(_LAST_MOVE_ID[connection.vendor])
        return cursor.fetchone()[0] or 0


def _waiting(rows: QuerySet[Any], since: str, now: datetime) -> tuple[int, float]:
    found = rows.filter(**{f"{since}__lte": now}).aggregate(size=Count("pk"), oldest=Min(since))
    return found["size"], (now - (found["oldest"] or now)).total_seconds()
