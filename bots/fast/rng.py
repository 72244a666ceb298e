"""Random numbers from a state that the caller owns, so threads never share one."""

import numpy as np

from bots.fast.jit import Array, inner


def new_rng(*seeds: int) -> Array:
    return np.random.SeedSequence([seed % 2**64 for seed in seeds]).generate_state(1, np.uint64)


@inner
def uniform(rng: Array) -> float:
    """The next number in [0, 1), by SplitMix64."""
    rng[0] += np.uint64(0x9E3779B97F4A7C15)
    return scrambled(rng[0])


@inner
def scrambled(key: int) -> float:
    """A number in [0, 1) that is always the same for one key."""
    mixed = np.uint64(key)
    mixed = (mixed ^ mixed >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return float(np.int64((mixed ^ mixed >> np.uint64(31)) >> np.uint64(11)) * 2.0**-53)


@inner
def new_key(rng: Array) -> int:
    return below(rng, 1 << 52)


@inner
def below(rng: Array, limit: int) -> int:
    return int(uniform(rng) * limit)
