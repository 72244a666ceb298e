"""Finding the match to play, among those that the player has."""

from datetime import timedelta
from urllib.parse import quote

from blacklady_client import LIVE_STATUSES, Client, Json

SLOW_SECONDS = 3600
_ENDED_WITHIN = timedelta(days=14)
_MOST_ENDINGS = 5


def is_slow(match: Json) -> bool:
    """Whether other people may take hours over a move, so that nobody sits and waits for it."""
    people = sum(seat["kind"] != "bot" for seat in match["seats"])
    return people > 1 and (match["turn_seconds"] or SLOW_SECONDS) >= SLOW_SECONDS


def own_seat(match: Json) -> Json | None:
    """The player's seat, unless it is only offered to them or they have lost it for good."""
    seat: Json | None = match["you"] and match["seats"][match["you"]["seat"]]
    return seat if seat and seat["kind"] == "player" and seat["away"] in (None, "timeout") else None


def needs_you(match: Json) -> bool:
    seat = own_seat(match)
    return bool(seat and (match["you"]["prompt"] or seat["away"]))


def load(client: Client, summary: Json) -> Json:
    return client.get(f"/matches/{summary['id']}")


def accept(client: Client, code: str) -> Json:
    return client.post(f"/invites/{quote(code, safe='')}/accept")


def live(client: Client, order: str = "created") -> list[Json]:
    listed = client.get("/matches", status=",".join(LIVE_STATUSES), order=order, limit=100)
    return list(listed["results"])


def unfinished(client: Client, order: str = "created") -> list[Json]:
    return [match for match in live(client, order) if own_seat(match)]


def waiting_for_you(client: Client, besides: Json | None = None) -> list[Json]:
    """The slow matches in which there is something to do, the most urgent first."""
    matches = (each for each in unfinished(client, "deadline") if is_slow(each) and needs_you(each))
    return [match for match in matches if not besides or match["id"] != besides["id"]]


def match_to_resume(client: Client, preset: str | None) -> Json | None:
    """The latest unfinished match that fits. If that is slow, the most urgent slow one."""
    fitting = [match for match in unfinished(client) if preset in (None, match["preset"])]
    if fitting and is_slow(fitting[0]):
        fitting[:0] = (each for each in waiting_for_you(client) if preset in (None, each["preset"]))
    return load(client, fitting[0]) if fitting else None


def ended_unseen(client: Client) -> list[Json]:
    """The slow matches that have lately come to an end which the player has not been told of."""
    since = (client.clock.now() - _ENDED_WITHIN).isoformat()
    ended = client.get(
        "/matches", status="finished,cancelled", order="ended", since=since, include="unread"
    )
    slow = [match for match in ended["results"] if is_slow(match) and own_seat(match)]
    return [load(client, match) for match in slow[:_MOST_ENDINGS] if _end_is_unread(match)]


def _end_is_unread(match: Json) -> bool:
    """Events can follow the end, such as a rematch's offer or the removal of the name."""
    if not (unread := match.get("unread")):  # An older server has no read marker.
        return False
    endings = ("match_finished", "match_cancelled")
    return unread["has_more_events"] or any(event["type"] in endings for event in unread["events"])
