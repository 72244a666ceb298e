from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from config.database.copies import import_embedded


class Command(BaseCommand):
    help = "Copy everything from an embedded data folder into an unused PostgreSQL database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, help="the data folder, or a backup of it")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        self.stdout.write(f"Rows copied: {import_embedded(folder)}.")
