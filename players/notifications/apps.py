from django.apps import AppConfig
from django.core.checks import register

from players.notifications.checks import check_channels


class NotificationsConfig(AppConfig):
    name = "players.notifications"

    def ready(self) -> None:
        register(check_channels, "notifications")
