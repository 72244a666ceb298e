from typing import Any

from django.core.management import BaseCommand, CommandParser

from config.database.restoring import end_sign_ins


class Command(BaseCommand):
    help = "Revoke the tokens of accounts and apps, and end admin sessions and mailed links."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--guests-too",
            action="store_true",
            help="a guest has no other way in, and so loses their matches for good",
        )

    def handle(self, *args: Any, guests_too: bool, **options: Any) -> None:
        self.stdout.write(f"Tokens revoked: {end_sign_ins(guests_too=guests_too)}.")
        if not guests_too:
            self.stdout.write("Guests keep theirs, having no other way in. See --guests-too.")
