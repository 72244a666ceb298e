"""The daily deal: after each hand, how the field did, and at the end a result to share."""

from blacklady_client import Client, Json, Refused

from clients.terminal.screen import Screen


def daily_match(client: Client, screen: Screen) -> Json | None:
    """Today's attempt. If it is over, its result is shown instead."""
    daily = client.get("/tournaments/daily")
    try:
        return client.post(f"/tournaments/{daily['id']}/play")
    except Refused as refusal:
        if refusal.code != "nothing_to_play":
            raise
    screen.say("You have played today's deal. There is a new one at midnight UTC.")
    show_standing(client, screen, daily["id"])
    return None


def show_hand(client: Client, screen: Screen, tournament_id: str, number: int) -> None:
    try:
        hand = client.get(f"/tournaments/{tournament_id}/hands/{number}", limit=1)
    except Refused as refusal:
        # A hand that ends after the close does not count, so it has no comparison.
        if refusal.code not in ("not_found", "hand_in_play"):
            raise
        return
    field = sum(each["count"] for each in hand["field"])
    screen.say(f"Hand {number}, against a field of {field}:", style="bold")
    for label, key in (("You", "you"), ("Expert", "par"), ("The best", "best")):
        if line := hand[key]:
            points = line["hand"]["scores"][hand["seat"]]
            screen.say(
                f"  {label}: scored {points}, result {line['result']:+g}, {line['percentage']:.0f}%"
            )


def show_standing(client: Client, screen: Screen, tournament_id: str) -> None:
    if you := client.get(f"/tournaments/{tournament_id}/standings", limit=1)["you"]:
        screen.say(you["share"])
        if not you["ranked"]:
            screen.say("That is where you would stand: a guest is not ranked.", style="dim")
