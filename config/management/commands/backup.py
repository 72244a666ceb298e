from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from config.database.copies import back_up


class Command(BaseCommand):
    help = "Embedded, copy the data folder to a new one, safely while the server runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, help="it must not exist yet")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        back_up(folder)
        self.stdout.write(f"Backed up to {folder}, which can be used as BLACKLADY_DATA_DIR.")
