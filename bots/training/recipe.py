"""The whole of training: the policy and its critic, then the belief network, then the file.

A second course goes on from trained weights, among sparring partners that play by them.
"""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from rich.progress import Progress

from bots.fast.jit import Array
from bots.fast.weights import NETWORKS, from_bfloat16, write_weights
from bots.training.guessing import BeliefTrainer
from bots.training.optimizer import Matrices
from bots.training.reinforce import BadCheckpoint, Hyperparameters, PolicyTrainer

# Each row is a step, then the `Hyperparameters` at it. They are interpolated between rows.
_SCHEDULE = np.array(
    [
        (0, 0.0, 0.04, 0.8),
        (20, 0.002, 0.04, 0.8),
        (499, 0.002, 0.03, 0.8),
        (500, 0.002, 0.03, 0.5),
        (2000, 0.0015, 0.03, 0.5),
        (10_000, 0.0012, 0.02, 0.6),
        (17_250, 0.00076, 0.0148, 0.64),
        (22_000, 0.00005, 0.007, 0.7),
    ]
)
_SPARRING_SCHEDULE = np.array(
    [
        (0, 0.0, 0.012, 0.6, 0.35),
        (100, 0.0007, 0.012, 0.6, 0.35),
        (800, 0.0006, 0.011, 0.6, 0.25),
        (3000, 0.0005, 0.009, 0.6, 0.25),
        (4750, 0.00002, 0.004, 0.65, 0.25),
    ]
)
STEPS, SPARRING_STEPS = int(_SCHEDULE[-1, 0]), int(_SPARRING_SCHEDULE[-1, 0])
_BELIEF_STEPS = 3000
_STEPS_PER_CHECKPOINT = 250


def train(folder: Path, *, steps: int, seed: int, jobs: int, progress: Progress) -> Path:
    """Train in `folder`, going on from a checkpoint there. The schedule is scaled to `steps`."""
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint = folder / f"checkpoint-{steps}-steps-seed-{seed}.npz"
    weights = _train_policy(PolicyTrainer(seed), _SCHEDULE, checkpoint, steps, jobs, progress)
    belief = _train_belief(weights, max(_BELIEF_STEPS * steps // STEPS, 1), seed, progress)
    write_weights(folder / "weights.npz", weights | belief)
    return folder / "weights.npz"


def spar(
    folder: Path, start: Path, *, steps: int, seed: int, jobs: int, progress: Progress
) -> Path:
    """Like `train`, but the second course, from the weights in `start`. Keeps their belief."""
    weights, trainer = _read_weights(start), PolicyTrainer(seed)
    trainer.start_from(weights)
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint = folder / f"checkpoint-{steps}-sparring-steps-seed-{seed}.npz"
    weights |= _train_policy(trainer, _SPARRING_SCHEDULE, checkpoint, steps, jobs, progress)
    write_weights(folder / "weights.npz", weights)
    return folder / "weights.npz"


def _read_weights(path: Path) -> Matrices:
    """A feature that has been added since the file was written starts with no weight."""
    weights = {}
    try:
        with np.load(path, allow_pickle=False) as saved:
            for network in (NETWORKS[part] for part in NETWORKS.names or ()):
                for name in network.names or ():
                    weights[name] = np.zeros(network[name].shape, np.float32)
                    weights[name][: len(saved[name])] = from_bfloat16(saved[name])
    except (ValueError, KeyError, EOFError, TypeError, BadZipFile) as error:
        raise BadCheckpoint(f"{path} is not a file of weights for these networks.") from error
    return weights


def _train_policy(
    trainer: PolicyTrainer,
    schedule: Array,
    checkpoint: Path,
    steps: int,
    jobs: int,
    progress: Progress,
) -> Matrices:
    if checkpoint.exists():
        trainer.load(checkpoint)
        progress.print(f"Going on from step {trainer.steps:,} of {checkpoint}", markup=False)
    task = progress.add_task("Policy", total=steps, completed=trainer.steps)
    with ThreadPoolExecutor(jobs) as pool:
        while trainer.steps < steps:
            point = trainer.steps * schedule[-1, 0] / steps
            values = (float(np.interp(point, schedule[:, 0], column)) for column in schedule.T[1:])
            results = trainer.step(Hyperparameters(*values), pool)
            progress.advance(task)
            if trainer.steps % _STEPS_PER_CHECKPOINT == 0 or trainer.steps == steps:
                trainer.save(checkpoint)
                error, entropy = np.mean([(each.error, each.entropy) for each in results], axis=0)
                progress.print(
                    f"Step {trainer.steps:,}: {trainer.hands:,} hands, "
                    f"critic's error {error:.3f}, entropy {entropy:.3f}"
                )
    return trainer.average


def _train_belief(policy: Matrices, steps: int, seed: int, progress: Progress) -> Matrices:
    trainer = BeliefTrainer(policy, seed)
    numbers = progress.track(range(1, steps + 1), description="Belief")
    gains = [trainer.step(number, steps) for number in numbers]
    progress.print(f"Belief: {np.mean(gains[-100:]):.3f} nats a card better than counting")
    return trainer.weights
