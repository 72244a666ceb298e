"""What a push or an email says. It names no card and no person, and quotes only a title."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone

from players.notifications.delivery.subjects import subject_of
from players.notifications.models import INVITATION, Notification, NotificationType
from players.notifications.selectors import Item

LIFETIME = timedelta(days=3)
MAX_LIFETIME = timedelta(days=28)  # FCM refuses more.
MIN_LIFETIME = timedelta(minutes=1)

# The title and the body of each type.
_WORDS: dict[str, tuple[str, str]] = {
    NotificationType.YOUR_TURN: ("Your turn", "The table is waiting for you."),
    NotificationType.REMINDER: ("Your time is running out", "A bot will move if you do not."),
    NotificationType.INVITED: ("You are invited", "A seat at a table is being kept for you."),
    NotificationType.MATCH_STARTED: ("Your match has started", "The cards are dealt."),
    NotificationType.MATCH_FINISHED: ("Your match is over", "See how it ended."),
    NotificationType.MATCH_STOPPED: ("Your match has stopped", "Open the table to see why."),
    NotificationType.REMATCH_OFFERED: ("Rematch?", "Your table wants to play again."),
    NotificationType.STOOD_IN: ("A bot is playing for you", "It has taken over your seat."),
    NotificationType.PLAYER_AWAY: ("A player is away", "A bot is playing in their seat."),
    NotificationType.STOP_PROPOSED: ("End the match early?", "Someone at your table proposes it."),
    NotificationType.MESSAGE: ("New message", "Someone at your table has written."),
    NotificationType.MODERATION: ("A notice from the moderators", "Open Black Lady to read it."),
    NotificationType.TOURNAMENT_STARTED: ("Your tournament has started", "Good luck."),
    NotificationType.ROUND_STARTED: ("Your round has started", "Your table is waiting."),
    NotificationType.TOURNAMENT_FINISHED: ("Your tournament is over", "See the standings."),
    NotificationType.TOURNAMENT_CANCELLED: ("Your tournament is cancelled", "It has no winner."),
    NotificationType.TOURNAMENT_REMOVED: ("You are out of a tournament", "Your entry was removed."),
    NotificationType.TOURNAMENT_ENTERED: ("A new season", "You are entered again, and can leave."),
    NotificationType.TOURNAMENT_WITHDRAWN: ("You have been withdrawn", "See why, and what next."),
    NotificationType.ROUNDS_MOVED: ("The dates have moved", "Check the rounds to come."),
    NotificationType.PLACE_CHANGED: ("Your place has changed", "See the standings."),
    NotificationType.RESULT_VOIDED: ("A match does not count", "See the standings."),
    NotificationType.FRIEND_REQUEST: ("A friend request", "Someone would like to be your friend."),
    NotificationType.FRIEND_ACCEPTED: ("You have a new friend", "Your request was accepted."),
}
# A `match_stopped` with one of these reasons is about a seat, and the match itself goes on.
_SEAT_WORDS = {
    "declined": ("An invitation was declined", "Invite someone else, or start with a bot."),
    "substitute_declined": (
        "An invitation was declined",
        "Invite someone else, or let the bot play on.",
    ),
    "left": ("A player has left your table", "Invite someone else, or start with a bot."),
    "seat_filled": ("The table did not wait", "The seat that was kept for you is taken."),
    "seat_freed": ("You no longer have a seat", "It has been opened to others."),
}
_NUDGE_WORDS = {"nudged": ("Your table is waiting", "Someone has asked you to move.")}
_INVITATIONS = (NotificationType.INVITED, NotificationType.REMATCH_OFFERED)


@dataclass(frozen=True)
class Wording:
    title: str
    match_name: str | None
    tournament_name: str | None
    body: str
    url: str
    tag: str  # A newer push with the same tag replaces the older.
    ttl_seconds: int  # how long it is worth keeping for a device that is off
    # The names of an app's own strings for the same words, and what goes into the body's.
    title_key: str
    body_key: str
    body_args: tuple[str, ...]

    @property
    def name(self) -> str | None:
        return self.match_name or self.tournament_name

    @property
    def full_title(self) -> str:
        return f"{self.title} · {self.name}" if self.name else self.title


def wording_of(item: Item) -> Wording:
    kind = _kind(item)
    title, body = (_WORDS | _SEAT_WORDS | _NUDGE_WORDS)[kind]
    lifetime, body_key = LIFETIME, f"push_{kind}_body"
    body_args: tuple[str, ...] = ()
    if item.details.get("deadline"):
        deadline = datetime.fromisoformat(item.details["deadline"])
        lifetime = min(max(deadline - timezone.now(), MIN_LIFETIME), MAX_LIFETIME)
        if deadline > timezone.now():  # A vacation or an outage may have moved it since.
            local = deadline.astimezone(ZoneInfo(item.player.time_zone))
            body += f" You have until {local:%a} {local.day} {local:%b, %H:%M %Z}."
            body_key, body_args = f"{body_key}_until", (f"{local:%H:%M}", f"{local:%Y-%m-%d}")
    if "rank" in item.details:
        body_key = f"{body_key}_placed"
        body_args = (str(item.details["rank"]), str(item.details["out_of"]))
        body = "You finished in place {} of {}.".format(*body_args)
    return Wording(
        title=title,
        match_name=_match_name(item),
        tournament_name=_one_line(item.tournament_name),
        body=body,
        url=settings.PUBLIC_URL + _path(item, kind),
        tag=subject_of(item).tag,
        ttl_seconds=int(lifetime.total_seconds()),
        title_key=f"push_{kind}_title",
        body_key=body_key,
        body_args=body_args,
    )


def _kind(item: Notification) -> str:
    if "nudged_by" in item.details:
        return "nudged"
    reason = item.details.get("reason") if item.type == NotificationType.MATCH_STOPPED else None
    if reason == "declined" and item.details.get("status") in ("active", "paused"):
        return "substitute_declined"
    return str(reason) if reason in _SEAT_WORDS else item.type


def _match_name(item: Item) -> str | None:
    """Anyone can send an invitation, so its text stays out of pushes and mail."""
    if not item.match_id or item.about == INVITATION or item.type in _INVITATIONS:
        return None
    return _one_line(item.match_name)


def _one_line(name: str | None) -> str | None:
    return " ".join((name or "").split()) or None


def _path(item: Notification, kind: str) -> str:
    if kind in (NotificationType.FRIEND_REQUEST, NotificationType.FRIEND_ACCEPTED):
        return "/#/friends"
    if "tournament" in item.details and not item.match_id:
        return f"/#/tournaments/{item.details['tournament']}"
    may_open = item.match_id and kind not in ("seat_filled", "seat_freed")
    return f"/#/match/{item.match_id}" if may_open else "/"
