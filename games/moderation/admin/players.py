from typing import Any

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html

from games.matches.selectors import matches_ever_of
from games.moderation import audit, conflicts, player_actions
from games.moderation.admin import selectors
from games.moderation.admin.acting import ActingAdmin, refusal
from games.moderation.admin.base import moderator_of
from games.moderation.admin.buttons import PLAYER_BUTTONS
from games.moderation.admin.filters import ChoiceFilter
from games.moderation.admin.search import Search
from games.moderation.conflicts import Case
from games.moderation.models import Action
from games.moderation.templatetags import moderation as show
from games.ratings.selectors import ratings_json, statistics_json
from players.models import Player

_RECENT = 10


class StatusFilter(ChoiceFilter):
    title, parameter_name = "status", "state"
    conditions = {
        "suspended": ("Suspended", lambda: Q(suspended_until__gt=timezone.now())),
        "muted": ("Muted", lambda: Q(muted_until__gt=timezone.now())),
        "moderator": ("Moderators", lambda: Q(is_staff=True)),
        "registered": ("With an account", lambda: Q(username__isnull=False)),
        "guest": ("Guests", lambda: Q(username=None, deleted_at=None)),
    }


class PlayerAdmin(ActingAdmin[Player]):
    buttons = PLAYER_BUTTONS
    list_display = ("name", "account", "state", "joined")
    list_filter = (StatusFilter,)
    ordering = ("-created_at",)
    search_help_text = "Name, username or id"

    def search_condition(self, search: Search) -> Q:
        return search.players()

    def require_possible(self, moderator: Player, row: Player, action: Action) -> None:
        player_actions.require_possible(moderator, row, action)

    def case(self, row: Player, action: Action) -> Case:
        return audit.case_of(action, row)

    def details(self, request: HttpRequest, row: Player) -> dict[str, Any]:
        moderator = moderator_of(request)
        offers = self.offers(request, row)
        cannot_suspend = refusal(self.require_possible, moderator, row, Action.SUSPEND)
        said = conflicts.readable_messages(moderator, row).filter(match__sealed=False)
        reports = conflicts.readable_reports(moderator).filter(player=row)
        return {
            "player": row,
            **offers,
            "problem": offers["problem"] or cannot_suspend,
            "history": selectors.history(row, moderator),
            "reports": reports.order_by("-created_at")[:_RECENT],
            "matches": matches_ever_of(row).order_by("-created_at")[:_RECENT],
            "said": said.exclude(text="").order_by("-pk")[:_RECENT],
            "ratings": ratings_json(row),
            "statistics": statistics_json(row, own=False),
            "devices": row.tokens.count(),
        }

    def name(self, player: Player) -> str:
        return format_html('<bdi class="bl-link">{}</bdi>', player)

    @admin.display(description="Username")
    def account(self, player: Player) -> str:
        return player.username or "(guest)"

    @admin.display(description="Status")
    def state(self, player: Player) -> str:
        return show.player_badges(player)

    def joined(self, player: Player) -> str:
        return show.when(player.created_at)
