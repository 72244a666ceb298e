"""Training the policy: each step plays fresh hands and learns from them once."""

from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from bots.fast.jit import Record, blank
from bots.fast.policy import POLICY
from bots.fast.rng import new_rng
from bots.fast.weights import to_bfloat16
from bots.training import optimizer
from bots.training.learner import Backprop, first_weights
from bots.training.optimizer import Matrices
from bots.training.selfplay import BATCH, play_batch
from bots.training.tables import training_settings

_BATCHES_PER_STEP = 4
_AVERAGED_STEPS = 500


class BadCheckpoint(Exception):
    pass


@dataclass(frozen=True)
class Hyperparameters:
    rate: float
    entropy_bonus: float
    trace: float  # lambda: how far an advantage trusts the result over the critic
    sparring: float = 0.0  # the share of seats that the rival policy plays


class PolicyTrainer:
    """Its weights depend on the seed and hyperparameters, not on threads or interruptions."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.weights = first_weights(seed)
        self.state = optimizer.new_state(self.weights)
        # A running mean of the weights sheds the noise of the last steps, and is what plays.
        self.average = {name: matrix.copy() for name, matrix in self.weights.items()}
        self.rival = {name: self.weights[name].copy() for name in POLICY.names or ()}
        self.counts = np.zeros(2, np.int64)
        self._settings = training_settings()
        self._policy = blank(POLICY)[0]
        self._batches = [blank(BATCH)[0] for _ in range(_BATCHES_PER_STEP)]

    @property
    def steps(self) -> int:
        return int(self.counts[0])

    @property
    def hands(self) -> int:
        return int(self.counts[1])

    def start_from(self, weights: Matrices) -> None:
        """Begin with these weights, which are also the sparring partners' from now on."""
        for matrices in (self.weights, self.average, self.rival):
            for name, matrix in matrices.items():
                matrix[...] = weights[name]

    def step(self, params: Hyperparameters, pool: Executor) -> list[Backprop]:
        def play_and_backprop(number: int, batch: Record) -> Backprop:
            batch["sparring"] = params.sparring
            play_batch(self._policy, self._settings, new_rng(self.seed, self.steps, number), batch)
            return Backprop(self.weights, batch, params.entropy_bonus, params.trace)

        def learn(name: str) -> None:
            gradient = np.add.reduce([result.gradients[name] for result in results]) / decisions
            matrix = self.weights[name]
            optimizer.descend(name, matrix, gradient, self.state, self.steps, params.rate)

        for name in POLICY.names or ():
            self._policy[name] = to_bfloat16(self.weights[name])
            rival = to_bfloat16(self.rival[name])
            for batch in self._batches:
                batch["rival"][name] = rival
        results = list(pool.map(play_and_backprop, range(_BATCHES_PER_STEP), self._batches))
        decisions = sum(result.size for result in results)
        self.counts += (1, sum(batch["hands"] for batch in self._batches))
        list(pool.map(learn, self.weights))
        for name, mean in self.average.items():
            mean += (self.weights[name] - mean) / min(1 + self.steps / 10, _AVERAGED_STEPS)
        return results

    def save(self, path: Path) -> None:
        draft = path.with_suffix(".draft.npz")
        np.savez(draft, allow_pickle=False, **self._arrays())
        draft.replace(path)

    def load(self, path: Path) -> None:
        try:
            with np.load(path, allow_pickle=False) as saved:
                for name, array in self._arrays().items():
                    array[...] = saved[name]
        except (ValueError, KeyError, EOFError, BadZipFile) as error:
            raise BadCheckpoint(f"{path} is damaged, or is for other networks.") from error

    def _arrays(self) -> Matrices:
        average = {f"{name}.average": mean for name, mean in self.average.items()}
        rival = {f"{name}.rival": matrix for name, matrix in self.rival.items()}
        return self.weights | self.state | average | rival | {"counts": self.counts}
