import gzip
from copy import deepcopy
from pathlib import Path

import numpy as np
import pytest

pytest.importorskip("torch", reason='Training needs PyTorch: pip install ".[train]"')

import pyhearts as ph
from pyhearts.bots import NeuralBot
from pyhearts.fast.games import read_game
from pyhearts.knowledge.inference import distinct_cards
from pyhearts.network.inputs import CARD
from pyhearts.network.model import Network, shapes, traits
from pyhearts.network.weights import load_network, save_network
from pyhearts.training import endings, learner, self_play
from pyhearts.training.__main__ import main
from pyhearts.training.tables import Group, dealt, duel

SAMPLES = Path(__file__).parent / "samples"
WINDOWS = ph.Rules()

pytestmark = pytest.mark.usefixtures("small_runs")


def ducker():
    """A network that plays its lowest rank, and of those the lowest suit."""
    sizes = shapes(dict.fromkeys(learner.WIDTHS, 1))
    weights = {name: np.zeros(size, np.float32) for name, size in sizes.items()}
    weights["card"][CARD.rank] = -24
    weights["card"][CARD.suit : CARD.suit + 4, 0] = [28, 27, 26, 25]
    weights["policy_hidden"][:] = 1
    weights["policy"][:] = 100
    return Network(weights)


def choices(state):
    return distinct_cards(ph.view(state, state.turn))


def lowest(state):
    return min(choices(state), key=lambda card: (card.rank, card.index))


def margin_after(state, card):
    """The rivals' mean score less the mover's, if everybody then plays low."""
    seat, state = state.turn, ph.play_card(state, card)
    while state.turn is not None:
        state = ph.play_card(state, lowest(state))
    scores = state.sheet[-1].scores
    return (sum(scores) - scores[seat]) / (len(scores) - 1) - scores[seat]


@pytest.mark.parametrize("rules", [WINDOWS, ph.Rules(players=5)], ids=repr)
def test_each_late_card_gets_the_result_that_the_core_gives_it(rules, monkeypatch):
    monkeypatch.setattr(self_play, "REWARD_WEIGHTS", np.array([10, 0], np.float32))
    rng = np.random.default_rng(0)
    played = endings.play_endings(ducker(), dealt([Group(rules, 30)], rng, varied=False), rng)

    by_table = []
    for game in played.tables.games:
        state, decisions = read_game(game, rules), []
        assert max(map(len, state.hands)) <= 7
        while state.turn is not None and sum(state.points) < 26:
            if len(choices(state)) > 1:
                decisions.append([margin_after(state, card) for card in choices(state)])
            state = ph.play_card(state, lowest(state))
        by_table.append(decisions)
    steps = range(max(map(len, by_table)))
    expected = [m for step in steps for each in by_table if each[step:] for m in each[step]]
    assert len(set(expected)) > 10
    assert played.rewards.tolist() == pytest.approx(expected, abs=0.02)


def test_a_few_endings_teach_a_network_to_play_them():
    rng = np.random.default_rng(0)
    untrained = learner.fresh_network(rng, dict.fromkeys(learner.WIDTHS, 16))
    network = Network(untrained.weights, ending=endings.new_ending_network(untrained, rng))
    assert duel(network, untrained, WINDOWS, 20) == pytest.approx(0, abs=1e-5)
    trainer = learner.Learner(network.ending, endings.ending_losses)
    played = endings.play_endings(untrained, dealt([Group(WINDOWS, 600)], rng, varied=False), rng)
    for _ in range(20):
        trainer.learn([endings.choices_in(played, rng)], 0.003, rng)
    assert duel(network, untrained, WINDOWS, 300).mean() > 1


def test_every_round_is_replayed_before_any_is_replayed_again():
    replays, rng = endings.Replays(), np.random.default_rng(0)
    for name in "abcde":
        replays.add(name)
    drawn = [replays.draw(rng) for _ in range(10)]
    assert sorted(drawn[:5]) == sorted(drawn[5:]) == list("abcde")


def test_the_large_rounds_of_endings_do_not_put_off_the_checkpoint(tmp_path):
    # A checkpoint is due after 32 hands here, and a round of endings has 64.
    assert main([str(tmp_path), "--endings", "--start", "shipped", "--hands", "128"]) == 0
    rows = (tmp_path / "curve.csv").read_text().splitlines()[1:]
    assert [row.split(",")[0] for row in rows] == ["64", "128"]


def test_the_command_changes_only_the_network_for_endings_and_resumes(tmp_path, capsys):
    command = [str(tmp_path), "--endings", "--start", "shipped", "--players", "3", "--hands"]
    assert main([*command, "64"]) == 0
    before = load_network(tmp_path / "weights.npz")
    assert main([*command, "128"]) == 0
    assert "from the checkpoint at 64 hands" in capsys.readouterr().out
    after = load_network(tmp_path / "weights.npz")
    assert all(np.array_equal(after.weights[k], w) for k, w in load_network(None).weights.items())
    assert not np.array_equal(after.ending.weights["card"], before.ending.weights["card"])
    bot = NeuralBot(weights=tmp_path / "weights.npz")
    assert (bot.stand_in(ph.Rules(players=3)), bot.stand_in(WINDOWS)) == (None, "SearchBot")


@pytest.mark.parametrize("options", ["", "--start shipped --house-rules card_points=QS:13"])
def test_endings_need_weights_that_serve_the_table(options, tmp_path, capsys):
    assert main([str(tmp_path / "new"), "--endings", *options.split()]) == 1
    assert "--endings needs --start" in capsys.readouterr().err
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(("players", "is_kept"), [(4, True), (5, False)])
def test_a_run_of_whole_hands_keeps_a_network_for_endings_only_where_it_serves(
    players, is_kept, tmp_path, capsys
):
    start = Network(ducker().weights, traits(WINDOWS), deepcopy(ducker()))
    save_network(start, tmp_path / "start.npz")
    options = ["--start", str(tmp_path / "start.npz"), "--players", str(players), "--hands", "16"]
    assert main([str(tmp_path), *options]) == 0
    assert (load_network(tmp_path / "weights.npz").ending is not None) == is_kept
    assert ("is left out" in capsys.readouterr().out) != is_kept
    assert main([str(tmp_path), "--endings"]) == 1


def test_a_checkpoint_of_format_3_still_resumes(tmp_path, capsys):
    # Of a run with --endings --players 3, whose layers are one unit wide.
    sample = gzip.decompress((SAMPLES / "checkpoint-3.pt.gz").read_bytes())
    (tmp_path / "checkpoint.pt").write_bytes(sample)
    assert main([str(tmp_path), "--hands", "128"]) == 0
    assert "from the checkpoint at 64 hands" in capsys.readouterr().out
    assert load_network(tmp_path / "weights.npz").ending
