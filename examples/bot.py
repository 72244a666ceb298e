"""A small Hearts bot that plays in the arena and online. It needs only Python and the
library beside it.

    blacklady arena "cmd:python examples/bot.py" easy
    python examples/bot.py --server http://127.0.0.1:8000

Either way it is handed the same JSON, a match as its seat sees it. Make it yours in `choose`.
"""

import argparse
import json
import os
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "clients/python"))  # If not installed.

from blacklady_client import Client, Json, Refused, Unreachable

RANKS = "23456789TJQKA"


def choose(match: Json) -> Json:
    """Pass the worst cards, lead low, duck as high as possible, and discard the worst card."""
    prompt, points = match["you"]["prompt"], match["rules"]["card_points"]
    if prompt["type"] == "moon":
        return {"type": "moon", "subtract": 0, "add": prompt["points"]}

    best_first = sorted(prompt["legal"], key=lambda card: rank(card) + 2 * points.get(card, 0))
    if prompt["type"] == "pass":
        return {"type": "pass", "cards": best_first[-prompt["count"] :]}

    trick = match["hand"]["trick"]["cards"]
    losing = [card for card in best_first if trick and loses(card, trick)]
    return {"type": "play", "card": losing[-1] if losing else best_first[0]}


def rank(card: str) -> int:
    return RANKS.index(card[0])


def loses(card: str, trick: list[str]) -> bool:
    led = trick[0][1]
    return card[1] != led or any(other[1] == led and rank(other) > rank(card) for other in trick)


def play_in_arena() -> None:
    for line in sys.stdin:
        print(json.dumps(choose(json.loads(line))), flush=True)


def connect(server: str) -> Client:
    client = Client(server, os.environ.get("BLACKLADY_TOKEN"))
    if not client.token:
        client.sign_in_as_guest("Example bot")
    return client


def sit_down(client: Client, invite: str | None, table: Json) -> Json:
    return client.post(f"/invites/{invite}/accept") if invite else client.post("/matches", table)


def report(match: Json) -> None:
    totals = [seat["total"] for seat in match["seats"]]
    print(f"Match {match['id']} {match['status']}. Totals {totals}, seat {match['you']['seat']}.")


def main() -> None:
    parser = argparse.ArgumentParser(description="Without --server, plays as a cmd: player.")
    parser.add_argument("--server", help="play one match here, as BLACKLADY_TOKEN or as a guest")
    parser.add_argument("--invite", help="join the table with this code instead of opening one")
    parser.add_argument("--table", type=json.loads, default={}, help="JSON for POST /matches")
    options = parser.parse_args()
    if not options.server:
        play_in_arena()
        return
    try:
        client = connect(options.server)
        report(client.play(sit_down(client, options.invite, options.table), choose))
    except (Refused, Unreachable, ValueError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
