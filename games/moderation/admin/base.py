"""What every model's pages share: a searchable list, and a page for each row."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from django.contrib import admin, messages
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import PermissionDenied
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, reverse
from django.utils.html import format_html
from unfold.admin import ModelAdmin

from config.core.api.paths import path
from config.core.errors import Errors
from config.core.problems import Problem
from games.matches import damage
from games.matches.table import DamagedMatch
from games.moderation.admin.search import MOST_NAMESAKES, Search
from games.moderation.templatetags.moderation import admin_url
from games.tournaments.models import ANNULLABLE, Pairing
from players.models import Player

_Row = TypeVar("_Row", bound=Model)


def moderator_of(request: HttpRequest) -> Player:
    return cast(Player, request.user)


def render_page(
    request: HttpRequest, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """Render one of our templates inside the admin's frame."""
    context = admin.site.each_context(request) | context
    return TemplateResponse(request, f"moderation/{template}.html", context, status=status)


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
            for pairing in Pairing.objects.filter(match=error.match_id, status__in=ANNULLABLE):
                url = f"{admin_url(pairing.tournament)}?round={pairing.round}#tables"
                where = (
                    '<a class="bl-link" href="{}">{}</a> can be annulled on its tournament\'s page.'
                )
                messages.info(request, format_html(where, url, pairing))
            return redirect(reverse("admin:games_match_changelist") + "?state=damaged")

    return explained


class ReadOnlyAdmin(ModelAdmin, admin.ModelAdmin[_Row]):  # type: ignore[misc]
    """It routes none of Django's pages that add, edit or delete, and so shows no raw field."""

    actions = None
    hides_own_case = False
    list_per_page = 50
    search_fields = ("id",)  # This only shows the box. `search_condition` does the searching.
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
        """Allow only our filters, since `?secret__startswith=` would let one guess a secret."""
        return lookup in [getattr(each, "parameter_name", None) for each in self.list_filter]

    def search_condition(self, search: Search) -> Q:
        raise NotImplementedError

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[_Row], search_term: str
    ) -> tuple[QuerySet[_Row], bool]:
        search = Search(search_term, moderator_of(request))
        found = queryset.filter(self.search_condition(search)) if search.typed else queryset
        if search.too_broad:
            messages.warning(
                request,
                f"Over {MOST_NAMESAKES} players or tournaments have such a name, so some are left "
                "out. Type more of it, or a username or an id.",
            )
        return found, False

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        listing = super().get_changelist_instance(request)
        listing.title = str(self.opts.verbose_name_plural).capitalize()
        listing.full_result_count = listing.result_count  # Hides the theme's "show all" link.
        return listing

    def detail_view(self, request: HttpRequest, key: str) -> HttpResponse:
        row = self.find(request, key)
        return self.page(request, str(self.opts.model_name), row, **self.details(request, row))

    def details(self, request: HttpRequest, row: _Row) -> dict[str, Any]:
        return {}

    def find(self, request: HttpRequest, key: str) -> _Row:
        if not self.has_view_permission(request):
            raise PermissionDenied
        row = self.get_queryset(request).filter(pk=key).first()
        if row is None:
            raise self.missing()
        return row

    def missing(self) -> Problem:
        if self.hides_own_case:
            return Errors.not_found("in_panel_or_own", kind=self.opts.verbose_name)
        return Errors.not_found("in_panel", kind=self.opts.verbose_name)

    def page(self, request: HttpRequest, template: str, row: _Row, **context: Any) -> HttpResponse:
        frame = {"opts": self.opts, "original": row, "title": str(row)}
        return render_page(request, template, frame | context)
