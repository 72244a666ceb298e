"""A report, as its reporter sees it."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, TypedDict

from config.core.api.answers import one_of
from games.moderation.reports.models import Outcome, Reason


class ReportJson(TypedDict):
    id: str
    created_at: datetime
    player: str
    match: str | None
    message: int | None
    tournament: str | None
    reason: Annotated[str, one_of(Reason)]
    details: str
    outcome: Annotated[str | None, one_of(Outcome), "Null while it is open."]


class ReportsExport(TypedDict):
    reports: Iterable[ReportJson]
