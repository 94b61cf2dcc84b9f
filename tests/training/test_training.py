import gzip
from pathlib import Path

import numpy as np
import pytest

pytest.importorskip("torch", reason='Training needs PyTorch: pip install ".[train]"')

import pyhearts as ph
from pyhearts.bots import NeuralBot, play_game
from pyhearts.network.model import MARGIN, POINTS_PER_VALUE, WIN_CHANCE, rate_cards, traits
from pyhearts.network.weights import load_network
from pyhearts.training import learner, run, self_play
from pyhearts.training.__main__ import main
from pyhearts.training.checkpoint import load_checkpoint
from pyhearts.training.tables import Group, dealt, duel, mixed_groups

SAMPLES = Path(__file__).parent / "samples"
WINDOWS = ph.Rules()

pytestmark = pytest.mark.usefixtures("small_runs")


def test_a_little_self_play_beats_the_untrained_network():
    rng = np.random.default_rng(0)
    network, untrained = (
        learner.fresh_network(np.random.default_rng(1), run.WIDTHS) for _ in range(2)
    )
    trainer = learner.Learner(network)
    for _ in range(15):
        experience, _ = self_play.self_play(network, [Group(WINDOWS, 32)], rng)
        trainer.learn([experience], 0.02, rng)
    assert duel(network, untrained, WINDOWS, 200).mean() > 2


@pytest.mark.parametrize("rules", [WINDOWS, ph.Rules(players=5), ph.Rules(teams=2)], ids=repr)
def test_a_network_is_level_with_itself(rules):
    margins = duel(load_network(None), load_network(None), rules, 5)
    assert margins == pytest.approx(0, abs=1e-5)


def test_a_widened_network_rates_cards_as_it_did():
    narrow = learner.fresh_network(rng := np.random.default_rng(0), run.WIDTHS)
    wide, view = learner.widened(narrow, rng, learner.WIDTHS), ph.view(ph.new_game(seed=0), 0)
    assert len(wide.weights["summary"]) > len(narrow.weights["summary"])
    assert rate_cards(wide, view).logits == pytest.approx(rate_cards(narrow, view).logits, abs=1e-6)


@pytest.mark.parametrize("rules", [WINDOWS, ph.Rules.preset("spot", teams=2)], ids=repr)
def test_what_one_side_gains_the_others_lose(rules, monkeypatch):
    for name, value in {"TD_LAMBDA": 1, "BOLD_SHARE": 0, "KEPT_FOR_THE_VALUE": 1}.items():
        monkeypatch.setattr(self_play, name, value)
    groups, rng = [Group(rules, 100)], np.random.default_rng(0)
    experience, _ = self_play.self_play(load_network(None), groups, rng)
    gains = np.full((100, 4, 2), np.nan)
    gains[experience.tables, experience.seats] = experience.returns
    gains = gains[~np.isnan(gains).any(axis=(1, 2))]  # From a position, a seat may have no choice.
    assert gains.sum(axis=1) == pytest.approx(0, abs=1e-3)
    # The best that a side can do is the moon: a whole hand's points ahead of the others.
    assert gains[..., MARGIN].max() * POINTS_PER_VALUE == pytest.approx(26)
    assert 0.2 < gains[..., WIN_CHANCE].max() / self_play.WIN_CHANCE_SCALE <= 1


def test_the_mix_has_every_preset_and_house_rule_and_no_game_that_is_over():
    rng, met = np.random.default_rng(0), set()
    for _ in range(20):
        groups = [Group(rules, 2) for rules, _ in mixed_groups(1024, rng)]
        met = met.union(*(traits(rules) for rules, _ in groups))
        targets = [rules.target for rules, size in groups for _ in range(size)]
        assert (dealt(groups, rng, varied=True).games["totals"].max(axis=1) < targets).all()
    for rules in (
        *(ph.Rules.preset(name) for name in ph.Rules.PRESETS if name != "gong_zhu"),
        *(ph.Rules(players=n, kitty="first_points") for n in range(3, 7)),
        ph.Rules(players=6, teams=3, pass_cycle=["scatter"], moon="safe"),
    ):
        assert traits(rules) <= met


@pytest.mark.parametrize("threads", [1, 2])
def test_a_run_that_is_stopped_and_resumed_ends_as_an_unbroken_one(threads, tmp_path):
    def rounds(name):
        return run.Run(tmp_path / name, 5).rounds(64 * threads, threads=threads)

    list(rounds("whole"))
    next(done for done in rounds("broken") if done == 3 / 4)
    assert list(rounds("broken")) == [3 / 4, 1]
    whole, broken = (load_network(tmp_path / name / "weights.npz") for name in ("whole", "broken"))
    assert whole.trained_for == broken.trained_for
    for name, weight in whole.weights.items():
        assert np.array_equal(weight, broken.weights[name]), name


def test_the_command_makes_weights_that_play_at_its_table_and_no_other(tmp_path, capsys):
    table = ["--rules", "Omnibus", "--players", "3", "--house-rules", "kitty=first_trick"]
    assert main([str(tmp_path), "--hands", "48", "--start", "shipped", *table]) == 0
    assert "48 hands: margin" in capsys.readouterr().out
    assert len((tmp_path / "curve.csv").read_text().splitlines()) == 3
    assert (tmp_path / "weights.npz").stat().st_size < 5_000_000
    bot = NeuralBot(weights=tmp_path / "weights.npz")
    rules = ph.Rules.preset("omnibus", players=3, kitty="first_trick", target=20)
    assert (bot.stand_in(rules), bot.stand_in(WINDOWS)) == (None, "SearchBot")
    assert play_game([bot] * 3, rules, seed=0).phase is ph.Phase.GAME_OVER
    assert main([str(tmp_path), "--players", "5"]) == 1
    assert "is of a run with other rules" in capsys.readouterr().err


def test_a_run_ends_when_its_minutes_are_up(tmp_path):
    assert main([str(tmp_path), "--minutes", "1e-9"]) == 0
    assert [point["hands"] for point in load_checkpoint(tmp_path / "checkpoint.pt").curve] == [16]


@pytest.mark.parametrize(
    "options", ["--minutes 0", "--rate nan", "--house-rules moon=blue", "--hands 0"]
)
def test_a_bad_option_is_refused_in_a_line(options, tmp_path, capsys):
    assert main([str(tmp_path / "new"), *options.split()]) == 1
    assert len(capsys.readouterr().err.splitlines()) == 1
    assert not (tmp_path / "new").exists()


def test_ctrl_c_says_how_to_go_on(tmp_path, capsys, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(run, "self_play", interrupt)
    assert main([str(tmp_path)]) == 130
    assert "The same command goes on" in capsys.readouterr().err


def test_a_checkpoint_of_format_1_still_resumes(tmp_path, capsys):
    # A real one, with its weights set to 0 so that it packs small, but for one bias of 0.5.
    sample = gzip.decompress((SAMPLES / "checkpoint-1.pt.gz").read_bytes())
    (tmp_path / "checkpoint.pt").write_bytes(sample)
    assert main([str(tmp_path), "--hands", "102416"]) == 0
    assert "from the checkpoint at 102,400 hands" in capsys.readouterr().out
    network = load_network(tmp_path / "weights.npz")
    assert network.weights["value_bias"] == pytest.approx([0.5, 0], abs=0.01)
    assert traits(WINDOWS) <= network.trained_for


def test_a_damaged_checkpoint_is_named_and_kept(tmp_path, capsys):
    (tmp_path / "checkpoint.pt").write_text("half a file")
    assert main([str(tmp_path), "--hands", "16"]) == 1
    assert "checkpoint.pt cannot be resumed" in capsys.readouterr().err
    assert (tmp_path / "checkpoint.pt").read_text() == "half a file"


def test_a_checkpoint_of_format_2_still_resumes(tmp_path, capsys):
    # Of a run with --players 3, whose layers are one unit wide.
    sample = gzip.decompress((SAMPLES / "checkpoint-2.pt.gz").read_bytes())
    (tmp_path / "checkpoint.pt").write_bytes(sample)
    assert main([str(tmp_path), "--hands", "48"]) == 0
    assert "from the checkpoint at 32 hands" in capsys.readouterr().out
    assert NeuralBot(weights=tmp_path / "weights.npz").stand_in(ph.Rules(players=3)) is None
