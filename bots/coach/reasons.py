"""Why a move makes sense, in plain words.

The search knows that a move is good, not why. So each reason states only what follows for
certain from the seat's own view, and the first that fits the move is given.
"""

from typing import NamedTuple, assert_never

from bots.coach.facts import FactJson
from bots.coach.pass_reasons import pass_facts
from bots.coach.play_reasons import Outlook
from bots.coach.wording import worded
from bots.strategies.knowledge import Knowledge
from bots.strategies.match_sense import moon_outcome
from games.engine.commands import Choice, Moon, Pass, Play
from games.engine.view import MoonPrompt, View


class Reason(NamedTuple):
    code: str
    text: str
    facts: list[FactJson]  # the most important first


def explain(view: View, choice: Choice) -> Reason:
    match choice:
        case Pass():
            facts = list(pass_facts(Knowledge(view), choice.cards))
        case Play():
            facts = [next(Outlook(Knowledge(view), choice.card).facts())]
        case Moon():
            facts = [_moon_fact(view, choice)]
        case _:
            assert_never(choice)
    return Reason(facts[0]["code"], " ".join(map(worded, facts)), facts)


def _moon_fact(view: View, moon: Moon) -> FactJson:
    assert view.you is not None
    assert isinstance(view.you.prompt, MoonPrompt)
    outcome = moon_outcome(view, moon)
    if outcome > 0:
        return FactJson(code="wins_match")
    if outcome == 0 and moon_outcome(view, Moon(0, view.you.prompt.points)) < 0:
        return FactJson(code="keeps_match_alive")
    return FactJson(code="gains_ground", points=moon.subtract + moon.add)
