import re
from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.urls import URLPattern
from django.utils.html import format_html, format_html_join

from config.core.problems import Problem
from games.matches.models import LIVE_STATUSES, Match, SeatKind, Status
from games.matches.selectors import listed_table, with_seats
from games.moderation import activity, audit, conflicts, match_actions
from games.moderation.admin import selectors
from games.moderation.admin.acting import ActingAdmin
from games.moderation.admin.base import moderator_of
from games.moderation.admin.buttons import MATCH_BUTTONS
from games.moderation.admin.filters import ChoiceFilter, one_for_each
from games.moderation.admin.replay import replay
from games.moderation.admin.search import Search
from games.moderation.admin.timeline import timeline
from games.moderation.conflicts import Case
from games.moderation.models import Action
from games.moderation.templatetags import moderation as show
from players.models import Player

_LATEST_MESSAGES = 500


class StatusFilter(ChoiceFilter):
    title, parameter_name = "status", "state"
    conditions = {
        "live": ("Live", lambda: Q(status__in=LIVE_STATUSES)),
        "stalled": ("Stalled", activity.stalled),
        "damaged": ("Damaged", lambda: Q(damage__isnull=False)),
        "held": ("Paused by a moderator", match_actions.paused_by_moderator),
        **one_for_each("status", Status),
    }


class KindFilter(ChoiceFilter):
    title, parameter_name = "kind", "kind"
    conditions = {
        "rated": ("Rated", lambda: Q(rated=True)),
        "public": ("Public", lambda: Q(visibility="public")),
        "private": ("Private", lambda: Q(visibility="private")),
    }


class PairFilter(admin.SimpleListFilter):
    """Exactly the matches that a sign counts. It shows only once a sign's link has chosen it."""

    title, parameter_name = "sign", "pair"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        pair = self.value() or ""
        return [(pair, "Counted for this pair")] if re.fullmatch("[0-9]{1,18}", pair) else []

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.filter(encounters__pair=self.value())


class MatchAdmin(ActingAdmin[Match]):
    buttons = MATCH_BUTTONS
    list_display = ("short_id", "state", "game", "players", "created", "last_change")
    list_filter = (StatusFilter, KindFilter, PairFilter)
    ordering = ("-created_at",)
    search_help_text = "Match id, name, invite code or player"

    def get_urls(self) -> list[URLPattern]:
        hand = self.route("<key:key>/hands/<number:number>/", self.hand_view, "hand")
        return [*super().get_urls(), hand]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return with_seats(Match.objects.all())

    def search_condition(self, search: Search) -> Q:
        return search.matches()

    def require_possible(self, moderator: Player, row: Match, action: Action) -> None:
        match_actions.require_possible(moderator, listed_table(row), action)

    def case(self, row: Match, action: Action) -> Case:
        return audit.case_of(action, match=row)

    def details(self, request: HttpRequest, row: Match) -> dict[str, Any]:
        table, moderator = listed_table(row), moderator_of(request)
        every_move = "moves" in request.GET
        is_own = conflicts.is_own_match(moderator, row)
        reports = conflicts.readable_reports(moderator).filter(match=row)
        return {
            "match": row,
            "table": selectors.table_summary(table),
            **self.offers(request, row),
            "former_names": row.former_names.select_related("author").order_by("-pk"),
            "is_own": is_own,
            "chat": [] if is_own else selectors.latest_chat(row, _LATEST_MESSAGES),
            "timeline": timeline(table, every_move=every_move),
            "every_move": every_move,
            "reports": reports.order_by("-created_at"),
            "entries": audit.entries_for(moderator).filter(match=row),
        }

    def hand_view(self, request: HttpRequest, key: str, number: int) -> HttpResponse:
        match = self.find(request, key)
        table = listed_table(match)
        try:
            shown = replay(table, number)
        except Problem as problem:
            messages.error(request, problem.detail)
            return redirect(show.admin_url(match))
        hands = range(1, len(table.view(None).scores) + 1)
        return self.page(request, "replay", match, match=match, replay=shown, hands=hands)

    @admin.display(description="Match")
    def short_id(self, match: Match) -> str:
        short_id = format_html('<span class="bl-link bl-id">{}</span>', match.pk[:8])
        return format_html("{} <bdi>{}</bdi>", short_id, match.name) if match.name else short_id

    @admin.display(description="Status")
    def state(self, match: Match) -> str:
        return show.status_badge(match)

    def game(self, match: Match) -> str:
        return show.game(match)

    def players(self, match: Match) -> str:
        seats = match.seats.all()
        names = [show.player_link(seat.player) for seat in seats if seat.player]
        for kind, noun in ((SeatKind.BOT, "bot"), (SeatKind.OPEN, "open seat")):
            if count := sum(seat.kind == kind for seat in seats):
                names.append(f"{count} {noun}{pluralize(count)}")
        listed = format_html_join(", ", "{}", ((name,) for name in names))
        return format_html("<span>{}</span>", listed)

    def created(self, match: Match) -> str:
        return show.when(match.created_at)

    def last_change(self, match: Match) -> str:
        return show.when(match.moved_at)
