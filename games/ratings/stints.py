"""Each person's part in a match. A substitute shares a seat with whoever left it."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from games.engine.events import CardPlayed, CardsPassed
from games.matches.formats import load_event
from games.matches.log.reader import moves_by
from games.matches.models import Actor, FormerSeat, Seat, SeatKind
from games.matches.selectors import handovers
from games.matches.table import Table
from players.models import Player


@dataclass(frozen=True)
class Stint:
    player: Player
    seat: int
    away: str
    timeouts: int
    hands: frozenset[int]  # the numbers of those that were scored while the seat was theirs
    is_substitute: bool


def stints_in(table: Table) -> list[Stint]:
    """One for each person. If they sat twice, the later time says how it ended."""
    stints: dict[Player, Stint] = {}
    scored_before: dict[int, int] = defaultdict(int)
    first_players: dict[int, Player] = {}

    def add(held: Seat | FormerSeat, player: Player, scored: int) -> None:
        hands = frozenset(range(scored_before[held.number] + 1, scored + 1))
        scored_before[held.number], timeouts = scored, held.timeouts
        if (first := stints.get(player)) and first.seat == held.number:
            hands, timeouts = hands | first.hands, timeouts + first.timeouts
        is_substitute = first_players.setdefault(held.number, player) != player
        stints[player] = Stint(player, held.number, held.away, timeouts, hands, is_substitute)

    if table.has_substitutes:
        for former in handovers(table.match).select_related("player"):
            add(former, former.player, former.hands_scored)
    for seat in table.seats:
        if seat.kind == SeatKind.PLAYER and seat.player:
            add(seat, seat.player, len(table.state.scores))
    return list(stints.values())


def own_shares(table: Table, seats: Collection[int]) -> dict[int, float]:
    """For each of these seats, the share of its moves that its player made, and not a bot.

    The cards of a hand that finished early were nobody's, so they are left out.
    """
    own = Counter(move.seat for move in moves_by(table.match.pk, seats, [Actor.PLAYER]))
    return {seat: own[seat] / max(1, own[seat] + table.seats[seat].bot_moves) for seat in seats}


def hands_with_a_bot(table: Table, seats: Collection[int]) -> dict[int, set[int]]:
    """For each of these seats, the numbers of the hands in which a bot passed or played for it."""
    hands: dict[int, set[int]] = defaultdict(set)
    for move in moves_by(table.match.pk, seats, [Actor.BOT, Actor.CLOCK]):
        if isinstance(event := load_event(move.events[0]), CardPlayed | CardsPassed):
            hands[event.seat].add(event.hand)
    return hands
