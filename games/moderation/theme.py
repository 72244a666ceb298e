"""The admin theme's settings. The project's settings import this, so it imports no model."""

from typing import Any

from django.templatetags.static import static
from django.urls import reverse_lazy


def _page(title: str, icon: str, route: str, permission: str) -> dict[str, Any]:
    return {
        "title": title,
        "icon": icon,
        "link": reverse_lazy(f"admin:{route}"),
        "permission": lambda request: request.user.has_perm(permission),
    }


_PAGES = [
    {"title": "Dashboard", "icon": "dashboard", "link": reverse_lazy("admin:index")},
    _page("Reports", "flag", "reports_report_changelist", "reports.view_report"),
    _page("Matches", "playing_cards", "games_match_changelist", "games.view_match"),
    _page(
        "Tournaments", "trophy", "tournaments_tournament_changelist", "tournaments.view_tournament"
    ),
    _page("Players", "group", "players_player_changelist", "players.view_player"),
    _page("Apps", "apps", "players_app_changelist", "players.view_app"),
    _page("Signs", "visibility", "signs", "players.view_player"),
    _page("Barred words", "block", "barred_words", "moderation.act_on_players"),
    _page("Audit log", "history", "moderation_auditentry_changelist", "moderation.view_auditentry"),
]

UNFOLD = {
    "SITE_TITLE": "Black Lady",
    "SITE_HEADER": "Black Lady",
    "SITE_SUBHEADER": "Moderation",
    "SITE_SYMBOL": "playing_cards",
    "SITE_FAVICONS": [{"rel": "icon", "href": lambda request: static("browser/icons/icon.svg")}],
    "DASHBOARD_CALLBACK": "games.moderation.admin.dashboard.dashboard_context",
    "LOGIN": {"form": "games.moderation.sign_in.SignInForm"},
    "SIDEBAR": {"navigation": [{"items": _PAGES}]},
    "STYLES": [lambda request: static("moderation/admin.css")],
}
