"""A complete client: `python examples/play.py [URL]` plays a match against three bots.

It needs only Python and the library beside it, which outlasts a server's restart.
"""

import sys

from blacklady_client import Client, Json, Refused, Unreachable


def choose(match: Json) -> Json:
    """Pass high and play low. Put your own ideas here."""
    prompt = match["you"]["prompt"]
    cards = sorted(prompt["legal"], key=lambda card: "23456789TJQKA".index(card[0]))
    return {"cards": cards[-prompt["count"] :]} if prompt["type"] == "pass" else {"card": cards[0]}


def show(event: Json) -> None:
    if event["type"] == "hand_scored":
        print(f"Hand {event['hand']}: {event['scores']}, totals {event['totals']}", flush=True)


try:
    client = Client(sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000")
    client.sign_in_as_guest()
    match = client.play(client.post("/matches"), choose, show)
except (Refused, Unreachable, ValueError) as error:
    sys.exit(str(error))
print("The match is", match["status"], match["result"])
