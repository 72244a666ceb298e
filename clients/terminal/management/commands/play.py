import signal
from contextlib import nullcontext
from typing import Any

from blacklady_client import Client, Refused, Unreachable
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from clients.terminal.account import Account, SignInEnded
from clients.terminal.daily import daily_match
from clients.terminal.game import Game, Quit, find_match, sign_in
from clients.terminal.local_service import local_service
from clients.terminal.saved import SavedToken
from clients.terminal.screen import Screen
from games.engine.presets import InvalidRules, preset_name

_PATIENCE_SECONDS = 60


class Command(BaseCommand):
    help = "Play Hearts in the terminal. An unfinished match is resumed."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--url", help="a server; by default one is started on this machine")
        parser.add_argument("--preset", help="the rules, such as omnibus; default: black_lady")
        parser.add_argument("--join", metavar="CODE", help="an invite code, or a whole invite link")
        parser.add_argument("--new", action="store_true", help="do not resume a match")
        parser.add_argument("--daily", action="store_true", help="play today's daily deal")
        account = parser.add_mutually_exclusive_group()
        account.add_argument(
            "--sign-in", action="store_true", help="play as your account, approved in a browser"
        )
        account.add_argument("--sign-out", action="store_true", help="go back to being a guest")

    def handle(self, *args: Any, **options: Any) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # Stop our server on SIGTERM.
        screen = Screen()
        try:
            self._play(screen, options)
        except (EOFError, KeyboardInterrupt, Quit) as stop:
            screen.say(f"\n{stop if isinstance(stop, Quit) and stop.args else _saved(options)}")
        except (InvalidRules, OSError, Refused, SignInEnded, Unreachable, ValueError) as error:
            raise CommandError(error) from None

    def _play(self, screen: Screen, options: dict[str, Any]) -> None:
        url, code = _where(options["url"], options["join"])
        if not url and (options["sign_in"] or options["sign_out"]):
            raise CommandError("An account is on a server: add --url.")
        if options["daily"] and (code or options["preset"] or options["new"]):
            raise CommandError("There is one daily deal, so it takes no --join, --preset or --new.")
        preset = preset_name(options["preset"]) if options["preset"] else None
        folder = settings.DATA_DIR / "terminal"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with nullcontext(url) if url else local_service(folder) as server:
            # A server that has never answered is more likely mistyped than restarting.
            client = Client(server, patience=0)
            account = Account(client, folder)
            if options["sign_out"]:
                account.sign_out()
                raise Quit("You are signed out, and will next play as a guest.")
            if options["sign_in"]:
                account.sign_in(screen)
            if account.resume():
                screen.say(f"Signed in as {client.get('/me/summary')['player']['display_name']}.")
            else:
                sign_in(client, SavedToken(folder, url or "local"))
            client.patience = _PATIENCE_SECONDS
            client.on_retry = lambda _: screen.say("Reconnecting...", style="dim")
            if options["daily"]:
                match = daily_match(client, screen)
            else:
                match = find_match(client, preset, code, new=options["new"])
            if match:
                Game(client, screen, match).play()


def _saved(options: dict[str, Any]) -> str:
    url, _ = _where(options["url"], options["join"])
    flags = (f" --url {url}" if url else "") + (" --daily" if options["daily"] else "")
    return f"Your match is saved. `blacklady play{flags}` goes on with it."


def _where(url: str | None, invitation: str | None) -> tuple[str | None, str | None]:
    """The server and the invite code. A link holds both."""
    linked, _, code = (invitation or "").strip().rstrip("/").rpartition("/join/")
    server = (url or linked).strip().rstrip("/").removesuffix("/api/v1")
    if code and not server:
        raise CommandError("--join needs the table's server: add --url, or give the whole link.")
    return (server if "://" in server else f"http://{server}") if server else None, code or None
