"""Why a move makes sense, in plain words.

The search knows that a move is good, not why. So each reason states only what follows for
certain from the seat's own view, and the first that fits the move is given.
"""

from typing import NamedTuple, assert_never

from bots.coach.facts import FactJson
from bots.coach.moon_reasons import moon_fact
from bots.coach.pass_reasons import pass_facts
from bots.coach.play_reasons import Outlook
from bots.coach.wording import worded
from bots.strategies.knowledge import Knowledge
from games.engine.commands import Choice, Moon, Pass, Play
from games.engine.view import View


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
            facts = [moon_fact(view, choice)]
        case _:
            assert_never(choice)
    return Reason(facts[0]["code"], worded(facts), facts)
