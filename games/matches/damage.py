"""Setting aside a match that cannot be read or changed, so that it holds up nothing else.

The sweep tries it again, ever less often, and moderators see it meanwhile.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet
from django.utils import timezone

from games.matches.models import Damage, Match

FIRST_WAIT, LONGEST_WAIT = timedelta(seconds=10), timedelta(hours=1)

logger = logging.getLogger(__name__)


def set_aside(match_id: str, error: BaseException) -> None:
    """Note when to try the match again. The wait doubles each time, and each is logged once."""
    now = timezone.now()
    known = Damage.objects.filter(pk=match_id).first()
    if known and known.retry_at > now:
        return
    found_at = known.found_at if known else now
    wait = min(max(FIRST_WAIT, now - found_at), LONGEST_WAIT)
    # Only the kind of error, as its text could quote hidden cards.
    cause = type(error.__cause__ or error).__name__[:100]
    Damage.objects.bulk_create(
        [Damage(match_id=match_id, cause=cause, found_at=found_at, retry_at=now + wait)],
        update_conflicts=True,
        update_fields=["cause", "retry_at"],
        unique_fields=["match"],
    )
    logger.error("Match %s is set aside for %s.", match_id, wait, exc_info=error)


@contextmanager
def setting_aside_on_failure(match_id: str) -> Iterator[None]:
    """Set the match aside if the block fails. A database outage is not its fault, and is raised."""
    try:
        yield
    except (InterfaceError, OperationalError):
        raise
    except Exception as error:
        set_aside(match_id, error)


def not_set_aside(matches: QuerySet[Match]) -> QuerySet[Match]:
    waiting = Damage.objects.filter(retry_at__gt=timezone.now())
    return matches.exclude(pk__in=waiting.values("match"))
