"""Apps and grants in an account's export and deletion."""

from typing import TypedDict

from players.models import Player
from players.oauth.answers import AppJson, GrantJson, app_json, grant_json
from players.oauth.grants import grants_of
from players.oauth.registration import end_grants


class AppsExport(TypedDict):
    apps: list[AppJson]
    grants: list[GrantJson]


def export_apps(player: Player) -> AppsExport:
    return {
        "apps": [app_json(app) for app in player.apps.order_by("created_at")],
        "grants": [grant_json(grant) for grant in grants_of(player).order_by("created_at")],
    }


def erase_apps(player: Player) -> None:
    """The player's own grants go with their tokens."""
    for app in player.apps.select_for_update().order_by("pk"):
        end_grants(app)
        app.delete()
