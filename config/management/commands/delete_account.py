from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import transaction

from players.availability.locks import lock_player
from players.profile.deletion import erase_player
from players.public.selectors import find_player


class Command(BaseCommand):
    help = "Delete the account of a player who asks for that and cannot sign in."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("player", help="a username or an id")

    @transaction.atomic
    def handle(self, *args: Any, player: str, **options: Any) -> None:
        found = find_player(player)
        locked = lock_player(found.pk) if found else None
        if locked is None:
            raise CommandError(f"No player has the id or username {player!r}.")
        erase_player(locked)
        self.stdout.write(f"Deleted {player}.")
