from typing import Any

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html

from config.core.problems import Problem
from games.matches.selectors import matches_of
from games.moderation import audit, conflicts, player_actions, selectors
from games.moderation.admin.base import ActingAdmin, ChoiceFilter, moderator_of, refusal
from games.moderation.admin.buttons import PLAYER_BUTTONS
from games.moderation.conflicts import Case
from games.moderation.models import Action
from games.moderation.search import Search
from games.moderation.templatetags import moderation as show
from games.ratings.selectors import ratings_json, statistics_json
from players.models import Player

_RECENT = 10


class StandingFilter(ChoiceFilter):
    title, parameter_name = "standing", "standing"
    conditions = {
        "suspended": ("Suspended", lambda: Q(suspended_until__gt=timezone.now())),
        "muted": ("Muted", lambda: Q(muted_until__gt=timezone.now())),
        "moderator": ("Moderators", lambda: Q(is_staff=True)),
        "registered": ("With an account", lambda: Q(username__isnull=False)),
        "guest": ("Guests", lambda: Q(username=None, deleted_at=None)),
    }


class PlayerAdmin(ActingAdmin[Player]):
    buttons = PLAYER_BUTTONS
    list_display = ("name", "account", "standing", "joined")
    list_filter = (StandingFilter,)
    ordering = ("-created_at",)
    search_help_text = "Name, username or id"

    def sought(self, search: Search) -> Q:
        return search.players()

    def refusal(self, moderator: Player, row: Player, action: Action) -> Problem | None:
        return refusal(player_actions.require_possible, moderator, row, action)

    def case(self, row: Player, action: Action) -> Case:
        return audit.case_of(action, row)

    def details(self, request: HttpRequest, row: Player) -> dict[str, Any]:
        moderator = moderator_of(request)
        offers = self.offers(request, row)
        said = conflicts.readable_messages(moderator, row).exclude(text="")
        return {
            "player": row,
            **offers,
            "barred": offers["barred"] or self.refusal(moderator, row, Action.SUSPEND),
            "history": selectors.history(row, moderator),
            "reports": conflicts.readable_reports(moderator)
            .filter(player=row)
            .order_by("-created_at")[:_RECENT],
            "matches": matches_of(row).order_by("-created_at")[:_RECENT],
            "said": said.order_by("-pk")[:_RECENT],
            "ratings": ratings_json(row),
            "statistics": statistics_json(row),
            "devices": row.tokens.count(),
        }

    def name(self, player: Player) -> str:
        return format_html('<bdi class="bl-link">{}</bdi>', player)

    @admin.display(description="Username")
    def account(self, player: Player) -> str:
        return player.username or "(guest)"

    def standing(self, player: Player) -> str:
        return show.standing(player)

    def joined(self, player: Player) -> str:
        return show.when(player.created_at)
