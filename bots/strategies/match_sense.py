"""Playing for the match, not the hand: who would win if it ended on these totals."""

from collections.abc import Sequence

from bots.fast.unscored import is_last_unscored, unscored_before
from games.engine.commands import Moon
from games.engine.rules import Rules
from games.engine.scoring import after_resets, automatic_moon, match_result
from games.engine.tricks import piles
from games.engine.view import MoonPrompt, View


def lead(totals: Sequence[int], side: int) -> int:
    """How far `side` is ahead of its best opponent; negative when it is behind."""
    return min(total for other, total in enumerate(totals) if other != side) - totals[side]


def verdict(view: View, totals: Sequence[int], side: int) -> float:
    """For `side`, if the hand leaves these `totals`: 1 a win, 0.5 a shared one, -1 a loss.

    It is 0 if the match goes on, or if other hands of the set have yet to be counted.
    """
    assert view.hand is not None
    if not is_last_unscored(view):
        return 0
    result = match_result(view.rules, after_resets(view.rules, totals), view.hand.number)
    if result is None:
        return 0
    if side not in result.winners:
        return -1
    return 1 if len(result.winners) == 1 else 0.5


def totals_after_moon(view: View, shooter: int, moon: Moon) -> list[int]:
    """Each side's total if the hand ended now in a moon. Bonus cards stay with their takers."""
    assert view.hand is not None
    rules = view.rules
    totals = [
        seat.total + (-moon.subtract if seat.seat == shooter else moon.add)
        for seat in view.seats[: rules.sides]
    ]
    taken = piles(view.hand.tricks, view.hand.leftovers, rules.players, rules.leftovers_trick)
    for seat, pile in enumerate(taken):
        totals[seat % rules.sides] += sum(min(rules.points(card), 0) for card in pile.cards)
    return totals


def moon_choices(rules: Rules, points: int) -> list[Moon]:
    """The ways to score a moon that are worth a thought."""
    if rules.moon == "free":
        return [Moon(points, add) for add in range(points + 1)]
    if rules.moon == "split":
        return [Moon(points - add, add) for add in range(points + 1)]
    add, subtract = Moon(0, points), Moon(points, 0)
    return {"add": [add], "subtract": [subtract]}.get(rules.moon, [add, subtract])


def moons_open_to(view: View, shooter: int) -> list[Moon]:
    """How a moon that a side shot in this hand could be scored."""
    assert view.hand is not None
    rules = view.rules
    if rules.moon != "auto" or unscored_before(view):
        return moon_choices(rules, rules.moon_worth)
    by_seat = totals_after_moon(view, shooter, Moon(0, 0)) * (rules.players // rules.sides)
    return [automatic_moon(rules, rules.moon_worth, shooter, by_seat, view.hand.number)]


def moon_outcome(view: View, moon: Moon) -> float:
    """The `verdict` for the viewer's side, if it shoots the moon and scores it so."""
    side = _side(view)
    return verdict(view, totals_after_moon(view, side, moon), side)


def own_moon_loses(view: View) -> bool:
    """Whether the viewer's moon would end the match early in a loss, however it is scored."""
    assert view.hand is not None
    return view.hand.number < view.rules.max_hands and all(
        moon_outcome(view, moon) < 0 for moon in moons_open_to(view, _side(view))
    )


def rank_moons(view: View, prompt: MoonPrompt, also: Moon | None = None) -> list[Moon]:
    """Best first: win now, or stay alive; then gain most; then hurry if ahead, stall if behind."""
    side = _side(view)
    before = totals_after_moon(view, side, Moon(0, 0))

    def merit(moon: Moon) -> tuple[float, int, int]:
        totals = [total + moon.add for total in before]
        totals[side] = before[side] - moon.subtract
        margin = lead(after_resets(view.rules, totals), side)
        haste = moon.add if margin > 0 else -moon.add
        return verdict(view, totals, side), margin, haste

    moons = moon_choices(view.rules, prompt.points)
    if also is not None and also not in moons:
        moons.append(also)
    return sorted(moons, key=merit, reverse=True)


def _side(view: View) -> int:
    assert view.you is not None
    return view.you.seat % view.rules.sides
