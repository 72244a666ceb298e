from argparse import ArgumentTypeError
from datetime import timedelta
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from config.database.checkpoints import checkpoint_if_due
from games.matches.log.packing import pack_all
from games.matches.models import PACKED_WHEN_IDLE_FOR

MOST_DAYS = 36_500


def days(text: str) -> int:
    if not (text.isdecimal() and int(text) <= MOST_DAYS):
        raise ArgumentTypeError(f"{text!r} is not a whole number from 0 to {MOST_DAYS}")
    return int(text)


class Command(BaseCommand):
    help = "Pack the log of every match that has ended or is idle. It is safe while people play."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--idle-days",
            type=days,
            default=PACKED_WHEN_IDLE_FOR.days,
            metavar="N",
            help="pack a match that has not ended after N days with no move (default: %(default)s)",
        )

    def handle(self, *args: Any, idle_days: int, **options: Any) -> None:
        matches = moves = size = busy = damaged = 0
        for done in pack_all(timedelta(days=idle_days)):
            matches, moves, size = matches + done.is_finished, moves + done.moves, size + done.size
            if done.is_damaged:
                damaged += 1
                self.stdout.write(f"Match {done.match_id} is damaged, and was not packed.")
            elif not done.is_finished:
                busy += 1
            checkpoint_if_due()  # There may be no server to do it.
        self.stdout.write(f"Matches packed: {matches}, with {moves:,} moves in {size:,} bytes.")
        if busy:
            self.stdout.write(f"Matches skipped, as they were in use: {busy}.")
        if damaged:
            raise CommandError(f"Damaged matches: {damaged}. `blacklady check_log` says why.")
