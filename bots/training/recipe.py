"""The three courses of training.

The first makes a policy, its critic and a belief network from nothing. The second goes on from
those, among sparring partners that play by them, and gives `hard`. The third gives `expert`.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from rich.progress import Progress

from bots.fast import weights as files
from bots.fast.jit import Array
from bots.fast.styles import CARELESS, MIXED, OWN, SHARES, STYLES
from bots.training.guessing import BeliefTrainer
from bots.training.learner import first_weights
from bots.training.optimizer import Matrices
from bots.training.trainers import (
    BadCheckpoint,
    Hyperparameters,
    MimicTrainer,
    PolicyTrainer,
    Trainer,
    in_every_style,
)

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
_MIMIC_SCHEDULE = np.array([(0, 0.0), (30, 0.002), (1200, 0.0015), (3000, 0.00005)])
# With more sparring than this, it learns to try moons that only a weak table lets through.
_EXPERT_SCHEDULE = np.array(
    [
        (0, 0.0, 0.012, 0.6, 0.2),
        (100, 0.0007, 0.012, 0.6, 0.2),
        (18_000, 0.0004, 0.008, 0.6, 0.2),
        (30_000, 0.00001, 0.004, 0.65, 0.2),
    ]
)
STEPS, SPARRING_STEPS, EXPERT_STEPS = (
    int(schedule[-1, 0]) for schedule in (_SCHEDULE, _SPARRING_SCHEDULE, _EXPERT_SCHEDULE)
)
_APPRENTICE_STEPS, _MIMIC_STEPS = 1000, int(_MIMIC_SCHEDULE[-1, 0])
_BELIEF_STEPS, _EXPERT_BELIEF_STEPS = 3000, 20_000
_STEPS_PER_CHECKPOINT = 250
# A sparring partner plays its best card, or makes a careless draw among them all.
_STEADY_SHARPNESS, _CARELESS_SHARPNESS, _CARELESS_SHARE = 16, 1 / 4, 0.12


@dataclass(frozen=True)
class Run:
    """One course in one folder, going on from any checkpoints there. It is scaled to `steps`."""

    folder: Path
    steps: int
    seed: int
    jobs: int
    progress: Progress

    def scaled(self, steps: int, course: int) -> int:
        return max(steps * self.steps // course, 1)

    def write(self, shipped: Path, weights: Matrices) -> Path:
        files.write_weights(self.folder / shipped.name, weights)
        return self.folder / shipped.name


def train(run: Run) -> list[Path]:
    trainer = PolicyTrainer(first_weights(run.seed), run.seed)
    weights = _follow(run, trainer, _SCHEDULE, run.steps, "steps")
    alone = BeliefTrainer(weights, weights, np.eye(STYLES)[OWN], run.seed)
    weights |= _train_belief(run, alone, run.scaled(_BELIEF_STEPS, STEPS))
    return [run.write(files.WEIGHTS_FILE, weights)]


def spar(run: Run, start: Path) -> list[Path]:
    """It keeps the belief network in `start`."""
    weights, belief = _read_weights(start)
    sharpness, shares = np.full(STYLES, _STEADY_SHARPNESS, np.float32), np.zeros(STYLES)
    sharpness[CARELESS] = _CARELESS_SHARPNESS
    shares[[CARELESS, MIXED]] = _CARELESS_SHARE, 1 - _CARELESS_SHARE
    rival = weights | {"logit": in_every_style(weights["logit"]) * sharpness}
    trainer = PolicyTrainer(weights, run.seed, rival, shares)
    weights = _follow(run, trainer, _SPARRING_SCHEDULE, run.steps, "sparring-steps")
    return [run.write(files.WEIGHTS_FILE, weights | belief)]


def train_expert(run: Run, start: Path) -> list[Path]:
    """The mimic learns every style, and then the other networks learn to play against it."""
    weights, _ = _read_weights(start)
    novice = PolicyTrainer(first_weights(run.seed + 1), run.seed + 1)
    steps = run.scaled(_APPRENTICE_STEPS, EXPERT_STEPS)
    apprentice = _follow(run, novice, _SCHEDULE, steps, "apprentice-steps")

    pupil = MimicTrainer(weights, apprentice, run.seed)
    steps = run.scaled(_MIMIC_STEPS, EXPERT_STEPS)
    mimic = _follow(run, pupil, _MIMIC_SCHEDULE, steps, "mimic-steps")

    trainer = PolicyTrainer(weights, run.seed, mimic)
    weights = _follow(run, trainer, _EXPERT_SCHEDULE, run.steps, "expert-steps")
    guesser = BeliefTrainer(weights, mimic, SHARES, run.seed)
    weights |= _train_belief(run, guesser, run.scaled(_EXPERT_BELIEF_STEPS, EXPERT_STEPS))
    return [run.write(files.EXPERT_FILE, weights), run.write(files.MIMIC_FILE, mimic)]


def _read_weights(path: Path) -> tuple[Matrices, Matrices]:
    """The policy's with the critic's, then the belief network's."""
    try:
        policy, critic, belief = (
            files.as_matrices(files.read_network(path, files.NETWORKS[part]))
            for part in ("policy", "critic", "belief")
        )
    except (ValueError, KeyError, EOFError, TypeError, BadZipFile) as error:
        raise BadCheckpoint(f"{path} is not a file of weights for these networks.") from error
    return policy | critic, belief


def _follow(run: Run, trainer: Trainer, schedule: Array, steps: int, kind: str) -> Matrices:
    run.folder.mkdir(parents=True, exist_ok=True)
    checkpoint = run.folder / f"checkpoint-{steps}-{kind}-seed-{run.seed}.npz"
    progress = run.progress
    if checkpoint.exists():
        trainer.load(checkpoint)
        progress.print(f"Going on from step {trainer.steps:,} of {checkpoint}", markup=False)
    task = progress.add_task(
        kind.replace("-", " ").capitalize(), total=steps, completed=trainer.steps
    )
    with ThreadPoolExecutor(run.jobs) as pool:
        while trainer.steps < steps:
            point = trainer.steps * schedule[-1, 0] / steps
            values = (float(np.interp(point, schedule[:, 0], column)) for column in schedule.T[1:])
            results = trainer.step(Hyperparameters(*values), pool)
            progress.advance(task)
            if trainer.steps % _STEPS_PER_CHECKPOINT == 0 or trainer.steps == steps:
                trainer.save(checkpoint)
                figures = ", ".join(
                    f"{name} {np.mean([each.figures[name] for each in results]):.3f}"
                    for name in results[0].figures
                )
                progress.print(f"Step {trainer.steps:,}: {trainer.hands:,} hands, {figures}")
    return trainer.average


def _train_belief(run: Run, trainer: BeliefTrainer, steps: int) -> Matrices:
    numbers = run.progress.track(range(1, steps + 1), description="Belief")
    gains = [trainer.step(number, steps) for number in numbers]
    run.progress.print(f"Belief: {np.mean(gains[-100:]):.3f} nats a card better than counting")
    return trainer.weights
