"""A scored hand, trick by trick, with what each seat held at the time."""

from dataclasses import dataclass
from typing import Any

from config.core.errors import Errors
from games.engine import passing
from games.engine.cards import Card, Cards, sort_cards, without
from games.engine.tricks import Trick, piles
from games.matches.log.answers import ScoredHandJson
from games.matches.log.hands import hand_json, scored_hand
from games.matches.log.selectors import events_after
from games.matches.table import DamagedMatch, Table
from games.moderation.admin.holders import Holders

_EVENTS_AT_A_TIME = 1000
_Plays = dict[tuple[int, int], dict[str, Any]]  # `card_played` events, by trick and seat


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
    hand = hand_json(scored_hand(table.match, number), table.rules, table.state.scores)
    holders = Holders(table)
    names = [holders.name(seat.number, hand["start_seq"]) for seat in table.seats]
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
    played = _cards_played(table, hand)
    last_seq = max(event["seq"] for event in played.values())
    shooter = None if hand["shooter"] is None else holders.name(hand["shooter"], last_seq)
    return Replay(
        number,
        deal,
        hand["leftovers"],
        _steps(table, hand, holders, played, held),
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


def _steps(
    table: Table, hand: ScoredHandJson, holders: Holders, played: _Plays, held: list[Cards]
) -> list[Step]:
    tricks: tuple[Trick, ...] = hand["tricks"]
    leftovers, steps = tuple(hand["leftovers"]), []
    for number, trick in enumerate(tricks, 1):
        names = [holders.name(seat, played[number, seat]["seq"]) for seat in range(len(held))]
        taken = piles(tricks[:number], leftovers, len(names), table.rules.leftovers_trick)
        plays = []
        for place, card in enumerate(trick.cards):
            seat = (trick.leader + place) % len(names)
            points = sum(map(table.rules.points, taken[seat].cards))
            # A person is not to blame for a card that a bot chose for them.
            by_bot = played[number, seat]["by"] != "player" and bool(table.seats[seat].player_id)
            plays.append(
                Played(names[seat], card, held[seat], by_bot, seat == trick.winner, points)
            )
            held[seat] = without(held[seat], [card])
        steps.append(
            Step(trick.points, None if trick.winner is None else names[trick.winner], plays)
        )
    return steps


def _cards_played(table: Table, hand: ScoredHandJson) -> _Plays:
    """In a set, the other hands' events lie between them."""
    played: _Plays = {}
    for after in range(hand["start_seq"], table.match.seq, _EVENTS_AT_A_TIME):
        for event in events_after(table.match, None, after, _EVENTS_AT_A_TIME):
            if event["type"] == "card_played" and event["hand"] == hand["number"]:
                played[event["trick"], event["seat"]] = event
        if len(played) == len(hand["plays"]):
            return played
    raise DamagedMatch(table.match.pk)
