"""A match's events in words. It reads them as a spectator would."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from games.matches.log.selectors import events_after
from games.matches.table import Table
from games.moderation.admin.holders import Holders

SENTENCES = {
    "match_started": "The match started",
    "hand_dealt": "Hand {hand} was dealt",
    "cards_passed": "{in_hand}{who} passed{by}",
    "passes_received": "{in_hand}The passes were handed over",
    "card_played": "{in_hand}{who} played{by}",
    "trick_ended": "{in_hand}Trick {trick} to {winner}: {points:+}",
    "moon_shot": "{in_hand}{who} shot the moon",
    "hand_scored": "Hand {hand} was scored: {scores}",
    "match_finished": "The match finished{early}, won by {winners}",
    "rematch_offered": "{who} offered a rematch",
    "seat_changed": "Seat {seat}: {reason}",
    "substitute_changed": "Seat {seat}: {reason}",
    "stop_voted": "{who} {vote} to end the match",
    "match_renamed": "The name was changed: {reason}",
    "match_paused": "Paused: {reason}",
    "match_resumed": "Resumed: {reason}",
    "match_cancelled": "Cancelled: {reason}",
    "match_annulled": "Annulled: {reason}",
    "deadline_changed": "The deadline was moved: {reason}",
    "bots_woken": "The bots were woken: {reason}",
}
_REASONS = {
    "abandoned": "no player was left",
    "agreed": "the players agreed to end it",
    "all_away": "every player is away",
    "declined": "the invitation was declined",
    "expired": "it waited too long",
    "filled": "filled with a bot",
    "host": "by the host",
    "invited": "a substitute was invited",
    "joined": "a player sat down",
    "left": "the player left",
    "moderator": "by a moderator",
    "removed": "the player was removed",
    "returned": "a player came back",
    "round_over": "its round went on without it",
    "substituted": "a substitute sat down",
    "time_given": "{giver} gave {who} more time",
    "timeout": "a bot took over after timeouts",
    "tournament_over": "its tournament ended",
    "vacation": "for a vacation",
    "withdrawn": "the invitation was withdrawn",
}
_ROUTINE = {"cards_passed", "passes_received", "card_played", "trick_ended"}
# Whatever else happens in a sealed match could tell of cards that others have yet to play.
_WHILE_SEALED = {
    kind: SENTENCES[kind]
    for kind in (
        "match_started",
        "hand_dealt",
        "seat_changed",
        "match_paused",
        "match_resumed",
        "match_cancelled",
        "match_annulled",
        "deadline_changed",
        "bots_woken",
    )
} | {"hand_scored": "Hand {hand} was scored", "match_finished": "The match finished"}


@dataclass(frozen=True)
class Line:
    seq: int
    at: datetime
    text: str
    card: str | None


def timeline(table: Table, *, every_move: bool) -> list[Line]:
    """Newest first. Without `every_move`, the only moves listed are those made on a timeout."""
    seen = events_after(table.match, None, 0, table.match.seq)
    if table.match.sealed:
        seen = [event for event in seen if event["type"] in _WHILE_SEALED]
    holders = Holders(table)
    return [
        Line(event["seq"], event["at"], _sentence(table, holders, event), event.get("card"))
        for event in reversed(seen)
        if every_move or event["type"] not in _ROUTINE or event.get("by") == "clock"
    ]


def _sentence(table: Table, holders: Holders, event: dict[str, Any]) -> str:
    def name(number: int | None) -> str:
        return "nobody yet" if number is None else holders.name(number, event["seq"])

    words = event | {
        "who": name(event.get("seat")),
        "in_hand": f"Hand {event.get('hand')}: " if table.rules.hands_at_once > 1 else "",
        "early": " early, by agreement" if event.get("agreed") else "",
        "vote": "voted" if event.get("stop") else "withdrew the vote",
        "by": _played_by(table, event),
        "winner": name(event.get("winner")),
        "winners": " and ".join(map(name, event.get("winners", ()))),
        "scores": ", ".join(map(str, event.get("scores", ()))),
        "giver": name(event.get("given_by")),
    }
    reason = event.get("reason", "")
    words["reason"] = _REASONS[reason].format_map(words) if reason in _REASONS else reason
    return (_WHILE_SEALED if table.match.sealed else SENTENCES)[event["type"]].format_map(words)


def _played_by(table: Table, event: dict[str, Any]) -> str:
    if event.get("played_out"):
        return f" (played out by the server: the hand was {event['played_out']})"
    if event.get("by") == "clock":
        return " (out of time, so a bot chose)"
    stood_in = event.get("by") == "bot" and table.seats[event["seat"]].player_id
    return " (a bot stood in)" if stood_in else ""
