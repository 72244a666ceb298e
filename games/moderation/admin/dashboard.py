"""The admin's first page."""

import json
from typing import Any

from django.http import HttpRequest
from django.utils import timezone

from games.matches.models import Damage, Match
from games.moderation import activity, conflicts, match_actions, roles
from games.moderation.admin.base import moderator_of
from games.moderation.models import DailyCount
from players.notifications.backlog import backlog

_GREY = "#80869466"  # Readable on the light theme and on the dark one.
_CHART_OPTIONS = {
    "animation": False,
    "maintainAspectRatio": False,
    "interaction": {"mode": "index", "intersect": False},
    "plugins": {"legend": {"align": "end", "labels": {"boxWidth": 12, "color": "#808694"}}},
    "scales": {
        "x": {"grid": {"display": False}, "ticks": {"maxTicksLimit": 8, "color": "#808694"}},
        "y": {"beginAtZero": True, "ticks": {"precision": 0, "color": "#808694"}},
    },
}


def dashboard_context(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    moderator, now = moderator_of(request), activity.count_now()
    open_reports = conflicts.readable_reports(moderator).filter(resolved_at=None)
    bots_due_since = activity.bots_due_since()
    bots_behind = timezone.now() - (bots_due_since or timezone.now())
    return context | {
        "open_reports": open_reports.count(),
        "queue": conflicts.decidable_reports(moderator)[:5],
        "is_alone": not roles.moderators().exclude(pk=moderator.pk).exists(),
        "now": now,
        "damaged": Damage.objects.count(),
        "paused": Match.objects.filter(match_actions.paused_by_moderator()).count(),
        "bots_behind": max(0, bots_behind.total_seconds()),
        "bots_are_late": bots_behind > activity.STALL,
        "deliveries": backlog(),
        "chart": json.dumps(_chart(activity.recent_days(now))),
        "chart_options": json.dumps(_CHART_OPTIONS),
    }


def _chart(days: list[DailyCount]) -> dict[str, Any]:
    def line(label: str, values: list[int], colour: str) -> dict[str, Any]:
        drawn = {"borderColor": colour, "backgroundColor": colour, "borderWidth": 2}
        return {"type": "line", "label": label, "data": values, "pointRadius": 0, **drawn}

    return {
        "labels": [f"{count.day.day} {count.day:%b}" for count in days],
        "datasets": [
            line("Stalled", [count.stalled for count in days], "var(--color-red-500)"),
            line("Live", [count.live for count in days], "var(--color-primary-500)"),
            {"label": "Finished", "data": [c.finished for c in days], "backgroundColor": _GREY},
        ],
    }
