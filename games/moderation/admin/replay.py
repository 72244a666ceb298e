"""A scored hand, trick by trick, with what each seat held at the time."""

from dataclasses import dataclass

from config.core.errors import Errors
from games.engine import passing
from games.engine.cards import Card, Cards, sort_cards, without
from games.engine.tricks import Trick, piles
from games.matches.log.answers import ScoredHandJson
from games.matches.log.hands import hand_json, scored_hand
from games.matches.log.selectors import events_after
from games.matches.table import Table
from games.moderation.admin.timeline import seat_name

_MOST_EVENTS_IN_A_HAND = 1000


@dataclass(frozen=True)
class Dealt:
    name: str
    cards: Cards
    passed: Cards
    passed_to: str
    score: int


@dataclass(frozen=True)
class Played:
    name: str
    card: Card
    held: Cards
    chosen_by_bot: bool  # for a person who was away or out of time, or in a hand played out
    won: bool
    points_so_far: int


@dataclass(frozen=True)
class Step:
    points: int
    winner: str | None
    plays: list[Played]  # in the order that they were made


@dataclass(frozen=True)
class Replay:
    number: int
    deal: list[Dealt]
    leftovers: Cards
    steps: list[Step]
    shooter: str | None
    leftovers_trick: int


def replay(table: Table, number: int) -> Replay:
    """Raises a `Problem` unless the hand has been scored, and nobody has yet to play it."""
    if table.match.sealed:
        raise Errors.hand_in_play("sealed", hand=number)
    hand = hand_json(scored_hand(table.match, number), table.rules)
    names = [seat_name(seat) for seat in table.seats]
    passes = [tuple(cards) for cards in hand["passes"] or [[] for _ in names]]
    deal = [
        Dealt(
            name=name,
            cards=sort_cards(hand["deal"][seat]),
            passed=passes[seat],
            passed_to=_recipient_names(
                names, passing.recipients(table.rules, number, seat), passes[seat]
            ),
            score=hand["scores"][seat],
        )
        for seat, name in enumerate(names)
    ]
    held = [
        sort_cards(without(dealt.cards, dealt.passed) + received)
        for dealt, received in zip(deal, passing.received(table.rules, number, passes), strict=True)
    ]
    shooter = None if hand["shooter"] is None else names[hand["shooter"]]
    return Replay(
        number,
        deal,
        hand["leftovers"],
        _steps(table, hand, names, held),
        shooter,
        table.rules.leftovers_trick,
    )


def _recipient_names(names: list[str], recipients: tuple[int, ...], cards: Cards) -> str:
    """One name, or in a scatter each card with its own."""
    if len(set(recipients)) == 1:
        return names[recipients[0]]
    return ", ".join(
        f"{card} to {names[seat]}" for card, seat in zip(cards, recipients, strict=True)
    )


def _steps(table: Table, hand: ScoredHandJson, names: list[str], held: list[Cards]) -> list[Step]:
    tricks: tuple[Trick, ...] = hand["tricks"]
    leftovers, stood_in, steps = tuple(hand["leftovers"]), _stand_in_plays(table, hand), []
    for number, trick in enumerate(tricks, 1):
        taken = piles(tricks[:number], leftovers, len(names), table.rules.leftovers_trick)
        plays = []
        for place, card in enumerate(trick.cards):
            seat = (trick.leader + place) % len(names)
            points = sum(map(table.rules.points, taken[seat].cards))
            by_bot = (number, seat) in stood_in
            plays.append(
                Played(names[seat], card, held[seat], by_bot, seat == trick.winner, points)
            )
            held[seat] = without(held[seat], [card])
        steps.append(
            Step(trick.points, None if trick.winner is None else names[trick.winner], plays)
        )
    return steps


def _stand_in_plays(table: Table, hand: ScoredHandJson) -> set[tuple[int, int]]:
    """The (trick, seat) of each card that a bot chose for a person, who is not to blame for it."""
    return {
        (event["trick"], event["seat"])
        for event in events_after(table.match, None, hand["start_seq"], _MOST_EVENTS_IN_A_HAND)
        if event["type"] == "card_played"
        and event["hand"] == hand["number"]
        and event["by"] != "player"
        and table.seats[event["seat"]].player_id
    }
