"""A player that never polls: it sleeps until a webhook says that it is its turn.

    BLACKLADY_WEBHOOK_ALLOW_HOSTS=127.0.0.1 blacklady serve
    python examples/webhook_player.py --server http://127.0.0.1:8000

It needs `pip install standardwebhooks`, and bot.py and the library beside it. For a server
elsewhere, put an HTTPS proxy in front of --port, and give its address as --url.
"""

import argparse
import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from queue import SimpleQueue

sys.path.append(str(Path(__file__).resolve().parents[1] / "clients/python"))  # If not installed.

from blacklady_client import LIVE_STATUSES, Client, Json, Refused, Unreachable
from bot import choose, connect, report, sit_down
from standardwebhooks import Webhook, WebhookVerificationError

WANTED = ["your_turn", "reminder", "match_finished", "match_stopped"]
MAX_BODY_BYTES = 65_536


class Receiver(ThreadingHTTPServer):
    verifier: Webhook
    notifications: SimpleQueue[Json]


class Handler(BaseHTTPRequestHandler):
    server: Receiver

    def do_POST(self) -> None:
        """Check the signature and answer at once. The playing is done elsewhere."""
        try:
            length = int(self.headers.get("Content-Length", 0))
            body = self.rfile.read(max(0, min(length, MAX_BODY_BYTES)))
            self.server.notifications.put(self.server.verifier.verify(body, dict(self.headers)))
            self.send_response(204)
        except (ValueError, WebhookVerificationError):
            self.send_response(401)
        self.end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """Stay quiet."""


def listen(client: Client, port: int, url: str | None) -> SimpleQueue[Json]:
    receiver = Receiver(("127.0.0.1", port), Handler)
    url = url or f"http://127.0.0.1:{receiver.server_port}/"
    receiver.verifier = Webhook(
        client.post("/me/webhooks", {"url": url, "types": WANTED})["secret"]
    )
    receiver.notifications = SimpleQueue()
    threading.Thread(target=receiver.serve_forever, daemon=True).start()
    return receiver.notifications


def play(client: Client, match: Json, notifications: SimpleQueue[Json]) -> Json:
    path = f"/matches/{match['id']}"
    while match["status"] in LIVE_STATUSES:
        if notifications.get()["match"] != match["id"]:
            continue
        # A notification can come twice, or late, so it is the match that says what to do.
        match = client.get(path)
        if prompt := match["you"]["prompt"]:
            try:
                client.post(f"{path}/moves", choose(match) | {"turn": prompt["turn"]})
            except Refused as refusal:
                if refusal.problem["status"] != 409:  # 409 means that the turn is over.
                    raise
    return match


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays one match, driven by webhooks.")
    parser.add_argument("--server", required=True, help="play as BLACKLADY_TOKEN, or as a guest")
    parser.add_argument("--port", type=int, default=8100, help="listen here, on loopback")
    parser.add_argument("--url", help="the address at which the server reaches that port")
    parser.add_argument("--invite", help="join the table with this code instead of opening one")
    parser.add_argument("--table", type=json.loads, default={}, help="JSON for POST /matches")
    options = parser.parse_args()

    try:
        client = connect(options.server)
        notifications = listen(client, options.port, options.url)
        match = sit_down(client, options.invite, options.table)
        if match["invite_code"]:
            print(f"Waiting for players. The invite code is {match['invite_code']}.", flush=True)
        report(play(client, match, notifications))
    except (Refused, Unreachable, ValueError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
