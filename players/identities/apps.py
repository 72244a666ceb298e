from django.apps import AppConfig
from django.core.checks import register

from players.identities.checks import check_providers


class IdentitiesConfig(AppConfig):
    name = "players.identities"

    def ready(self) -> None:
        register(check_providers, "blacklady")
