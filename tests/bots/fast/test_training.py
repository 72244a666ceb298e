from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from bots.fast.jit import blank
from bots.fast.policy import POLICY
from bots.fast.rng import new_rng
from bots.fast.styles import APPRENTICE, OWN, SHARES, STYLES
from bots.fast.weights import (
    NETWORKS,
    WEIGHTS_FILE,
    as_matrices,
    as_network,
    from_bfloat16,
    networks,
)
from bots.training.batches import BATCH
from bots.training.learner import Backprop, first_weights
from bots.training.selfplay import play_batch
from bots.training.tables import training_settings
from bots.training.trainers import Hyperparameters, MimicTrainer, PolicyTrainer

PARAMS = Hyperparameters(rate=0.002, entropy_bonus=0.03, trace=0.8)


def shapes(path):
    with np.load(path, allow_pickle=False) as arrays:
        return {name: (array.shape, array.dtype) for name, array in arrays.items()}


def layout(*networks):
    return {name: (each[name].shape, each[name].base) for each in networks for name in each.names}


WHOLE = layout(*(NETWORKS[part] for part in NETWORKS.names))


def test_a_tiny_run_writes_every_network(tmp_path, capsys):
    call_command("train", tmp_path, steps=2)
    assert shapes(tmp_path / "weights.npz") == WHOLE
    first = (tmp_path / "weights.npz").read_bytes()
    call_command("train", tmp_path, steps=2)
    assert "Going on from step 2" in capsys.readouterr().err
    assert (tmp_path / "weights.npz").read_bytes() == first


def test_a_second_course_starts_from_given_weights_even_if_they_lack_features(tmp_path):
    with np.load(WEIGHTS_FILE) as shipped:
        start = dict(shipped) | {"table": shipped["table"][:64]}
    np.savez(tmp_path / "start.npz", **start)

    call_command("train", tmp_path, start=tmp_path / "start.npz", steps=2)

    assert shapes(tmp_path / "weights.npz") == WHOLE
    with np.load(tmp_path / "weights.npz") as trained:
        moved = from_bfloat16(trained["trunk"]) - from_bfloat16(start["trunk"])
    assert 0 < np.abs(moved).max() < 0.05
    with pytest.raises(CommandError, match="not a file of weights"):
        call_command("train", tmp_path, start=__file__, steps=2)


def test_the_third_course_writes_experts_networks_and_the_mimic(tmp_path, capsys):
    call_command("train", tmp_path, start=WEIGHTS_FILE, expert=True, steps=2)

    assert shapes(tmp_path / "expert.npz") == WHOLE
    assert shapes(tmp_path / "mimic.npz") == layout(POLICY)
    assert capsys.readouterr().out.count("copy it over") == 2
    with pytest.raises(CommandError, match="--expert needs weights to --start from"):
        call_command("train", tmp_path, expert=True)


def test_the_mimic_learns_how_sure_each_style_is():
    policy = as_matrices(networks(WEIGHTS_FILE)["policy"])
    trainer = MimicTrainer(policy, first_weights(0), seed=0)
    with ThreadPoolExecutor(1) as pool:
        for _ in range(5):
            trainer.step(Hyperparameters(rate=0.01), pool)

    spread = np.linalg.norm(trainer.weights["logit"], axis=0)
    assert spread[APPRENTICE] < spread[OWN]  # An untrained apprentice plays at random.


def test_bad_arguments_and_checkpoints_are_named(tmp_path):
    with pytest.raises(CommandError, match="--steps"):
        call_command("train", tmp_path, steps=0)
    (tmp_path / "checkpoint-2-steps-seed-0.npz").write_text("torn")
    with pytest.raises(CommandError, match="damaged"):
        call_command("train", tmp_path, steps=2)


def test_an_interruption_and_more_threads_change_nothing(tmp_path):
    straight, resumed = (PolicyTrainer(first_weights(3), seed=3) for _ in range(2))
    with ThreadPoolExecutor(1) as one, ThreadPoolExecutor(3) as three:
        straight.step(PARAMS, one)
        straight.save(tmp_path / "checkpoint.npz")
        straight.step(PARAMS, one)
        resumed.load(tmp_path / "checkpoint.npz")
        resumed.step(PARAMS, three)
    for name, matrix in straight.average.items():
        assert np.allclose(matrix, resumed.average[name], atol=1e-5), name


def test_the_gradient_is_the_slope_of_what_it_should_raise():
    """With no advantages and a bonus of 1, the policy's loss is minus the summed entropy."""
    weights, batch = first_weights(seed=1), blank(BATCH)[0]
    weights["logit"] *= 30
    weights["critic_value"] *= 0
    policy = as_network(weights, POLICY)
    play_batch(policy, policy, SHARES, training_settings(), new_rng(1), batch)
    batch["styles"] = np.arange(len(batch["styles"])) % STYLES
    batch["rewards"] = batch["banked"] = 0

    def loss(name, change):
        result = Backprop(weights | {name: weights[name] + change}, batch, 1.0, 0.8)
        return -result.figures["entropy"] * result.size

    gradients = Backprop(weights, batch, 1.0, 0.8).gradients
    for name in POLICY.names:
        slope = np.linalg.norm(gradients[name])
        nudge = gradients[name] / slope / 200
        assert (loss(name, nudge) - loss(name, -nudge)) * 100 == pytest.approx(slope, rel=0.03)
