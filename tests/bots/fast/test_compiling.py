import numpy as np
from django.core.management import call_command

from bots.fast import jit
from bots.fast.policy import SCRATCH, run_policy
from bots.fast.position import Position
from bots.fast.weights import WEIGHTS_FILE, networks
from games.engine.view import view
from tests.kit.positions import position


def test_compile_bots_leaves_a_cache(capsys):
    call_command("compile_bots")
    assert str(jit.CACHE_FOLDER) in capsys.readouterr().out
    assert list(jit.CACHE_FOLDER.glob("*/playouts.try_lines*.nbc"))


def test_editing_any_source_file_starts_a_new_cache(tmp_path, monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    (tmp_path / "callee.py").write_text("one")
    before = jit.cache_folder(tmp_path)
    assert jit.cache_folder(tmp_path) == before
    (tmp_path / "callee.py").write_text("two")
    assert jit.cache_folder(tmp_path) != before


def test_a_package_that_cannot_be_written_to_caches_in_the_users_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setattr(jit.platformdirs, "user_cache_path", lambda name: tmp_path / name)
    (tmp_path / "__pycache__").write_text("a file, which stops even root")
    assert jit.cache_folder(tmp_path).parent == tmp_path / "blacklady"
    (tmp_path / "other").write_text("")
    monkeypatch.setattr(jit.platformdirs, "user_cache_path", lambda name: tmp_path / "other")
    assert jit.cache_folder(tmp_path) is None


def test_compiled_inference_equals_plain_matrix_products():
    seen, scratch = (
        Position.of(view(position("2C 9C 5D QS 2H", preset="black_lady"), 0)),
        jit.blank(SCRATCH)[0],
    )
    policy = networks(WEIGHTS_FILE)["policy"]
    run_policy(policy, seen.table, seen.hand, 0.0, scratch)
    inputs, size = scratch["inputs"], scratch["inputs"]["size"]

    def through(name, inputs):
        return inputs.clip(0) @ (policy[name].astype(np.uint32) << 16).view(np.float32)

    suits = through("suit", inputs["suits"])
    joined = through("table", inputs["table"])
    joined += sum(map(through, ("minors", "minors", "hearts", "spades"), suits))
    cards = through("card", inputs["cards"][:size])
    cards += through("trunk_to_card", joined + through("trunk", joined))
    cards += through("suit_to_card", suits[inputs["options"][:size] // 13])
    logits = through("logit", through("head", cards))
    assert size > 1
    assert np.allclose(logits, scratch["logits"][:size], atol=1e-3)
