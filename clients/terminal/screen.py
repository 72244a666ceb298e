"""Draws a match. Everything goes out as `Text`, so that a name is never read as markup."""

from collections.abc import Iterable

from blacklady_client import Json
from rich.console import Console
from rich.table import Table
from rich.text import Text

SUITS = {"C": ("♣", "green"), "D": ("♦", "bright_cyan"), "H": ("♥", "bright_red"), "S": ("♠", "")}
_PASSES = {"hold": "no pass", "scatter": "one card to everyone"}
_AWAY = {"timeout": "ran out of time", "left": "has left", "removed": "was removed"}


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
        self._console.print(Text.assemble(*parts, style=style))

    def ask(self, question: str) -> str:
        return self._console.input(Text(f"{question} ", "bold")).strip()

    def event(self, match: Json, event: Json) -> None:
        if event.get("played_out") and not self._playing_out:
            claimed = f"{name(match, event['seat'])} claimed the rest"
            why = claimed if event["played_out"] == "claimed" else "No play can change a score"
            self.say(f"{why}, so the hand is played out.", style="dim")
        self._playing_out = event["type"] != "hand_scored" and (
            self._playing_out or bool(event.get("played_out"))
        )
        if event.get("by") == "clock":
            self.say(f"{name(match, event['seat'])} ran out of time, so a bot chose.", style="dim")
        if event["type"] == "hand_scored":
            self.scores(match, event["hand"])
            for seat in event.get("resets", ()):
                total = event["totals"][seat]
                self.say(f"{name(match, seat)} landed on the target, and dropped to {total}.")
        elif told := _in_words(match, event):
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
    return str(seat["player"]["display_name"]) if seat["player"] else f"Bot {number}"


def _in_words(match: Json, event: Json) -> list[str | Text]:
    def who(field: str = "seat") -> str:
        return name(match, event[field])

    match event["type"]:
        case "hand_dealt":
            direction = event["pass_direction"]
            passing = _PASSES.get(direction, f"pass {direction}")
            return [Text(f"\nHand {event['hand']}: {passing}", "bold underline")]
        case "passes_received" if "cards" in event:
            return ["You received ", cards(event["cards"])]
        case "card_played":
            return [f"  {who():>12}  ", cards([event["card"]])]
        case "trick_ended" if event["winner"] is None:
            return ["All cancelled: the trick is held over."]
        case "trick_ended":
            extra: list[str | Text] = (
                [", and the leftovers ", cards(event["leftovers"])] if "leftovers" in event else []
            )
            unit = "point" if abs(event["points"]) == 1 else "points"
            return [f"{who('winner')} took the trick: {event['points']} {unit}", *extra]
        case "moon_shot" if match["rules"]["teams"]:
            partner = name(match, event["seat"] + len(match["seats"]) // 2)
            return [Text(f"{who()} and {partner} shot the moon!", "bold yellow")]
        case "moon_shot":
            return [Text(f"{who()} shot the moon!", "bold yellow")]
        case "seat_changed" if event["away"]:
            return [f"{who()} {_AWAY[event['away']]}, and a bot stands in."]
        case "seat_changed":
            return [f"Seat {event['seat']}: {event['reason']}."]
        case "match_paused" | "match_resumed" | "match_cancelled" | "match_annulled":
            return [f"The match is {event['type'].removeprefix('match_')} ({event['reason']})."]
    return []
