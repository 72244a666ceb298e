"""Offering the actions that fit a row, and carrying one out."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, ClassVar, TypeVar

from django.contrib import messages
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern

from config.core.problems import Problem
from games.moderation import audit, conflicts
from games.moderation.admin.base import ReadOnlyAdmin, moderator_of
from games.moderation.admin.buttons import Button
from games.moderation.conflicts import Case, Tied
from games.moderation.models import Action
from games.moderation.templatetags.moderation import admin_url
from players.models import Player

_Row = TypeVar("_Row", bound=Model)


def refusal(check: Callable[..., None], *args: Any) -> Problem | None:
    """Run a check, and return the problem that it raises, if any."""
    try:
        check(*args)
    except Problem as problem:
        return problem
    return None


class ActingAdmin(ReadOnlyAdmin[_Row]):
    buttons: ClassVar[Sequence[Button]]

    def get_urls(self) -> list[URLPattern]:
        return [*super().get_urls(), self.route("<key:key>/do/<key:name>/", self.act_view, "act")]

    def require_possible(self, moderator: Player, row: _Row, action: Action) -> None:
        """Raise the problem that the action's service would, short of a tie."""
        raise NotImplementedError

    def case(self, row: _Row, action: Action) -> Case:
        """What the action would affect, for the check of conflicts of interest."""
        raise NotImplementedError

    def offers(self, request: HttpRequest, row: _Row) -> dict[str, Any]:
        """What `parts/buttons.html` shows. Acting despite a tie takes a further click."""
        moderator, offered, problem = moderator_of(request), [], None
        conflict_in = cache(partial(refusal, conflicts.require_no_known_conflict, moderator))
        for button in self.buttons:
            conflict = conflict_in(self.case(row, button.action))
            problem = problem or conflict
            overrides = (
                isinstance(conflict, Tied) and conflict.can_override and "anyway" in request.GET
            )
            if conflict and not overrides:
                continue
            if not refusal(self.require_possible, moderator, row, button.action):
                offered.append((button, admin_url(row, "act", button.action)))
        return {
            "offered": [(button, url) for button, url in offered if not button.in_rows],
            "allowed": {button.action.value for button, _ in offered},
            "problem": problem,
        }

    def act_view(self, request: HttpRequest, key: str, name: str) -> HttpResponse:
        row, moderator = self.find(request, key), moderator_of(request)
        button = next((each for each in self.buttons if each.action == name), None)
        if button is None:
            raise Http404
        answers = request.POST if request.method == "POST" else None
        initial = request.GET.dict() | {"anyway": False}
        form = button.form(row, moderator, answers, initial=initial)
        problem = refusal(self.require_possible, moderator, row, button.action)
        if problem is None and form.is_valid():
            try:
                button.service(form.action_context(), row.pk, **form.answers())
            except Problem as raised:
                problem = raised
        elif problem is None:
            case = self.case(row, button.action)
            problem = refusal(conflicts.require_no_known_conflict, moderator, case)
        # The entry may come from this request or, after a double click, from the other one.
        if done := audit.written_for(form.submission).filter(action=button.action).first():
            messages.success(request, f"{done.summary}.")
            return redirect(admin_url(row))
        response = self.page(request, "action", row, button=button, form=form, problem=problem)
        response.status_code = problem.status if problem else response.status_code
        return response
