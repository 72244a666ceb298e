"""What a played-out hand scores, and when the match is over."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from games.engine.cards import QUEEN_OF_SPADES, Card, Cards, sort_cards, without
from games.engine.commands import Moon
from games.engine.events import MoonShot
from games.engine.hand import HandState
from games.engine.rules import Rules
from games.engine.state import Result
from games.engine.tricks import Pile, piles

PartCode: TypeAlias = Literal[
    "penalty_cards",
    "bonus_cards",
    "undealt_cards",
    "moon_shot",
    "moon_subtracted",
    "moon_added",
    "revoke",
    "revoke_with_queen",
    "revoke_excused",
    "queen_excused",
    "no_tricks",
    "no_tricks_denied",
    "reset",
]


@dataclass(frozen=True, slots=True)
class ScorePart:
    """What one rule did to a score."""

    code: PartCode
    points: int
    seat: Annotated[int | None, "Who took the cards, or shot the moon."] = None
    cards: Cards = ()
    sun: Annotated[bool, "The moon took every trick, and counted double."] = False


Parts: TypeAlias = tuple[ScorePart, ...]


def moon_shot(rules: Rules, hand: HandState) -> MoonShot | None:
    """The moon in a played-out hand, if there is one. A team's moon names its lower seat."""
    if rules.moon == "off":
        return None
    for seat, pile in enumerate(side_piles(rules, hand)):
        if _penalty(rules, pile) == rules.penalty_total and seat not in hand.revokers:
            points = rules.moon_worth * (2 if _is_sun(rules, pile) else 1)
            return MoonShot(seat, points, hand.number)
    return None


def is_valid_moon(rules: Rules, points: int, moon: Moon) -> bool:
    if not (0 <= moon.subtract <= points and 0 <= moon.add <= points):
        return False
    if rules.moon == "choose":
        return moon in (Moon(0, points), Moon(points, 0))
    return rules.moon == "free" or moon.subtract + moon.add == points


def score_hand(rules: Rules, hand: HandState, moon: Moon | None) -> tuple[int, ...]:
    """Each seat's score, before any reset. Partners each get their team's score."""
    return tuple(sum(part.points for part in parts) for parts in _parts(rules, hand, moon))


def score_parts(
    rules: Rules, hand: HandState, moon: Moon | None, totals_before: Sequence[int]
) -> tuple[Parts, ...]:
    """For each seat, everything in this hand that changed its total. Partners have the same."""
    scores = score_hand(rules, hand, moon)
    landed = [total + score for total, score in zip(totals_before, scores, strict=True)]
    drops = (new - old for new, old in zip(after_resets(rules, landed), landed, strict=True))
    return tuple(
        (*parts, ScorePart("reset", drop)) if drop else parts
        for parts, drop in zip(_parts(rules, hand, moon), drops, strict=True)
    )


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


def _is_sun(rules: Rules, pile: Pile) -> bool:
    return rules.sun and pile.tricks == rules.hand_size


def _parts(rules: Rules, hand: HandState, moon: Moon | None) -> tuple[Parts, ...]:
    """Each seat's score before any reset, as what makes it up."""
    taken = piles(hand.tricks, hand.leftovers, rules.players, rules.leftovers_trick)
    sides = side_piles(rules, hand)
    by_side = []
    for side, pile in enumerate(sides):
        parts = [
            part for seat in rules.team_of(side) for part in _cards(rules, hand, seat, taken[seat])
        ]
        if moon is None:
            parts += _revokes(rules, pile, side, hand.revokers)
            if rules.no_tricks_bonus and not pile.tricks:
                parts.append(ScorePart("no_tricks", -rules.no_tricks_bonus))
        else:
            parts += _moon(rules, hand, moon, sides, side)
        by_side.append(tuple(parts))
    return tuple(by_side[seat % rules.sides] for seat in range(rules.players))


def _cards(rules: Rules, hand: HandState, seat: int, pile: Pile) -> Iterator[ScorePart]:
    """The cards that count in one seat's pile."""
    takers = (trick.winner for trick in hand.tricks[rules.leftovers_trick - 1 :])
    took_undealt = next((taker for taker in takers if taker is not None), None) == seat
    undealt = hand.leftovers if took_undealt else ()
    played = without(pile.cards, undealt)
    kinds: dict[PartCode, list[Card]] = {
        "penalty_cards": [card for card in played if rules.points(card) > 0],
        "bonus_cards": [card for card in played if rules.points(card) < 0],
        "undealt_cards": [card for card in undealt if rules.points(card)],
    }
    for code, cards in kinds.items():
        if cards:
            yield ScorePart(code, sum(map(rules.points, cards)), seat, sort_cards(cards))


def _revokes(rules: Rules, pile: Pile, seat: int, revokers: tuple[int, ...]) -> Iterator[ScorePart]:
    """Revokes move the queen's cost to the revokers."""
    queen, took_queen = rules.points(QUEEN_OF_SPADES), QUEEN_OF_SPADES in pile.cards
    if seat in revokers and took_queen:
        yield ScorePart("revoke_with_queen", rules.penalty_total - _penalty(rules, pile))
    elif seat in revokers:
        yield ScorePart("revoke", queen)
    elif revokers and took_queen:
        yield ScorePart("queen_excused", -queen)


def _moon(
    rules: Rules, hand: HandState, moon: Moon, sides: Sequence[Pile], side: int
) -> Iterator[ScorePart]:
    shooter = hand.shooter
    assert shooter is not None
    sun = _is_sun(rules, sides[shooter])
    if side == shooter:
        yield ScorePart("moon_shot", -_penalty(rules, sides[side]), shooter, sun=sun)
        if moon.subtract:
            yield ScorePart("moon_subtracted", -moon.subtract, shooter, sun=sun)
    elif moon.add:
        yield ScorePart("moon_added", moon.add, shooter, sun=sun)
    if side in hand.revokers:
        yield ScorePart("revoke_excused", 0)
    if rules.no_tricks_bonus and not sides[side].tricks:
        yield ScorePart("no_tricks_denied", 0)
