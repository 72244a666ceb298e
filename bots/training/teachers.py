"""Hands among players of every style, recorded for the mimic to copy.

None is one of the arena's pool, which is kept for measuring, though `SEARCHING` is its `sampler`
with better playouts.
"""

import numpy as np

from bots.fast import styles
from bots.fast.game import is_settled, legal, move
from bots.fast.inputs import option_for
from bots.fast.jit import Array, Record, compiled, inner
from bots.fast.layout import MAX_SEATS
from bots.fast.policy import POLICY, draw, run_policy
from bots.fast.rng import below, new_key, uniform
from bots.pool.habits import HABITS, any_of, draw_tastes, habitual_card
from bots.pool.sampler import SAMPLER, cheapest_card
from bots.training.batches import DECISIONS, record
from bots.training.dealing import deal

_SLIPS, _CARELESS_SLIPS = 0.03, 0.3
_SEARCHED_DEALS, _PLAYOUT_SLIPS = 20, 0.1
# A `MIXED` seat borrows one of these styles for each card, as does a `CARELESS` one.
_BORROWED = (styles.OWN, styles.APPRENTICE, styles.HABITUAL, styles.HABITUAL, styles.SEARCHING)

TEACHERS = np.dtype(
    [
        ("policy", POLICY),
        ("apprentice", POLICY),  # from another seed, and briefly trained
        ("sampler", SAMPLER),
        ("habits", HABITS, MAX_SEATS),
    ]
)


@compiled
def teach_batch(teachers: Record, settings: Array, rng: Array, batch: Record) -> None:
    batch.size = batch.hands = 0
    scratch, inputs = batch.scratch, batch.scratch.inputs
    while batch.size < DECISIONS:
        setting = settings[below(rng, len(settings))]
        table, hand = setting.table, deal(setting, styles.SHARES, rng, batch.dealing)
        inputs.odds[0] = setting.odds[0]
        for seat in range(table.players):
            draw_tastes(teachers.habits[seat], rng)
        while not is_settled(table, hand):
            card = _card(teachers, table, hand, rng, scratch)
            run_policy(teachers.policy, table, hand, 0.0, scratch)
            if inputs.size > 1:
                record(table, hand, option_for(inputs, card), batch)
            move(table, hand, card)
        batch.hands += 1


@inner
def _card(teachers: Record, table: Record, hand: Record, rng: Array, scratch: Record) -> int:
    style, habits = int(hand.styles[hand.turn]), teachers.habits[hand.turn]
    if style == styles.CARELESS and uniform(rng) < _CARELESS_SLIPS:
        return any_of(legal(table, hand), rng)
    if style in (styles.CARELESS, styles.MIXED):
        style = _BORROWED[below(rng, len(_BORROWED))]
    if style in (styles.OWN, styles.KEEN, styles.APPRENTICE):
        policy = teachers.apprentice if style == styles.APPRENTICE else teachers.policy
        run_policy(policy, table, hand, 1.0 * (style == styles.KEEN), scratch)
        return int(scratch.inputs.options[draw(scratch, styles.OWN, new_key(rng))])
    habits.greedy, habits.slips = style == styles.RECKLESS, _SLIPS
    if style != styles.SEARCHING or hand.picks_left:
        return habitual_card(table, hand, habits, rng)
    habits.slips = _PLAYOUT_SLIPS
    teachers.sampler.hands[0] = hand
    seen = teachers.sampler.hands[0]
    for seat in range(table.players):
        if seat != hand.turn:
            seen.held[seat] = seen.twins[seat] = 0
    return cheapest_card(table, _SEARCHED_DEALS, habits, rng, teachers.sampler)
