from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from config.database.restoring import delete_again, deletions_in
from config.environment import DELETIONS_FILE


class Command(BaseCommand):
    help = "After a restore, delete the players who were deleted since the backup."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "files",
            nargs="+",
            type=Path,
            metavar="FILE",
            help=f"a data folder's {DELETIONS_FILE}, or the server's saved output",
        )

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        deletions = deletions_in(files)
        self.stdout.write(f"Listed: {len(deletions)}. Deleted again: {delete_again(deletions)}.")
