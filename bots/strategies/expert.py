"""The policy's candidate moves, raced over deals that fit what this seat has seen."""

from dataclasses import dataclass, replace
from typing import assert_never

from bots.fast.position import Position, equivalent_option
from bots.fast.search import Budget, Race
from bots.fast.weights import EXPERT_FILE
from bots.strategies.maxims import candidates
from games.engine.commands import Choice, Pass, Play
from games.engine.view import PassPrompt, PlayPrompt, View

BUDGET = Budget(passes=50_000, worlds_a_round=16, worthwhile=0.004)
_PASSES_TRIED = 8
_FIRST_WORLDS = 48  # in a ranking, for every candidate however poor
_BARRED_MARGIN = 0.1


@dataclass(frozen=True, slots=True)
class RankedChoice:
    """`expected_points` is the seat's score for the hand less the table's mean. Lower is better.

    As the match goes on, points are weighed by what they do to the chance of winning it.
    A card that is barred is put a little behind the best, if the playouts have not put it there.
    """

    choice: Choice
    expected_points: float


def choose(view: View, seed: int) -> Choice:
    position = Position.of(view, EXPERT_FILE)
    field, _ = candidates(view, position, _PASSES_TRIED)
    race = Race(position, field, seed)
    race.run(_budget(view))
    return Pass(race.winner()) if position.picks_left else Play(race.winner()[0])


def rank(view: View, seed: int, also: Choice | None = None) -> list[RankedChoice]:
    """Every legal card, or the leading passes and `also`, best first."""
    assert view.you is not None
    position, prompt = Position.of(view, EXPERT_FILE), view.you.prompt
    assert isinstance(prompt, PassPrompt | PlayPrompt)
    field, barred = candidates(view, position, _PASSES_TRIED)
    if isinstance(also, Pass):
        field.setdefault(position.line(also.cards), position.chance_of(also.cards))
    race = Race(position, field | barred, seed)
    race.sample(_FIRST_WORLDS)
    race.withdraw(barred)
    race.run(_budget(view))
    costs = race.costs()
    floor = costs[race.winner()] + _BARRED_MARGIN
    costs |= {line: max(costs[line], floor) for line in barred}
    if isinstance(prompt, PlayPrompt):
        # From the top down, so that of equal cards the one that the bots would play comes first.
        cards, tried = reversed(prompt.legal), [card for (card,) in costs]
        ranked = [
            RankedChoice(Play(card), costs[(equivalent_option(card, tried),)]) for card in cards
        ]
    elif isinstance(prompt, PassPrompt):
        ranked = [RankedChoice(Pass(cards), cost) for cards, cost in costs.items()]
    else:
        assert_never(prompt)
    return sorted(ranked, key=lambda option: option.expected_points)


def _budget(view: View) -> Budget:
    """With two decks no cards are equivalent, so each run of a network has more to score."""
    return replace(BUDGET, passes=BUDGET.passes // view.rules.decks)
