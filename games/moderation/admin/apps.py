from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from games.moderation import app_actions, audit
from games.moderation.admin.acting import ActingAdmin
from games.moderation.admin.base import moderator_of
from games.moderation.admin.buttons import APP_BUTTONS
from games.moderation.admin.filters import ChoiceFilter
from games.moderation.admin.search import Search
from games.moderation.conflicts import Case
from games.moderation.models import Action
from games.moderation.templatetags import moderation as show
from players.models import App, Player


class StatusFilter(ChoiceFilter):
    title, parameter_name = "status", "state"
    conditions = {
        "enabled": ("Enabled", lambda: Q(disabled_at=None)),
        "disabled": ("Disabled", lambda: Q(disabled_at__isnull=False)),
    }


class AppAdmin(ActingAdmin[App]):
    buttons = APP_BUTTONS
    list_display = ("title", "made_by", "players", "state", "registered")
    list_filter = (StatusFilter,)
    ordering = ("-created_at",)
    search_help_text = "Name, client id or owner"

    def get_queryset(self, request: HttpRequest) -> QuerySet[App]:
        return App.objects.select_related("owner").annotate(player_count=Count("grants"))

    def search_condition(self, search: Search) -> Q:
        return search.apps()

    def require_possible(self, moderator: Player, row: App, action: Action) -> None:
        app_actions.require_possible(moderator, row, action)

    def case(self, row: App, action: Action) -> Case:
        return audit.case_of(action, row.owner)

    def details(self, request: HttpRequest, row: App) -> dict[str, Any]:
        moderator = moderator_of(request)
        return {
            "app": row,
            **self.offers(request, row),
            "entries": audit.entries_for(moderator).filter(player=row.owner, details__app=row.pk),
        }

    @admin.display(description="App")
    def title(self, app: App) -> str:
        return format_html('<bdi class="bl-link">{}</bdi>', app)

    @admin.display(description="Owner")
    def made_by(self, app: App) -> str:
        return show.player_link(app.owner) or "Black Lady"

    def players(self, app: Any) -> str:
        return str(app.player_count)

    @admin.display(description="Status")
    def state(self, app: App) -> str:
        return show.badge("Disabled", "bad") if app.disabled_at else show.badge("Enabled", "good")

    def registered(self, app: App) -> str:
        return show.when(app.created_at)
