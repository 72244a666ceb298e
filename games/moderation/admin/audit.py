import re

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import format_html

from games.moderation import audit
from games.moderation.admin.base import ReadOnlyAdmin, moderator_of
from games.moderation.admin.filters import ChoiceFilter, one_for_each
from games.moderation.admin.search import Search
from games.moderation.models import Action, AuditEntry
from games.moderation.templatetags import moderation as show


class ActionFilter(ChoiceFilter):
    title, parameter_name = "action", "did"
    conditions = {
        "despite_conflict": (
            "Anything, despite a conflict",
            lambda: Q(details__despite_conflict=True),
        ),
        **one_for_each("action", Action),
    }


class AuditAdmin(ReadOnlyAdmin[AuditEntry]):
    hides_own_case = True
    list_display = ("time", "by", "what", "to", "in_match")
    list_filter = (ActionFilter,)
    search_help_text = "Moderator, player, match or tournament"

    def find(self, request: HttpRequest, key: str) -> AuditEntry:
        if not re.fullmatch("[0-9]{1,18}", key):
            raise self.missing()
        return super().find(request, key)

    def get_queryset(self, request: HttpRequest) -> QuerySet[AuditEntry]:
        return audit.entries_for(moderator_of(request))

    def search_condition(self, search: Search) -> Q:
        return search.entries()

    @admin.display(description="Time (UTC)")
    def time(self, entry: AuditEntry) -> str:
        return format_html('<span class="bl-link">{}</span>', f"{entry.at:%Y-%m-%d\u00a0%H:%M}")

    @admin.display(description="Moderator")
    def by(self, entry: AuditEntry) -> str:
        return show.player_link(entry.moderator)

    @admin.display(description="Action and reason")
    def what(self, entry: AuditEntry) -> str:
        return render_to_string("moderation/parts/entry.html", {"entry": entry})

    @admin.display(description="Player")
    def to(self, entry: AuditEntry) -> str:
        return show.player_link(entry.player)

    @admin.display(description="Match")
    def in_match(self, entry: AuditEntry) -> str:
        return show.match_link(entry.match_id)
