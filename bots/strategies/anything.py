"""The weakest player there is."""

import random
from typing import assert_never

from bots.strategies.match_sense import moon_choices
from games.engine.commands import Choice, Pass, Play
from games.engine.view import MoonPrompt, PassPrompt, PlayPrompt, View


def any_legal_move(view: View, seed: int) -> Choice:
    assert view.you is not None
    assert view.you.prompt is not None
    prompt, rng = view.you.prompt, random.Random(seed)
    match prompt:
        case PassPrompt():
            return Pass(tuple(rng.sample(prompt.legal, prompt.count)))
        case PlayPrompt():
            return Play(rng.choice(prompt.legal))
        case MoonPrompt():
            return rng.choice(moon_choices(view.rules, prompt.points))
        case _:
            assert_never(prompt)
