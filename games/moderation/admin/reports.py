from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html

from config.core.problems import Problem
from games.matches.selectors import sound_table
from games.moderation import audit, conflicts, decisions
from games.moderation.admin import selectors
from games.moderation.admin.acting import refusal
from games.moderation.admin.base import ReadOnlyAdmin, moderator_of
from games.moderation.admin.decision_form import DecisionForm
from games.moderation.admin.filters import ChoiceFilter, one_for_each
from games.moderation.admin.search import Search
from games.moderation.conflicts import Case, Tied
from games.moderation.reports.models import Outcome, Reason, Report
from games.moderation.templatetags import moderation as show


class StatusFilter(ChoiceFilter):
    title, parameter_name = "status", "state"
    conditions = {
        "open": ("Open", lambda: Q(resolved_at=None)),
        "decided": ("Decided", lambda: Q(resolved_at__isnull=False)),
        **one_for_each("outcome", Outcome),
        "all": ("All", Q),
    }

    def value(self) -> str:
        return super().value() or "open"

    def choices(self, changelist: Any) -> Iterator[Any]:
        """Drop Django's own "All", which comes first and would show only the open reports."""
        return iter(list(super().choices(changelist))[1:])


class ReasonFilter(ChoiceFilter):
    title, parameter_name = "reason", "about"
    conditions = one_for_each("reason", Reason)


class ReportAdmin(ReadOnlyAdmin[Report]):
    hides_own_case = True
    list_display = ("summary", "about", "by", "filed", "state")
    list_filter = (StatusFilter, ReasonFilter)
    search_help_text = "Reported player, match or tournament"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        reports = conflicts.readable_reports(moderator_of(request)).select_related(
            "player", "reporter"
        )
        return reports.order_by(*self.get_ordering(request))

    def get_ordering(self, request: HttpRequest) -> list[str]:
        """The queue is oldest first, and the archive newest first."""
        return ["created_at" if request.GET.get("state", "open") == "open" else "-created_at"]

    def search_condition(self, search: Search) -> Q:
        return search.reports()

    def detail_view(self, request: HttpRequest, key: str) -> HttpResponse:
        report, moderator = self.find(request, key), moderator_of(request)
        posted = request.method == "POST"
        form = DecisionForm(report, moderator, request.POST if posted else None)
        problem = refusal(decisions.require_possible, moderator, report)
        if problem is None and form.is_valid():
            try:
                decisions.decide(form.action_context(), report, form.decision())
            except Problem as raised:
                report.refresh_from_db()
                problem = refusal(decisions.require_possible, moderator, report)
                if isinstance(raised, Tied):
                    problem = raised
                else:
                    form.add_error(None, raised.detail)
        elif problem is None:
            problem = refusal(conflicts.require_no_known_conflict, moderator, Case(report=report))
        # The entry may come from this request or, after a double click, from the other one.
        if audit.written_for(form.submission).exists():
            report.refresh_from_db()
            return self._redirect_to_next(request, report)
        if problem and posted:
            messages.error(request, f"Your decision was not recorded. {problem.detail}")
        context = self.details(request, report) | {"form": form, "problem": problem}
        return self.page(request, "report", report, **context)

    def details(self, request: HttpRequest, row: Report) -> dict[str, Any]:
        moderator = moderator_of(request)
        shown = {
            "report": row,
            "history": selectors.history(row.player, moderator),
            "reporter_record": row.reporter and selectors.reporting_record(row.reporter, moderator),
            "decided_with": decisions.decided_with(row).count(),
            "entries": audit.entries_for(moderator).filter(report=row),
        }
        if row.match:
            shown["match"] = row.match
            table = sound_table(row.match.pk)
            shown["table"] = table and selectors.table_summary(table)
            shown["chat"] = selectors.chat_for_report(row.match, row.message)
        return shown

    def _redirect_to_next(self, request: HttpRequest, report: Report) -> HttpResponse:
        following = conflicts.decidable_reports(moderator_of(request)).first()
        about = report.tournament_name if report.about_tournament else report.player_name
        messages.success(
            request,
            f"The report about {about} was {report.outcome}. "
            + ("Here is the next one." if following else "There is none left for you to decide."),
        )
        return redirect(
            show.admin_url(following) if following else "admin:reports_report_changelist"
        )

    @admin.display(description="Report")
    def summary(self, report: Report) -> str:
        return format_html(
            '<span class="bl-link">{}</span> <bdi class="bl-quiet">{}</bdi>',
            report.get_reason_display(),
            show.excerpt(report),
        )

    def about(self, report: Report) -> str:
        return show.player_link(report.player)

    @admin.display(description="From")
    def by(self, report: Report) -> str:
        return show.player_link(report.reporter)

    def filed(self, report: Report) -> str:
        return show.when(report.created_at)

    @admin.display(description="Status")
    def state(self, report: Report) -> str:
        return show.report_badge(report)
