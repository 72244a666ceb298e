"""The kinds of player that `expert` expects to meet. The mimic network plays like each."""

import numpy as np

from bots.fast.jit import Array, inner
from bots.fast.rng import uniform

# `bots.training.teachers` plays them. `OWN` is the policy itself.
OWN, KEEN, APPRENTICE, HABITUAL, RECKLESS, SEARCHING, CARELESS, MIXED = range(8)
STYLES = 8
# How often each is met in training.
SHARES = np.array([0.36, 0.03, 0.14, 0.12, 0.04, 0.10, 0.07, 0.14])
# What the search takes a seat for until it has played. To underrate one is the costlier mistake.
PRESUMED = (SHARES + np.eye(STYLES)[OWN]) / 2


@inner
def draw_style(shares: Array, rng: Array) -> int:
    left = uniform(rng)
    for style in range(STYLES):
        left -= shares[style]
        if left < 0:
            return style
    return OWN
