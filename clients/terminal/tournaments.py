"""Tournaments in words: a Swiss table's places, the standing, and what has happened lately."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from blacklady_client import Client, Json

from clients.terminal.screen import Screen, name, plain

_NEWS_WITHIN = timedelta(days=14)
_WITHDRAWN_FOR = {
    "absence": "after two absences in a row",
    "suspension": "while your account was suspended",
}
_SENTENCES = {
    "tournament_entered": "You are entered in the next season of {}. You can leave it on the site.",
    "tournament_started": "{} has started.",
    "rounds_moved": "The rounds of {} have new dates, which are on the site.",
    "tournament_cancelled": "{} has been cancelled.",
    "tournament_removed": "Your entry in {} has been removed.",
}
_VOIDED_BY = {
    "moderator": "a moderator set it aside",
    "damage": "the server could not read it",
    "absence": "a bot played too much of it for you",
}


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


def show_news(client: Client, screen: Screen) -> None:
    """The latest unread word from each tournament.

    It marks nothing as read, since the marker would also pass items that are not shown here.
    """
    since = client.clock.now() - _NEWS_WITHIN
    latest = {
        item["tournament"]: line
        for item in _unread(client)
        if datetime.fromisoformat(item["at"]) >= since and (line := _in_words(item))
    }
    for line in latest.values():
        screen.say(line, style="bold")


def _unread(client: Client) -> Iterator[Json]:
    page = {"cursor": client.get("/me/notifications/read")["seq"], "has_more": True}
    while page["has_more"]:
        page = client.get("/me/notifications", after=page["cursor"])
        yield from page["notifications"]


def _in_words(item: Json) -> str | None:
    called = plain(item.get("tournament_name") or "a tournament")
    place = f"{item['rank']} of {item['out_of']}" if "rank" in item else None
    match item["type"]:
        case kind if kind in _SENTENCES:
            return _SENTENCES[kind].format(called)
        case "round_started":
            return f"{called}: round {item['round']} has started."
        case "tournament_finished" if place:
            return f"{called} has finished. You are in place {place}."
        case "tournament_finished":
            return f"{called} has finished."
        case "tournament_withdrawn":
            why = _WITHDRAWN_FOR[item["cause"]]
            return f"You were withdrawn from {called} {why}. Its page says if you can come back."
        case "place_changed" if place:
            return f"Your place in {called} is now {place}."
        case "place_changed":
            return f"You no longer have a place in {called}."
        case "result_voided":
            which = f"match in round {item['round']} of" if "round" in item else "attempt in"
            return f"Your {which} {called} counts for nothing, because {_VOIDED_BY[item['cause']]}."
    return None
