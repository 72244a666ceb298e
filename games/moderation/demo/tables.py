"""Playing matches quickly, at dates in the past."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from games.engine.cards import rank_of
from games.engine.commands import Act, By, Choice, Pass, Play
from games.engine.presets import DEFAULT_PRESET, resolve_rules
from games.engine.tricks import winning_card, winning_seat
from games.engine.view import PassPrompt, PlayPrompt, View
from games.lobby import creation
from games.matches.absences import note_move
from games.matches.changes import changing
from games.matches.models import Actor, Seat, SeatKind, Visibility
from games.matches.opening import Opening
from games.matches.seating import fill_with_bots, take_seat
from games.matches.settling import settle
from games.matches.table import Table
from players.models import Player

DAY_SECONDS = 86_400


def open_table(
    people: Sequence[Player], at: datetime, hands: int = 100, rated: bool = False
) -> str:
    rules = resolve_rules(DEFAULT_PRESET, {"max_hands": hands})
    seats = [Seat(kind=SeatKind.OPEN) for _ in range(rules.players)]
    seats[: len(people)] = [Seat(kind=SeatKind.INVITED, player=person) for person in people]
    seats[0].kind = SeatKind.PLAYER
    opening = Opening(
        rules=rules,
        seats=seats,
        preset=DEFAULT_PRESET,
        created_at=at,
        turn_seconds=DAY_SECONDS,
        visibility=Visibility.PUBLIC if rated else Visibility.PRIVATE,
        rated=rated,
        quick=rated,
    )
    return creation.open_table(people[0], opening).match.pk


@contextmanager
def started(people: Sequence[Player], at: datetime, **options: Any) -> Iterator[Table]:
    """A dealt match, with bots in the spare seats, whose time stands at `at`."""
    with changing(open_table(people, at, **options)) as table:
        table.now = at
        for person in people[1:]:
            take_seat(table, person)
        fill_with_bots(table, "medium", Actor.PLAYER)
        settle(table)
        yield table


def play(
    table: Table,
    moves: int = 10_000,
    seconds_a_move: int = 4,
    allies: Collection[Player] = (),
    absent: Player | None = None,
) -> None:
    """Make `moves` moves, and then any that bots owe.

    `allies` spare each other, and `absent` runs out of time.
    """
    friends = {seat.number for seat in table.seats if seat.player in allies}
    while table.waiting_for and (moves > 0 or table.bot_seats_due):
        moves -= 1
        seat = table.seats[table.waiting_for[0]]
        by: By = "bot" if not seat.is_present else "clock" if seat.player == absent else "player"
        table.now += timedelta(seconds=DAY_SECONDS if by == "clock" else seconds_a_move)
        spared = friends - {seat.number} if seat.number in friends else set()
        table.run(Act(seat.number, _choose(table.view(seat.number), spared), by))
        note_move(table, seat, by)
        settle(table)


def _choose(view: View, spared: set[int]) -> Choice:
    """Shed the costliest card that loses the trick, but spare an ally."""
    prompt = view.you and view.you.prompt
    assert isinstance(prompt, PassPrompt | PlayPrompt)
    by_cost = sorted(prompt.legal, key=lambda card: (view.rules.points(card), rank_of(card)))
    if isinstance(prompt, PassPrompt):
        return Pass(tuple(by_cost[-prompt.count :]))
    trick = view.hand.trick if view.hand else None
    assert trick is not None
    if not trick.cards or winning_seat(trick, view.rules.players) in spared:
        return Play(by_cost[0])
    losing = [card for card in by_cost if winning_card((*trick.cards, card)) != card]
    return Play(losing[-1] if losing else by_cost[0])
