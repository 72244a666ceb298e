"""What happened while a player was not looking. The events of a set's hands are interleaved."""

from collections.abc import Iterator
from itertools import pairwise

from blacklady_client import Json
from rich.text import Text

from clients.terminal.screen import (
    cards,
    counted,
    in_words,
    is_former,
    name,
    name_at,
    resets,
    why_played_out,
)

_STAND_INS = {"clock": "The clock", "bot": "A stand-in"}


def table_news(match: Json, events: list[Json], since: int) -> list[Text]:
    """What matters in the events after `since`: not each card, but all that a player would miss."""
    lines = [
        (event["seq"], Text.assemble(f"Hand {event['hand']}: " if "hand" in event else "", line))
        for event, line in [*_outcomes(match, events), *_made_for_you(match, events, since)]
        if event["seq"] > since
    ]
    return [line for _, line in sorted(lines, key=lambda each: each[0])]


def hand_news(match: Json, events: list[Json]) -> list[Text]:
    """What has happened in the hand that `match` shows, since the player's own last move in it."""
    events = [event for event in events if event.get("hand") == match["hand"]["number"]]
    since = max((event["seq"] for event in events if _is_own_move(match, event)), default=0)
    lines = [line for _, line in _made_for_you(match, events, since)]
    for card, event in pairwise(events):
        if event["seq"] > since and event["type"] == "trick_ended" and not card.get("played_out"):
            lines.append(Text(_trick_taken(match, event)))
    return lines


def _trick_taken(match: Json, event: Json) -> str:
    if event["winner"] is None:
        return f"Trick {event['trick']} is held over."
    points = counted(event["points"], "point")
    return f"{name_at(match, event, event['winner'])} took trick {event['trick']}: {points}."


def _outcomes(match: Json, events: list[Json]) -> Iterator[tuple[Json, str | Text]]:
    played_out = {event["hand"]: event for event in reversed(events) if event.get("played_out")}
    for first_card in played_out.values():
        yield first_card, why_played_out(match, first_card)
    for card, event in pairwise(events):
        if event["type"] == "trick_ended" and _is_own_move(match, card):
            yield event, _trick_taken(match, event)
    last_tricks = {event["hand"]: event for event in events if event["type"] == "trick_ended"}
    for hand in match["open_hands"]:
        if hand["phase"] == "played" and hand["number"] in last_tricks:
            yield last_tricks[hand["number"]], "It is over, and is scored after those before it."
    for event in events:
        if event["type"] == "hand_scored":
            scores = (f"{name(match, seat)} {score}" for seat, score in enumerate(event["scores"]))
            yield event, f"Scored. {', '.join(scores)}."
            yield from ((event, reset) for reset in resets(match, event))
        is_news = event["type"] == "moon_shot" or "hand" not in event
        if is_news and (told := in_words(match, event)):
            yield event, Text.assemble(*told)


def _made_for_you(match: Json, events: list[Json], since: int) -> Iterator[tuple[Json, Text]]:
    """A line for each hand and each way in which moves were made for the player."""
    groups: dict[tuple[int, str, str, str], list[Json]] = {}
    for event in events:
        if event["seq"] > since and _is_seats_move(match, event) and (who := _mover(event)):
            whom = "the seat, before you took it" if is_former(event, event["seat"]) else "you"
            groups.setdefault((event["hand"], who, event["type"], whom), []).append(event)
    for (_, who, kind, whom), moves in groups.items():
        if kind == "card_played":
            did = Text.assemble("played ", cards(move["card"] for move in moves))
        elif kind == "cards_passed":
            did = Text.assemble("passed ", cards(moves[0].get("cards", ())) or "cards")
        else:
            did = Text("chose how the moon scores")
        yield moves[0], Text.assemble(f"{who} ", did, f" for {whom}.")


def _is_seats_move(match: Json, event: Json) -> bool:
    is_move = "by" in event and not event.get("played_out")
    return is_move and event["seat"] == match["you"]["seat"]


def _is_own_move(match: Json, event: Json) -> bool:
    return (
        _is_seats_move(match, event) and not _mover(event) and not is_former(event, event["seat"])
    )


def _mover(event: Json) -> str | None:
    """Who made a move in the player's place, if anyone did."""
    return "Your plan" if event.get("planned") else _STAND_INS.get(event["by"])
