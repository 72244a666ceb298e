"""What the admin's pages share: a list, a page drawn by hand, and actions that ask for a reason."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, ClassVar, TypeVar, cast

from django.contrib import admin, messages
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import PermissionDenied
from django.db.models import Model, Q, QuerySet, TextChoices
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, reverse
from unfold.admin import ModelAdmin

from config.core.api.paths import path
from config.core.problems import Problem
from games.matches import damage
from games.matches.table import DamagedMatch
from games.moderation import audit, conflicts
from games.moderation.admin.forms import ActionForm
from games.moderation.conflicts import Case, Tied
from games.moderation.models import Action
from games.moderation.search import MOST_NAMESAKES, Search
from games.moderation.templatetags.moderation import admin_url
from players.models import Player

_Row = TypeVar("_Row", bound=Model)


def moderator_of(request: HttpRequest) -> Player:
    return cast(Player, request.user)


def refusal(check: Callable[..., None], *args: Any) -> Problem | None:
    """What one of the services' checks has against something, if anything."""
    try:
        check(*args)
    except Problem as problem:
        return problem
    return None


def _explaining_damage(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    def explained(request: HttpRequest, **named: Any) -> HttpResponse:
        try:
            return view(request, **named)
        except DamagedMatch as error:
            damage.set_aside(error.match_id, error)
            messages.error(
                request,
                f"Match {error.match_id} is damaged ({type(error.__cause__).__name__}). "
                f"An operator can run: blacklady check_log --repair {error.match_id}",
            )
            return redirect(reverse("admin:games_match_changelist") + "?state=damaged")

    return explained


class ReadOnlyAdmin(ModelAdmin, admin.ModelAdmin[_Row]):  # type: ignore[misc]
    """It routes none of Django's pages that add, edit or delete, and so shows no raw field."""

    actions = None
    list_per_page = 50
    search_fields = ("id",)  # This only makes the box appear: `sought` does the searching.
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    sortable_by = ()

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", self.changelist_view, "changelist"),
            self.route("<key:key>/change/", self.detail_view, "change"),
        ]

    def route(self, pattern: str, view: Callable[..., HttpResponse], name: str) -> URLPattern:
        name = f"{self.opts.app_label}_{self.opts.model_name}_{name}"
        return path(pattern, self.admin_site.admin_view(_explaining_damage(view)), name=name)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: _Row | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: _Row | None = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter by any column, and `?secret__startswith=` would spell it out."""
        return lookup in [getattr(each, "parameter_name", None) for each in self.list_filter]

    def sought(self, search: Search) -> Q:
        raise NotImplementedError

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[_Row], search_term: str
    ) -> tuple[QuerySet[_Row], bool]:
        search = Search(search_term, moderator_of(request))
        found = queryset.filter(self.sought(search)) if search.typed else queryset
        if search.too_broad:
            messages.warning(
                request,
                f"Over {MOST_NAMESAKES} players have such a name, so some are left out. "
                "Type more of it, or a username or an id.",
            )
        return found, False

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        listing = super().get_changelist_instance(request)
        listing.title = str(self.opts.verbose_name_plural).capitalize()
        listing.full_result_count = listing.result_count  # Or the theme offers to "show all".
        return listing

    def detail_view(self, request: HttpRequest, key: str) -> HttpResponse:
        row = self.find(request, key)
        return self.page(request, str(self.opts.model_name), row, **self.details(request, row))

    def details(self, request: HttpRequest, row: _Row) -> dict[str, Any]:
        return {}

    def find(self, request: HttpRequest, key: str) -> _Row:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return get_object_or_404(self.get_queryset(request), pk=key)

    def page(self, request: HttpRequest, template: str, row: _Row, **context: Any) -> HttpResponse:
        frame = self.admin_site.each_context(request)
        frame |= {"opts": self.opts, "original": row, "title": str(row)}
        return TemplateResponse(request, f"moderation/{template}.html", frame | context)


@dataclass(frozen=True)
class Button:
    """An action as the panel offers it. `service` takes a context, the row's id and the answers."""

    action: Action
    label: str
    icon: str
    consequence: str
    service: Callable[..., None]
    form: type[ActionForm] = ActionForm
    grave: bool = False


class ActingAdmin(ReadOnlyAdmin[_Row]):
    buttons: ClassVar[Sequence[Button]]

    def get_urls(self) -> list[URLPattern]:
        return [*super().get_urls(), self.route("<key:key>/do/<key:name>/", self.act_view, "act")]

    def refusal(self, moderator: Player, row: _Row, action: Action) -> Problem | None:
        raise NotImplementedError

    def case(self, row: _Row, action: Action) -> Case:
        raise NotImplementedError

    def offered(self, request: HttpRequest, row: _Row) -> list[tuple[Button, str]]:
        """The actions that would succeed now, each with its page."""
        offered: list[tuple[Button, str]] = self.offers(request, row)["offered"]
        return offered

    def offers(self, request: HttpRequest, row: _Row) -> dict[str, Any]:
        """What `parts/buttons.html` shows. Acting despite a tie takes a further click."""
        moderator, offered, barred = moderator_of(request), [], None
        conflict_in = cache(partial(refusal, conflicts.require_no_known_conflict, moderator))
        for button in self.buttons:
            conflict = conflict_in(self.case(row, button.action))
            barred = barred or conflict
            insists = (
                isinstance(conflict, Tied) and conflict.can_override and "anyway" in request.GET
            )
            if (insists or not conflict) and not self.refusal(moderator, row, button.action):
                offered.append((button, admin_url(row, "act", button.action)))
        return {
            "offered": offered,
            "allowed": {button.action.value for button, _ in offered},
            "barred": barred,
        }

    def act_view(self, request: HttpRequest, key: str, name: str) -> HttpResponse:
        row, moderator = self.find(request, key), moderator_of(request)
        button = next((each for each in self.buttons if each.action == name), None)
        if button is None:
            raise Http404
        answers = request.POST if request.method == "POST" else None
        initial = request.GET.dict() | {"anyway": False}
        form = button.form(row, answers, initial=initial, moderator=moderator)
        problem = self.refusal(moderator, row, button.action)
        if problem is None and form.is_valid():
            try:
                button.service(form.action_context(moderator), row.pk, **form.answers())
            except Problem as raised:
                problem = raised
        elif problem is None:
            case = self.case(row, button.action)
            problem = refusal(conflicts.require_no_known_conflict, moderator, case)
        # Whether by this request or, after a double click, by its twin.
        if done := audit.written_for(form.submission).filter(action=button.action).first():
            messages.success(request, f"{done.summary}.")
            return redirect(admin_url(row))
        response = self.page(request, "action", row, button=button, form=form, problem=problem)
        response.status_code = problem.status if problem else response.status_code
        return response


class ChoiceFilter(admin.SimpleListFilter):
    """A filter from a table of choices, each a label and a function that gives its condition."""

    conditions: ClassVar[dict[str, tuple[str, Callable[[], Q]]]]

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(value, label) for value, (label, _) in self.conditions.items()]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        chosen = self.conditions.get(self.value() or "")
        return queryset.filter(chosen[1]()) if chosen else queryset


def one_for_each(field: str, choices: type[TextChoices]) -> dict[str, tuple[str, Callable[[], Q]]]:
    return {each.value: (each.label, partial(Q, (field, each))) for each in choices}
