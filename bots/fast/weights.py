"""The trained networks, as a file of plain arrays."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from bots.fast.belief import BELIEF
from bots.fast.critic import CRITIC
from bots.fast.jit import Array, Record, blank
from bots.fast.policy import POLICY

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")  # `hard`'s
EXPERT_FILE, MIMIC_FILE = map(WEIGHTS_FILE.with_name, ("expert.npz", "mimic.npz"))
NETWORKS = np.dtype([("policy", POLICY), ("critic", CRITIC), ("belief", BELIEF)])


def to_bfloat16(matrix: Array) -> Array:
    """The top half of each float32's bits, rounded."""
    return ((matrix.view(np.uint32) + 0x8000) >> 16).astype(np.uint16)


def from_bfloat16(halves: Array) -> Array:
    return (halves.astype(np.uint32) << 16).view(np.float32)


@cache
def networks(path: Path) -> Record:
    """A file of weights as a `NETWORKS` record."""
    loaded = blank(NETWORKS)
    for part in NETWORKS.names or ():
        loaded[part] = read_network(path, NETWORKS[part])
    return loaded[0]


@cache
def mimic() -> Record:
    return read_network(MIMIC_FILE, POLICY)


def read_network(path: Path, layout: np.dtype[Any]) -> Record:
    """Features that the file lacks get no weight, and a single style stands for them all."""
    loaded = blank(layout)[0]
    with np.load(path, allow_pickle=False) as saved:
        for name in layout.names or ():
            matrix = saved[name]
            loaded[name][: len(matrix)] = matrix
    return loaded


def as_network(matrices: dict[str, Array], layout: np.dtype[Any]) -> Record:
    network = blank(layout)[0]
    for name in layout.names or ():
        network[name] = to_bfloat16(matrices[name])
    return network


def as_matrices(network: Record) -> dict[str, Array]:
    return {name: from_bfloat16(network[name]) for name in network.dtype.names}


def write_weights(path: Path, matrices: dict[str, Array]) -> None:
    halves = {name: to_bfloat16(matrix) for name, matrix in matrices.items()}
    np.savez_compressed(path, allow_pickle=False, **halves)
