"""Draws a match. Everything goes out as `Text`, so that a name is never read as markup."""

import re
from collections.abc import Iterable

from blacklady_client import Json
from rich.console import Console
from rich.table import Table
from rich.text import Text

SUITS = {"C": ("♣", "green"), "D": ("♦", "bright_cyan"), "H": ("♥", "bright_red"), "S": ("♠", "")}
_PASSES = {"hold": "no pass", "scatter": "one card to everyone"}
_AWAY = {"timeout": "ran out of time", "left": "has left", "removed": "was removed"}
_SEAT_NEWS = {"joined": "sat down", "returned": "came back", "substituted": "took over a seat"}
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_UNITS = {"day": 86_400, "hour": 3600, "minute": 60, "second": 1}


def printable(text: str) -> str:
    """With nothing that a terminal would obey, but for line breaks."""
    return _CONTROLS.sub("\ufffd", text)


def plain(text: str) -> str:
    """Somebody's words, which may not start a line of their own."""
    return printable(text.replace("\n", " "))


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if abs(number) == 1 else 's'}"


def duration(seconds: float) -> str:
    """In the largest unit that there are two of."""
    unit = next((unit for unit, size in _UNITS.items() if seconds >= 2 * size), "second")
    return counted(round(seconds / _UNITS[unit]), unit)


def cards(shown: Iterable[str]) -> Text:
    faces = (
        Text(card[0].replace("T", "10") + SUITS[card[1]][0], f"bold {SUITS[card[1]][1]}")
        for card in shown
    )
    return Text(" ").join(faces)


class Screen:
    def __init__(self) -> None:
        self._console = Console(highlight=False)
        self.is_interactive = self._console.is_terminal
        self._playing_out = False

    def say(self, *parts: str | Text, style: str = "") -> None:
        text = Text.assemble(*parts, style=style)
        text.plain = printable(text.plain)
        self._console.print(text)

    def ask(self, question: str) -> str:
        return self._console.input(Text(f"{question} ", "bold")).strip()

    def confirm(self, question: str) -> bool:
        return self.ask(f"{question} (y/n)").lower() in ("y", "yes")

    def event(self, match: Json, event: Json) -> None:
        if event.get("played_out") and not self._playing_out:
            self.say(why_played_out(match, event), style="dim")
        self._playing_out = event["type"] != "hand_scored" and (
            self._playing_out or bool(event.get("played_out"))
        )
        if event.get("by") == "clock":
            self.say(
                f"{name_at(match, event, event['seat'])} ran out of time, so a bot chose.",
                style="dim",
            )
        if event["type"] == "hand_scored":
            self.scores(match, event["hand"])
            for line in resets(match, event):
                self.say(line)
        elif told := in_words(match, event):
            self.say(*told)

    def position(self, match: Json) -> None:
        rules, hand, you = match["rules"], match["hand"], match["you"]
        self.say("\nYour cards: ", cards(you["cards"]))
        if you["prompt"]["type"] != "play":
            return
        points = match["seats"][you["seat"]]["hand_points"]
        broken = "broken" if hand["hearts_broken"] else "not broken"
        matters = rules["hearts_must_be_broken"] or rules.get("queen_after_hearts")
        hearts = f"Hearts are {broken}. " if matters else ""
        self.say(f"{hearts}Your points this hand: {points}.", style="dim")
        self.say("On the table: ", cards(hand["trick"]["cards"]) or "nothing; you lead")
        self.say("You may play: ", cards(you["prompt"]["legal"]))

    def scores(self, match: Json, hands: int | None = None) -> None:
        rows = match["scores"][:hands]
        table = Table("Hand", show_footer=True)
        table.columns[0].footer = "Total"
        for seat in range(len(match["seats"])):
            total = str(sum(row[seat] for row in rows))
            table.add_column(Text(name(match, seat)), total, justify="right")
        for number, row in enumerate(rows, 1):
            table.add_row(str(number), *map(str, row))
        self._console.print(table)

    def hint(self, hint: Json) -> None:
        move = hint["move"]
        if move["type"] == "moon":
            best = Text(f"{move['subtract']} {move['add']}")
        else:
            best = cards(move.get("cards") or [move["card"]])
        self.say("Hint: ", best, f". {hint['reason']}")


def name(match: Json, number: int) -> str:
    seat = match["seats"][number]
    if match["you"] and number == match["you"]["seat"]:
        return "You"
    return plain(seat["player"]["display_name"]) if seat["player"] else f"Bot {number}"


def note_handovers(events: list[Json]) -> None:
    """The log names only seats, so note on each event those that a substitute has taken since."""
    taken: frozenset[int] = frozenset()
    for event in reversed(events):
        event["handed_over"] = taken
        if event["type"] == "seat_changed" and event["reason"] == "substituted":
            taken |= {event["seat"]}


def is_former(event: Json, number: int) -> bool:
    """Whether the seat was someone else's at this event."""
    return number in event.get("handed_over", ())


def name_at(match: Json, event: Json, number: int) -> str:
    """Of whoever had the seat at this event."""
    return f"The player in seat {number}" if is_former(event, number) else name(match, number)


def names(match: Json, numbers: Iterable[int]) -> str:
    return ", ".join(name(match, number) for number in numbers)


def title(match: Json) -> str:
    """The table's name, or else what is played there."""
    return plain(match.get("name") or match["preset"])


def absence(who: str, away: str) -> str:
    return f"{who} {_AWAY[away]}, and a bot stands in."


def why_played_out(match: Json, first_card: Json) -> str:
    claimed = f"{name_at(match, first_card, first_card['seat'])} claimed the rest"
    why = claimed if first_card["played_out"] == "claimed" else "No play can change a score"
    return f"{why}, so the hand is played out."


def resets(match: Json, scored: Json) -> list[str]:
    return [
        f"{name(match, seat)} landed on the target, and dropped to {scored['totals'][seat]}."
        for seat in scored.get("resets", ())
    ]


def in_words(match: Json, event: Json) -> list[str | Text]:
    def who(field: str = "seat") -> str:
        return name_at(match, event, event[field])

    match event["type"]:
        case "hand_dealt":
            direction = event["pass_direction"]
            passing = _PASSES.get(direction, f"pass {direction}")
            return [Text(f"\nHand {event['hand']}: {passing}", "bold underline")]
        case "passes_received" if "cards" in event:
            return ["You received ", cards(event["cards"])]
        case "card_played":
            planned = " (by your plan)" if event.get("planned") else ""
            return [f"  {who():>12}  ", cards([event["card"]]), planned]
        case "trick_ended" if event["winner"] is None:
            return ["All cancelled: the trick is held over."]
        case "trick_ended":
            extra: list[str | Text] = (
                [", and the leftovers ", cards(event["leftovers"])] if "leftovers" in event else []
            )
            return [f"{who('winner')} took the trick: {counted(event['points'], 'point')}", *extra]
        case "moon_shot" if match["rules"]["teams"]:
            partner = name_at(match, event, event["seat"] + len(match["seats"]) // 2)
            return [Text(f"{who()} and {partner} shot the moon!", "bold yellow")]
        case "moon_shot":
            return [Text(f"{who()} shot the moon!", "bold yellow")]
    told = _about_the_table(match, event)
    return [told] if told else []


def _about_the_table(match: Json, event: Json) -> str | None:
    match event["type"]:
        case "seat_changed":
            return _seat_change(match, event)
        case "stop_voted":
            vote = "voted" if event["stop"] else "withdrew the vote"
            return f"{name_at(match, event, event['seat'])} {vote} to end the match."
        case "match_finished" if event.get("agreed"):
            return "Everyone agreed to end the match, on the hands scored."
        case "match_paused" | "match_resumed" | "match_cancelled" | "match_annulled":
            return f"The match is {event['type'].removeprefix('match_')} ({event['reason']})."
    return None


def _seat_change(match: Json, event: Json) -> str:
    number, away = event["seat"], event["away"]
    seat, who = match["seats"][number], name_at(match, event, number)
    if event["reason"] in _SEAT_NEWS and seat["player"]:
        return f"{who} {_SEAT_NEWS[event['reason']]}."
    if not away:
        return f"Seat {number}: {event['reason'].replace('_', ' ')}."
    return absence(who, away)
