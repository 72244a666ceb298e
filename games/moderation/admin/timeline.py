"""A match's events in words. It reads them as a spectator would."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from games.matches.log.selectors import events_after
from games.matches.models import Seat
from games.matches.table import Table

SENTENCES = {
    "match_started": "The match started",
    "hand_dealt": "Hand {hand} was dealt",
    "cards_passed": "{who} passed{by}",
    "passes_received": "The passes were handed over",
    "card_played": "{who} played{by}",
    "trick_ended": "Trick {trick} to {winner}: {points:+}",
    "moon_shot": "{who} shot the moon",
    "hand_scored": "Hand {hand} was scored: {scores}",
    "match_finished": "The match finished, won by {winners}",
    "rematch_offered": "{who} offered a rematch",
    "seat_changed": "Seat {seat}: {reason}",
    "match_paused": "Paused: {reason}",
    "match_resumed": "Resumed: {reason}",
    "match_cancelled": "Cancelled: {reason}",
    "match_annulled": "Annulled: {reason}",
    "deadline_changed": "The deadline was moved: {reason}",
    "bots_woken": "The bots were woken: {reason}",
}
_REASONS = {
    "abandoned": "no player was left",
    "all_away": "every player is away",
    "declined": "the invitation was declined",
    "expired": "it waited too long",
    "filled": "filled with a bot",
    "host": "by the host",
    "joined": "a player sat down",
    "left": "the player left",
    "moderator": "by a moderator",
    "removed": "the player was removed",
    "returned": "a player came back",
    "timeout": "a bot took over after timeouts",
    "tournament_over": "its tournament ended",
    "vacation": "for a vacation",
}
_ROUTINE = {"cards_passed", "passes_received", "card_played", "trick_ended"}


@dataclass(frozen=True)
class Line:
    seq: int
    at: datetime
    text: str
    card: str | None


def seat_name(seat: Seat) -> str:
    if seat.player:
        return seat.player.display_name
    return f"{seat.bot.capitalize()} bot {seat.number}" if seat.bot else "Open seat"


def timeline(table: Table, *, every_move: bool) -> list[Line]:
    """Newest first. Without `every_move`, the only moves listed are those made on a timeout."""
    seen = events_after(table.match, None, 0, table.match.seq)
    if table.match.sealed:  # Others have yet to play these cards.
        seen = [event for event in seen if event["type"] not in _ROUTINE]
    return [
        Line(event["seq"], event["at"], _sentence(table, event), event.get("card"))
        for event in reversed(seen)
        if every_move or event["type"] not in _ROUTINE or event.get("by") == "clock"
    ]


def _sentence(table: Table, event: dict[str, Any]) -> str:
    def name(number: int | None) -> str:
        return "nobody yet" if number is None else seat_name(table.seats[number])

    words = event | {
        "who": name(event.get("seat")),
        "by": _played_by(table, event),
        "winner": name(event.get("winner")),
        "winners": " and ".join(map(name, event.get("winners", ()))),
        "scores": ", ".join(map(str, event.get("scores", ()))),
        "reason": _REASONS.get(event.get("reason", ""), event.get("reason")),
    }
    return SENTENCES[event["type"]].format_map(words)


def _played_by(table: Table, event: dict[str, Any]) -> str:
    if event.get("played_out"):
        return f" (played out by the server: the hand was {event['played_out']})"
    if event.get("by") == "clock":
        return " (out of time, so a bot chose)"
    stood_in = event.get("by") == "bot" and table.seats[event["seat"]].player_id
    return " (a bot stood in)" if stood_in else ""
