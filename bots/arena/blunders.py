"""Searching generated endings for plain blunders: cards that another beats in every deal."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from bots import strategies
from bots.fast.endings import weigh_ending
from bots.fast.position import Position
from bots.strategies.endings import SOLVED_CARDS, cards_left, is_ending
from games.engine.cards import rank_of
from games.engine.commands import Act, Choice, Play
from games.engine.dealing import shuffled_deal
from games.engine.play import advance
from games.engine.rules import Rules
from games.engine.state import State
from games.engine.view import PlayPrompt, View, view

_JUDGES_NODES = 3_000_000  # the solver's budget, larger than any bot's
# Careless and greedy seats reach the odd endings, and the near moons, that good play seldom does.
_STYLES = ("easy", "easy", "random", "greedy")


@dataclass
class Findings:
    """For the endings of one size."""

    endings: int = 0  # in which there was a choice
    unsolved: int = 0  # too large to judge in every deal, and so left out
    traps: int = 0  # in which some legal card is beaten
    blunders: Counter[str] = field(default_factory=Counter)


def search(rules: Rules, levels: Sequence[str], deals: int, seed: int) -> tuple[Findings, Findings]:
    """The findings for the endings that bots solve, and for the longer ones that they sample."""
    solved, sampled = Findings(), Findings()
    for index in range(deals):
        for seen in endings(rules, seed, index):
            findings = solved if cards_left(seen) <= SOLVED_CARDS else sampled
            ending = weigh_ending(Position.of(seen), _JUDGES_NODES)
            findings.endings += 1
            findings.unsolved += not ending.exact
            if ending.exact and ending.beaten:
                findings.traps += 1
                for level in levels:
                    choice = strategies.choose(level, seen, seed)
                    findings.blunders[level] += choice in [Play(c) for c in ending.beaten]
    return solved, sampled


def endings(rules: Rules, seed: int, index: int) -> Iterator[View]:
    """The choices in the last tricks of one hand. One hand in three comes late in a match."""
    rng = random.Random(f"{seed}:{index}")
    styles = rng.choices(_STYLES, k=rules.players)
    skipped = index % min(len(rules.pass_cycle), rules.max_hands)
    state = State.new(rules, skipped)
    if index % 3 == 2:
        totals = tuple(rng.randrange(rules.target // 2, rules.target) for _ in range(rules.sides))
        state = replace(state, totals=totals * (rules.players // rules.sides))
    state, _ = advance(state, shuffled_deal(rules, str(seed).encode(), str(index), skipped + 1))
    while state.waiting_for:
        seat = state.waiting_for[0]
        seen = view(state, seat)
        assert seen.you is not None
        prompt = seen.you.prompt
        if isinstance(prompt, PlayPrompt) and len(prompt.legal) > 1 and is_ending(seen):
            yield seen
        state, _ = advance(state, Act(seat, _move(styles[seat], seen, rng)))


def _move(style: str, seen: View, rng: random.Random) -> Choice:
    assert seen.you is not None
    prompt = seen.you.prompt
    if style == "easy" or not isinstance(prompt, PlayPrompt):
        return strategies.choose("easy", seen, rng.getrandbits(32))
    return Play(rng.choice(prompt.legal) if style == "random" else max(prompt.legal, key=rank_of))
