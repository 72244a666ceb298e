"""What the player's notifications say has happened lately."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from blacklady_client import Client, Json

from clients.terminal.screen import Screen, plain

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
_OF_A_SEAT = {
    "declined": "{who} declined your invitation to {table}.",
    "left": "{who} left {table} before it started.",
    "seat_filled": "{who} did not wait for you at {table}.",
    "seat_freed": "You no longer have a seat at {table}, whose host is {who}.",
}
_OF_A_FRIEND = {
    "friend_request": "{who} asked to be your friend. You can answer on the site.",
    "friend_accepted": "{who} accepted your friend request.",
}
_VOIDED_BY = {
    "moderator": "a moderator set it aside",
    "damage": "the server could not read it",
    "absence": "a bot played too much of it for you",
}


def show_news(client: Client, screen: Screen) -> None:
    """The latest unread word of each tournament, table and friend. Any later word replaces it.

    It marks nothing as read, since the marker would also pass items that are not shown here.
    """
    since = client.clock.now() - _NEWS_WITHIN
    latest: dict[str | int, str | None] = {}
    for item in _unread(client):
        if datetime.fromisoformat(item["at"]) < since or item["type"] in ("message", "moderation"):
            continue
        if "tournament" in item:
            latest[item["tournament"]] = _of_a_tournament(item)
        else:
            other = item.get("other_player")
            latest[item["match"] or (other["id"] if other else item["seq"])] = _of_a_person(item)
    for line in filter(None, latest.values()):
        screen.say(line, style="bold")


def _unread(client: Client) -> Iterator[Json]:
    page = {"cursor": client.get("/me/notifications/read")["seq"], "has_more": True}
    while page["has_more"]:
        page = client.get("/me/notifications", after=page["cursor"])
        yield from page["notifications"]


def _of_a_person(item: Json) -> str | None:
    other, table = item.get("other_player"), item.get("table")
    called = item.get("match_name") or (f"a table of {table['preset']}" if table else "a table")
    sentence = _OF_A_FRIEND.get(item["type"])
    if item["type"] == "match_stopped":
        sentence = _OF_A_SEAT.get(item.get("reason", ""))
        if not other and item.get("reason") == "seat_freed":
            sentence = "You no longer have a seat at {table}."
    who = plain(other["display_name"]) if other else "A player"
    return sentence and sentence.format(who=who, table=plain(called))


def _of_a_tournament(item: Json) -> str | None:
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
