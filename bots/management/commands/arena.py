from argparse import ArgumentParser
from typing import IO, Any, cast

from django.core.management.base import BaseCommand, CommandError

from bots.arena.arguments import add_arguments, read_contest
from bots.arena.contest import ArenaError
from bots.arena.run import run


class Command(BaseCommand):
    help = "Compare two players on duplicate deals, head to head or against others. No database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.ending = ""
        try:
            run(
                read_contest(options),
                cast(IO[str], self.stdout),
                jobs=options["jobs"],
                seconds=options["seconds"],
                as_json=options["json"],
            )
        except ArenaError as error:
            raise CommandError(error) from None
