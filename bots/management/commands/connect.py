import math
import os
from argparse import ArgumentParser
from typing import Any

from blacklady_client import Client, Refused, Unreachable
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from bots.arena.contest import ArenaError
from bots.arena.program import PREFIX, command_line
from bots.arena.signals import interruptible
from bots.online.account import SavedAccount
from bots.online.arguments import add_arguments, read_errand, read_terms
from bots.online.playing import Session


class Command(BaseCommand):
    help = (
        "Take an arena program online: it accepts invitations and plays them all, or plays quick "
        "matches or a tournament. It plays as BLACKLADY_TOKEN, or else from an account that is "
        "made for it."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        program = options["program"].strip()
        if not program.lower().startswith(PREFIX):
            raise CommandError(f'Name a program, such as "{PREFIX}python bot.py".')
        try:
            with interruptible():
                self._play(program, options)
        except KeyboardInterrupt:
            self._say("Stopped. Its matches wait for it, as long as their clocks allow.")
        except (ArenaError, OSError, Refused, Unreachable) as error:
            raise CommandError(error) from None

    def _play(self, program: str, options: dict[str, Any]) -> None:
        command_line(program)
        url = options["url"].strip()
        client = Client(url if "://" in url else f"http://{url}", patience=5)
        client.on_retry = lambda error: self._say(f"{error} Trying again.")
        errand = read_errand(options, client, self._say)
        self._sign_in(client, program, options["username"])
        player = client.get("/me/summary")["player"]
        if errand and not player["automated"]:
            raise ArenaError(
                "BLACKLADY_TOKEN is a person's. Ratings, quick matches and tournaments tell "
                "programs from people, so unset it, and an account is made for the program."
            )
        if options["bio"] is not None:
            client.patch("/me", {"bio": options["bio"]})
        if not errand and (read_terms(options) or player["automated"]):
            client.put("/me/program", read_terms(options))
        self._say(f"Connected as {player['display_name']} ({player['id']}). Ctrl-C stops it.")
        client.patience = math.inf  # Once signed in, it waits for a server that is down.
        limits = options["move_seconds"], options["max_matches"]
        ending = Session(client, program, *limits, say=self._say, errand=errand).run()
        if not ending.played_out:
            raise ArenaError(ending.why)
        self._say(ending.why)

    def _sign_in(self, client: Client, program: str, username: str | None) -> None:
        client.token = os.environ.get("BLACKLADY_TOKEN")
        if not client.token:
            account = SavedAccount(settings.DATA_DIR / "programs", client.url, program, username)
            client.token, client.renew_token = account.token(), account.sign_in
            self._say(f"Its username and password are in {account.file}")

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()
