"""Tournaments, with their standings and matches. These pages show no card and no invite code."""

from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from games.moderation import audit, conflicts, tournament_actions
from games.moderation.admin.acting import ActingAdmin
from games.moderation.admin.base import moderator_of
from games.moderation.admin.buttons import TOURNAMENT_BUTTONS
from games.moderation.admin.filters import ChoiceFilter, one_for_each
from games.moderation.admin.rounds import round_summary
from games.moderation.admin.search import Search
from games.moderation.conflicts import Case
from games.moderation.models import Action
from games.moderation.templatetags import moderation as show
from games.tournaments.models import Entrant, Format, Pairing, Tournament, TournamentStatus
from games.tournaments.seasons import every_season
from games.tournaments.standings import Line, Standings, standings_of
from players.models import Player

_ENTRANTS_A_PAGE = 100
_SEASONS_EACH_WAY = 5


class StatusFilter(ChoiceFilter):
    title, parameter_name = "status", "state"
    conditions = one_for_each("status", TournamentStatus)


class KindFilter(ChoiceFilter):
    title, parameter_name = "kind", "kind"
    conditions = {
        "daily": ("Daily deal", lambda: Q(day__isnull=False)),
        "duplicate": ("Other duplicate", lambda: Q(format=Format.DUPLICATE, day=None)),
        "swiss": ("Swiss", lambda: Q(format=Format.SWISS)),
    }


class TournamentAdmin(ActingAdmin[Tournament]):
    buttons = TOURNAMENT_BUTTONS
    list_display = ("title", "state", "kind", "organised_by", "entrant_count", "created")
    list_filter = (StatusFilter, KindFilter)
    ordering = ("-created_at",)
    search_help_text = "Name, id, link or organiser"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return Tournament.objects.select_related("organiser")

    def search_condition(self, search: Search) -> Q:
        return search.tournaments()

    def require_possible(self, moderator: Player, row: Tournament, action: Action) -> None:
        tournament_actions.require_possible(moderator, row, action)

    def case(self, row: Tournament, action: Action) -> Case:
        return audit.case_of(action, tournament=row)

    def details(self, request: HttpRequest, row: Tournament) -> dict[str, Any]:
        moderator = moderator_of(request)
        is_sealed = row.is_duplicate and row.is_live
        standings = Standings([]) if is_sealed else standings_of(row)
        shown = [] if standings.is_unplayed else standings.lines
        lines = {line.entrant: line for line in shown}
        # The ranked come first, and then those who have yet to play, or have been struck out.
        everyone = lines | dict.fromkeys(row.entrants.order_by("pk").values_list("pk", flat=True))
        page = Paginator(list(everyone), _ENTRANTS_A_PAGE).get_page(request.GET.get("page"))
        reports = conflicts.readable_reports(moderator).filter(tournament=row)
        seasons = every_season(row)
        nearby = row.season - _SEASONS_EACH_WAY, row.season + _SEASONS_EACH_WAY
        # Renaming another season may have renamed this one.
        renamings = Q(action=Action.RENAME_TOURNAMENT, tournament__in=seasons)
        return {
            "tournament": row,
            **self.offers(request, row),
            "is_sealed": is_sealed,
            "page": page,
            "entrants": _rows(list(page), lines),
            "round": round_summary(row, request.GET.get("round")),
            "seasons": seasons.filter(season__range=nearby).order_by("season"),
            "reports": reports.order_by("-created_at"),
            "entries": audit.entries_for(moderator).filter(Q(tournament=row) | renamings),
        }

    @admin.display(description="Tournament")
    def title(self, tournament: Tournament) -> str:
        season = f" (season {tournament.season})" if tournament.season > 1 else ""
        return format_html('<span><bdi class="bl-link">{}</bdi>{}</span>', tournament.name, season)

    @admin.display(description="Status")
    def state(self, tournament: Tournament) -> str:
        return show.badge(
            tournament.get_status_display(), "good" if tournament.is_live else "plain"
        )

    def kind(self, tournament: Tournament) -> str:
        return f"{tournament.get_format_display()}, {tournament.visibility}"

    def organised_by(self, tournament: Tournament) -> str:
        return show.player_link(tournament.organiser)

    def created(self, tournament: Tournament) -> str:
        return show.when(tournament.created_at)


def _rows(ids: list[int], lines: dict[int, Line]) -> list[tuple[Entrant, Line | None, list[str]]]:
    """Each entrant with their standing and their matches."""
    entrants = Entrant.objects.select_related("player").in_bulk(ids)
    matches = {pk: [each.match_id] if each.match_id else [] for pk, each in entrants.items()}
    tables = Pairing.objects.filter(placings__entrant__in=ids, match__isnull=False)
    for entrant, match_id in tables.order_by("round").values_list("placings__entrant", "match"):
        matches[entrant].append(match_id)
    return [(entrants[pk], lines.get(pk), matches[pk]) for pk in ids if pk in entrants]
