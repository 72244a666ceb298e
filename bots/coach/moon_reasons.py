"""What is true of a way to score a moon."""

from bots.coach.facts import FactJson
from bots.strategies.match_sense import moon_outcome, totals_after_moon
from games.engine.commands import Moon
from games.engine.scoring import after_resets
from games.engine.view import MoonPrompt, View


def moon_fact(view: View, moon: Moon) -> FactJson:
    assert view.you is not None
    assert isinstance(view.you.prompt, MoonPrompt)
    outcome = moon_outcome(view, moon)
    if outcome > 0:
        return FactJson(code="wins_match")
    if outcome == 0 and moon_outcome(view, Moon(0, view.you.prompt.points)) < 0:
        return FactJson(code="keeps_match_alive")
    code = "gains_before_reset" if moon_resets(view, moon) else "gains_ground"
    return FactJson(code=code, points=moon.subtract + moon.add)


def moon_resets(view: View, moon: Moon) -> set[int]:
    """The sides that land on the target, and drop, if the viewer's moon is scored so."""
    assert view.you is not None
    landed = totals_after_moon(view, view.you.seat % view.rules.sides, moon)
    totals = after_resets(view.rules, landed)
    return {side for side, total in enumerate(totals) if total != landed[side]}
