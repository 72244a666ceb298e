"""Training a policy-shaped network: each step plays fresh hands and learns from them once."""

from abc import ABC, abstractmethod
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from bots.fast.jit import Array, Record, blank
from bots.fast.policy import POLICY
from bots.fast.rng import new_rng
from bots.fast.styles import OWN, SHARES, STYLES
from bots.fast.weights import as_network
from bots.training import optimizer
from bots.training.batches import BATCH
from bots.training.learner import Backprop, Imitation
from bots.training.optimizer import Matrices
from bots.training.selfplay import play_batch
from bots.training.tables import training_settings
from bots.training.teachers import TEACHERS, teach_batch

_BATCHES_PER_STEP = 4
_AVERAGED_STEPS = 500


class BadCheckpoint(Exception):
    pass


@dataclass(frozen=True)
class Hyperparameters:
    rate: float
    entropy_bonus: float = 0.0
    trace: float = 0.0  # lambda: how far an advantage trusts the result over the critic
    sparring: float = 0.0  # the share of seats that the rival plays


class Trainer(ABC):
    """Its weights depend on the seed and hyperparameters, not on threads or interruptions."""

    def __init__(self, weights: Matrices, seed: int) -> None:
        self.seed = seed
        self.weights = {name: matrix.copy() for name, matrix in weights.items()}
        self.state = optimizer.new_state(self.weights)
        # A running mean of the weights sheds the noise of the last steps, and is what plays.
        self.average = {name: matrix.copy() for name, matrix in weights.items()}
        self.counts = np.zeros(2, np.int64)
        self._settings = training_settings()
        self._batches = [blank(BATCH)[0] for _ in range(_BATCHES_PER_STEP)]

    @property
    def steps(self) -> int:
        return int(self.counts[0])

    @property
    def hands(self) -> int:
        return int(self.counts[1])

    @abstractmethod
    def _study(self, params: Hyperparameters, rng: Array, batch: Record) -> Backprop:
        """Fill a batch, and find its gradients."""

    def step(self, params: Hyperparameters, pool: Executor) -> list[Backprop]:
        def study(number: int, batch: Record) -> Backprop:
            return self._study(params, new_rng(self.seed, self.steps, number), batch)

        def learn(name: str) -> None:
            gradient = np.add.reduce([result.gradients[name] for result in results]) / decisions
            matrix = self.weights[name]
            optimizer.descend(name, matrix, gradient, self.state, self.steps, params.rate)

        results = list(pool.map(study, range(_BATCHES_PER_STEP), self._batches))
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
        return self.weights | self.state | average | {"counts": self.counts}


class PolicyTrainer(Trainer):
    """Actor-critic, against itself and against a `rival` that has a logit for each style."""

    def __init__(
        self, weights: Matrices, seed: int, rival: Matrices | None = None, shares: Array = SHARES
    ) -> None:
        super().__init__(weights, seed)
        self._rival = {name: (rival or weights)[name].copy() for name in POLICY.names or ()}
        self._rival_shares = shares / (shares.sum() - shares[OWN])

    def _study(self, params: Hyperparameters, rng: Array, batch: Record) -> Backprop:
        shares = self._rival_shares * params.sparring
        shares[OWN] = 1 - params.sparring
        policy, rival = as_network(self.weights, POLICY), as_network(self._rival, POLICY)
        play_batch(policy, rival, shares, self._settings, rng, batch)
        return Backprop(self.weights, batch, params.entropy_bonus, params.trace)

    def _arrays(self) -> Matrices:
        rival = {f"{name}.rival": matrix for name, matrix in self._rival.items()}
        return super()._arrays() | rival


class MimicTrainer(Trainer):
    """Starts as `policy` in every style, and learns to play each as its teacher does."""

    def __init__(self, policy: Matrices, apprentice: Matrices, seed: int) -> None:
        weights = {name: policy[name] for name in POLICY.names or ()}
        weights["logit"] = in_every_style(policy["logit"]) / 4  # Most styles are less sure.
        super().__init__(weights, seed)
        self._policy, self._apprentice = as_network(policy, POLICY), as_network(apprentice, POLICY)

    def _study(self, params: Hyperparameters, rng: Array, batch: Record) -> Backprop:
        teachers = blank(TEACHERS)[0]
        teachers["policy"], teachers["apprentice"] = self._policy, self._apprentice
        teach_batch(teachers, self._settings, rng, batch)
        return Imitation(self.weights, batch)


def in_every_style(logit: Array) -> Array:
    return logit[:, [OWN] * STYLES]
