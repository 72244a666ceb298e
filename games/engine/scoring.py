"""What a played-out hand scores, and when the match is over."""

from collections.abc import Sequence

from games.engine.cards import QUEEN_OF_SPADES
from games.engine.commands import Moon
from games.engine.events import MoonShot
from games.engine.hand import HandState
from games.engine.rules import Rules
from games.engine.state import Result
from games.engine.tricks import Pile, piles


def moon_shot(rules: Rules, hand: HandState) -> MoonShot | None:
    """The moon in a played-out hand, if there is one. A team's moon names its lower seat."""
    if rules.moon == "off":
        return None
    for seat, pile in enumerate(side_piles(rules, hand)):
        if _penalty(rules, pile) == rules.penalty_total and seat not in hand.revokers:
            sun = rules.sun and pile.tricks == rules.hand_size
            return MoonShot(seat, rules.moon_worth * (2 if sun else 1), hand.number)
    return None


def is_valid_moon(rules: Rules, points: int, moon: Moon) -> bool:
    if not (0 <= moon.subtract <= points and 0 <= moon.add <= points):
        return False
    if rules.moon == "choose":
        return moon in (Moon(0, points), Moon(points, 0))
    return rules.moon == "free" or moon.subtract + moon.add == points


def score_hand(rules: Rules, hand: HandState, moon: Moon | None) -> tuple[int, ...]:
    """Each seat's score, before any reset. Partners each get their team's score."""
    by_side = []
    for side, pile in enumerate(side_piles(rules, hand)):
        bonus = sum(min(rules.points(card), 0) for card in pile.cards)
        if moon is not None:
            by_side.append(bonus + (-moon.subtract if side == hand.shooter else moon.add))
        else:
            relief = 0 if pile.tricks else rules.no_tricks_bonus
            by_side.append(bonus + _charged(rules, pile, side, hand.revokers) - relief)
    return tuple(by_side[seat % rules.sides] for seat in range(rules.players))


def after_resets(rules: Rules, totals: Sequence[int]) -> tuple[int, ...]:
    """The totals, with any that equals the target halved if `reset_at_target` is on."""
    if not rules.reset_at_target:
        return tuple(totals)
    return tuple(total // 2 if total == rules.target else total for total in totals)


def automatic_moon(
    rules: Rules, points: int, shooter: int, totals: Sequence[int], hand_number: int
) -> Moon:
    """How a moon scores where the shooter has no say. `totals` include the hand's bonus cards."""
    add, subtract = Moon(0, points), Moon(points, 0)
    if rules.moon != "auto":
        return add if rules.moon == "add" else subtract
    team = rules.team_of(shooter)
    added = after_resets(
        rules, [total if seat in team else total + points for seat, total in enumerate(totals)]
    )
    if max(added) < rules.ending_total:
        return add
    result = match_result(rules, added, hand_number)
    return add if result is not None and shooter in result.winners else subtract


def match_result(rules: Rules, totals: Sequence[int], hands_played: int) -> Result | None:
    """The result if the match ends on these totals, or None if another hand follows."""
    by_side = totals[: rules.sides]
    if hands_played < rules.max_hands:
        tied = by_side.count(min(by_side)) > 1
        if max(by_side) < rules.ending_total or (tied and rules.ties == "play_on"):
            return None
    return result_on(rules, totals)


def result_on(rules: Rules, totals: Sequence[int]) -> Result:
    by_side = totals[: rules.sides]
    places = tuple(1 + sum(other < total for other in by_side) for total in totals)
    return Result(tuple(seat for seat, place in enumerate(places) if place == 1), places)


def side_piles(rules: Rules, hand: HandState) -> list[Pile]:
    """What each seat, or each team, has taken."""
    taken = piles(hand.tricks, hand.leftovers, rules.players, rules.leftovers_trick)
    teams = ([taken[seat] for seat in rules.team_of(side)] for side in range(rules.sides))
    return [
        Pile(tuple(card for pile in team for card in pile.cards), sum(pile.tricks for pile in team))
        for team in teams
    ]


def _penalty(rules: Rules, pile: Pile) -> int:
    return sum(max(rules.points(card), 0) for card in pile.cards)


def _charged(rules: Rules, pile: Pile, seat: int, revokers: tuple[int, ...]) -> int:
    """A pile's penalty points, once revokes have moved the queen's cost to the revokers."""
    queen, took_queen = rules.points(QUEEN_OF_SPADES), QUEEN_OF_SPADES in pile.cards
    if seat in revokers:
        return rules.penalty_total if took_queen else _penalty(rules, pile) + queen
    return _penalty(rules, pile) - (queen if revokers and took_queen else 0)
