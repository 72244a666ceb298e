"""Why a move makes sense, in plain words.

The search knows that a move is good, not why. So each reason states only what follows for
certain from the seat's own view, and the first that fits the move is given.
"""

from typing import assert_never

from bots.coach.pass_reasons import pass_reason
from bots.coach.play_reasons import play_reason
from bots.coach.wording import Statement, stated
from bots.strategies.knowledge import Knowledge
from bots.strategies.match_sense import moon_outcome
from games.engine.commands import Choice, Moon, Pass, Play
from games.engine.view import MoonPrompt, View


def explain(view: View, choice: Choice) -> Statement:
    match choice:
        case Pass():
            return pass_reason(Knowledge(view), choice.cards)
        case Play():
            return play_reason(Knowledge(view), choice.card)
        case Moon():
            return _moon_reason(view, choice)
        case _:
            assert_never(choice)


def _moon_reason(view: View, moon: Moon) -> Statement:
    assert view.you is not None
    assert isinstance(view.you.prompt, MoonPrompt)
    outcome = moon_outcome(view, moon)
    if outcome > 0:
        return stated(code="wins_match")
    if outcome == 0 and moon_outcome(view, Moon(0, view.you.prompt.points)) < 0:
        return stated(code="keeps_match_alive")
    return stated(code="gains_ground", points=moon.subtract + moon.add)
