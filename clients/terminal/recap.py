"""One hand so far, for a player who remembers none of it. It uses only the seat's own view."""

from collections import Counter
from collections.abc import Iterator

from blacklady_client import Json
from rich.text import Text

from clients.terminal.screen import SUITS, Screen, cards, counted, name, names
from games.engine.cards import DECK, SUIT_NAMES, Card, of_suit, suit_of
from games.engine.rules import SCATTER, Rules


def show_hand_so_far(screen: Screen, match: Json) -> None:
    hand = match["hand"]
    _show_pass(screen, match)
    if hand["phase"] == "passing":
        return
    tricks = [*hand["tricks"], *([hand["trick"]] if hand["trick"] else [])]
    show_tricks(screen, match, tricks)
    if hand["leftovers"]:
        screen.say("The leftovers were ", cards(hand["leftovers"]))
    if hand["tricks"]:
        points = (f"{name(match, seat['seat'])} {seat['hand_points']}" for seat in match["seats"])
        screen.say(f"Points in this hand: {', '.join(points)}")
    if voids := _shown_out(match, tricks):
        screen.say(f"Shown out: {voids}")
    if out := _still_out(match, tricks):
        screen.say("Still out:")
        for suit in SUITS:
            screen.say("  ", cards(of_suit(out, suit)) or f"no {SUIT_NAMES[suit]}")


def show_tricks(screen: Screen, match: Json, tricks: list[Json]) -> None:
    if any(trick["cards"] for trick in tricks):
        screen.say("Tricks:")
    for number, trick in enumerate(tricks, 1):
        plays = (
            Text.assemble(f"{name(match, seat)} ", cards([card]))
            for seat, card in _plays(match, trick)
        )
        if trick["cards"]:
            screen.say(f"{number:>3}. ", Text(", ").join(plays), _outcome(match, trick))


def _outcome(match: Json, trick: Json) -> str:
    if "winner" not in trick:
        return " ..."
    filled_in = " (played out by the server)" if trick.get("played_out") else ""
    if trick["winner"] is None:
        return f" - held over{filled_in}"
    points = f", {counted(trick['points'], 'point')}" if trick["points"] else ""
    return f" - {name(match, trick['winner'])} took it{points}{filled_in}"


def _plays(match: Json, trick: Json) -> Iterator[tuple[int, Card]]:
    for seat, card in enumerate(trick["cards"], trick["leader"]):
        yield seat % len(match["seats"]), card


def _show_pass(screen: Screen, match: Json) -> None:
    you, direction, players = match["you"], match["hand"]["pass_direction"], len(match["seats"])
    if not you["passed"]:
        return
    offsets = dict.fromkeys(Rules(players=players).pass_offsets(direction))
    takers = [(you["seat"] + offset) % players for offset in offsets]
    givers = takers if direction == SCATTER else [(you["seat"] - o) % players for o in offsets]
    screen.say("You passed ", cards(you["passed"]), f" to {names(match, takers)}")
    if you["received"]:
        screen.say("You received ", cards(you["received"]), f" from {names(match, givers)}")


def _shown_out(match: Json, tricks: list[Json]) -> str:
    voids: dict[int, set[str]] = {seat["seat"]: set() for seat in match["seats"]}
    for trick in (each for each in tricks if not each.get("played_out")):
        for seat, card in _plays(match, trick):
            voids[seat].add(suit_of(trick["cards"][0]))
            voids[seat].discard(suit_of(card))  # They followed, or an earlier discard was a revoke.
    return "; ".join(
        f"{name(match, seat)} of {' and '.join(SUIT_NAMES[suit] for suit in sorted(suits))}"
        for seat, suits in voids.items()
        if suits and seat != match["you"]["seat"]
    )


def _still_out(match: Json, tricks: list[Json]) -> list[Card]:
    """What the others hold, and any undealt cards that are still face down."""
    rules = match["rules"]
    deck = Counter({card: rules["decks"] for card in DECK if card not in rules["removed_cards"]})
    played = (card for trick in tricks for card in trick["cards"])
    seen = Counter([*played, *match["you"]["cards"], *match["hand"]["leftovers"]])
    return list((deck - seen).elements())
