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
from bots.online.playing import Session

_TERMS = ("presets", "min_turn_seconds", "max_turn_seconds")


class Command(BaseCommand):
    help = (
        "Take an arena program online: it accepts invitations and plays them all. "
        "It plays as BLACKLADY_TOKEN, or else from an account that is made for it."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("program", help='such as "cmd:python bot.py"')
        add("--url", required=True, help="the server")
        add("--username", help="of the account that is made for it; default: a random one")
        add("--bio", help="what the directory says about it")
        add("--preset", action="append", dest="presets", help="one that it plays; default: all")
        add("--min-turn-seconds", type=int, help="the quickest clock that it accepts")
        add("--max-turn-seconds", type=int, help="the slowest; default: any, and none")
        add("--max-matches", type=int, default=50, help="in play at once; default: 50")
        add("--move-seconds", type=float, default=30, help="the wait for a move; default: 30")

    def handle(self, *args: Any, **options: Any) -> None:
        program = options["program"].strip()
        if not program.lower().startswith(PREFIX):
            raise CommandError(f'Name a program, such as "{PREFIX}python bot.py".')
        try:
            with interruptible():
                command_line(program)
                client = self._sign_in(program, options)
                client.patience = math.inf  # Once signed in, it waits for a server that is down.
                limits = options["move_seconds"], options["max_matches"]
                Session(client, program, *limits, say=self._say).run()
        except KeyboardInterrupt:
            self._say("Stopped. Its matches wait for it, as long as their clocks allow.")
        except (ArenaError, OSError, Refused, Unreachable) as error:
            raise CommandError(error) from None

    def _sign_in(self, program: str, options: dict[str, Any]) -> Client:
        url = options["url"].strip()
        client = Client(url if "://" in url else f"http://{url}", patience=5)
        client.on_retry = lambda error: self._say(f"{error} Trying again.")
        client.token = os.environ.get("BLACKLADY_TOKEN")
        if not client.token:
            folder = settings.DATA_DIR / "programs"
            account = SavedAccount(folder, client.url, program, options["username"])
            client.token, client.renew_token = account.token(), account.sign_in
            self._say(f"Its username and password are in {account.file}")
        if options["bio"] is not None:
            client.patch("/me", {"bio": options["bio"]})
        player = client.get("/me/summary")["player"]
        terms = {name: options[name] for name in _TERMS if options[name] is not None}
        if terms or player["automated"]:
            client.put("/me/program", terms)
        self._say(f"Connected as {player['display_name']} ({player['id']}). Ctrl-C stops it.")
        return client

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()
