"""Tournaments in words: a Swiss table's places, the standing, and what follows."""

from datetime import datetime

from blacklady_client import Client, Json

from clients.terminal.screen import Screen, name, plain


def show_places(screen: Screen, match: Json) -> None:
    """Those that the tournament gave, which leave out whoever was absent or was put out."""
    places: list[int | None] = match["tournament_places"]
    placed = sorted((place, seat) for seat, place in enumerate(places) if place)
    winners = " and ".join(name(match, seat) for place, seat in placed if place == 1)
    outcome = f"{winners} won." if winners else "The table has no winner."
    if match["status"] == "finished":
        screen.say(f"The match is over. {outcome}", style="bold")
    if not placed:
        screen.say("The tournament gives no places here.")
        return
    screen.say("Places: ", ", ".join(f"{place}. {name(match, seat)}" for place, seat in placed))
    if unplaced := [name(match, seat) for seat, place in enumerate(places) if not place]:
        screen.say(f"No place, as absent or put out: {', '.join(unplaced)}")


def show_standing(client: Client, screen: Screen, tournament_id: str) -> None:
    if you := client.get(f"/tournaments/{tournament_id}/standings", limit=1)["you"]:
        screen.say(you["share"])
        if not you["ranked"]:
            would_stand = "That is where you would stand: a guest is not ranked."
            is_compared = you.get("compared", True)
            screen.say(would_stand if is_compared else "A guest is not ranked.", style="dim")


def show_what_follows(screen: Screen, tournament: Json) -> None:
    called = plain(tournament["name"])
    if tournament["status"] == "cancelled":
        screen.say(f"{called} was cancelled, so nobody has a place.")
    elif start := tournament.get("next_round_at"):
        number = (tournament["round"] or 0) + 1
        when = f"{datetime.fromisoformat(start).astimezone():%a %d %b, %H:%M %Z}"
        screen.say(f"Round {number} of {called} starts no sooner than {when}.")
        if tournament["you"] and number in tournament["you"]["sits_out"]:
            screen.say("You sit that round out.")
