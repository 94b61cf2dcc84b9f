import gzip
from pathlib import Path

import numpy as np
import pytest

pytest.importorskip("torch", reason='Training needs PyTorch: pip install ".[train]"')

import pyhearts as ph
from pyhearts.bots import NeuralBot, play_game
from pyhearts.network.layers import POINTS_PER_VALUE, load_network
from pyhearts.training import run, self_play
from pyhearts.training.__main__ import main
from pyhearts.training.learner import Learner, fresh_network


@pytest.fixture(autouse=True)
def small_rounds(monkeypatch):
    monkeypatch.setattr(run, "HANDS_A_ROUND", 16)
    monkeypatch.setattr(run, "_ROUNDS_A_CHECKPOINT", 2)
    monkeypatch.setattr(run, "_DUEL_DEALS", 4)


def test_a_little_self_play_beats_the_untrained_network():
    rng = np.random.default_rng(0)
    network, untrained = (fresh_network(np.random.default_rng(1)) for _ in range(2))
    learner = Learner(network)
    for _ in range(30):
        learner.learn(self_play.self_play(network, 128, rng), 8e-3, 0.01, rng)
    assert self_play.duel(network, untrained, 200) > 2


def test_a_network_is_level_with_itself():
    assert self_play.duel(load_network(None), load_network(None), 20) == pytest.approx(0, abs=1e-5)


def test_what_one_seat_gains_the_others_lose(monkeypatch):
    monkeypatch.setattr(self_play, "_GAE_LAMBDA", 1.0)
    monkeypatch.setattr(self_play, "_BOLD_SHARE", 0.0)
    experience = self_play.self_play(load_network(None), 50, np.random.default_rng(0))
    gains = np.zeros((50, 4))
    gains[experience.decisions.tables, experience.decisions.seats] = experience.returns
    assert gains.sum(axis=1) == pytest.approx(0, abs=1e-4)
    # The best that a seat can do is the moon: 26 ahead of the others.
    assert gains.max() * POINTS_PER_VALUE == pytest.approx(26)


def test_a_run_that_is_stopped_and_resumed_ends_as_an_unbroken_one(tmp_path):
    def start(name):
        return run.Run(tmp_path / name, 96, 5, None, load_network(None))

    list(start("whole").rounds())
    next(played for played in start("broken").rounds() if played == 48)
    resumed = start("broken")
    assert list(resumed.rounds()) == [48, 64, 80, 96]
    whole, broken = (load_network(tmp_path / name / "weights.npz") for name in ("whole", "broken"))
    for name, weight in whole.weights.items():
        assert np.array_equal(weight, broken.weights[name]), name


def test_the_command_makes_weights_that_a_bot_plays_with(tmp_path, capsys):
    assert main([str(tmp_path), "--hands", "64"]) == 0
    assert "64 hands: margin" in capsys.readouterr().out
    assert len((tmp_path / "curve.csv").read_text().splitlines()) == 3
    assert (tmp_path / "weights.npz").stat().st_size < 3_000_000
    bot = NeuralBot(weights=tmp_path / "weights.npz")
    assert play_game([bot] * 4, seed=0).phase is ph.Phase.GAME_OVER


def test_a_checkpoint_of_format_1_still_resumes(tmp_path, capsys):
    # A real one, with its weights set to 0 so that it packs small, but for one bias of 0.5.
    sample = Path(__file__).parent / "samples" / "checkpoint-1.pt.gz"
    (tmp_path / "checkpoint.pt").write_bytes(gzip.decompress(sample.read_bytes()))
    assert main([str(tmp_path), "--hands", "102416"]) == 0
    assert "from the checkpoint at 102,400 hands" in capsys.readouterr().out
    bias = load_network(tmp_path / "weights.npz").weights["value_bias"]
    assert bias == pytest.approx([0.5], abs=0.01)


def test_a_damaged_checkpoint_is_named_and_kept(tmp_path, capsys):
    (tmp_path / "checkpoint.pt").write_text("half a file")
    assert main([str(tmp_path), "--hands", "16"]) == 1
    assert "checkpoint.pt cannot be resumed" in capsys.readouterr().err
    assert (tmp_path / "checkpoint.pt").read_text() == "half a file"
