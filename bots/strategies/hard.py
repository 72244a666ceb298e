"""The learned policy, with a glance two turns ahead wherever that is likely to pay."""

from bots.fast.position import Position
from bots.fast.search import Budget, Race
from bots.strategies.endings import beaten_cards
from bots.strategies.maxims import candidates
from games.engine.commands import Choice, Pass, Play
from games.engine.view import View

_BUDGET = Budget(passes=1000, worlds_a_round=5, worthwhile=0.1)
_CLOSE = 14  # the log-odds by which a candidate may trail
_HORIZON = 2


def choose(view: View, seed: int) -> Choice:
    position = Position.of(view)
    allowed, _ = candidates(view, position, passes=1, first_only=True)
    best = next(iter(allowed))
    if position.picks_left:  # Passes differ too little for a glance to tell them apart.
        return Pass(best)
    field = {line: logit for line, logit in allowed.items() if allowed[best] - logit < _CLOSE}
    if len(field) > 1:
        race = Race(position, field, seed, glance=_HORIZON)
        race.run(_BUDGET)
        winner = race.winner()
        # `candidates` solved the ending only for its first card, so check any other winner.
        if winner != best and winner[0] not in beaten_cards(view, position, winner[0]):
            best = winner
    return Play(best[0])
