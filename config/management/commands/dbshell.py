from typing import Any

from django.conf import settings
from django.core.management.commands import dbshell

from config.database.checkpoints import NO_AUTOMATIC_CHECKPOINTS


class Command(dbshell.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        if settings.EMBEDDED:
            options["parameters"] = ["-cmd", NO_AUTOMATIC_CHECKPOINTS, *options["parameters"]]
        super().handle(*args, **options)
