import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given

import pyhearts as ph
from pyhearts import fast, testing
from pyhearts.bots import HeuristicBot, NeuralBot, advance, play_game
from pyhearts.bots.neural import is_trained_for, rate
from pyhearts.network import features
from pyhearts.network.information_set import info_set_of
from pyhearts.network.layers import load_network
from pyhearts.network.rollouts import Rollouts, by_decision


def test_it_plays_legally_under_its_own_rules_and_all_others():
    testing.check_bot(NeuralBot, ph.Rules(), hands=40)
    testing.check_bot(NeuralBot, hands=40)


@pytest.mark.parametrize(
    ("rules", "trained"),
    [
        (ph.Rules(), True),
        (ph.Rules(pass_cycle=(0,), target=50, ties="play_on", max_hands=3, removed=""), True),
        (ph.Rules(queen_breaks_hearts=True), False),
        (ph.Rules(removed="2D 3D 4D 5D"), False),
        (ph.Rules(players=3), False),
        (ph.Rules.preset("omnibus"), False),
    ],
)
def test_the_network_plays_only_the_windows_hand(rules, trained):
    assert is_trained_for(rules) == trained
    start, seats = ph.new_game(rules, seed=1), rules.players
    assert (
        advance(start, [NeuralBot()] * seats) != advance(start, [HeuristicBot()] * seats)
    ) == trained


@given(testing.states(ph.Rules(), phases=["passing", "playing"]))
def test_the_network_sees_the_same_from_a_view_as_in_training(state):
    """The view holds nothing hidden, so neither does what the policy was trained on."""
    view, network = ph.view(state, state.waiting_for[0]), load_network(None)
    legal = ph.CardSet(ph.legal_moves(view)) or view.hand
    indexes, logits, summary = rate(network, info_set_of(view, legal.mask))
    if len(indexes) > 1:
        records = fast.Batch.from_states([state])._games
        found = Rollouts(state.rules, records, np.zeros((1, 4), np.int64)).decisions(np.arange(1))
        summaries = network.summarise(found.situations)
        assert found.indexes[0, : len(indexes)].tolist() == indexes
        assert summaries == pytest.approx(summary, abs=1e-4)
        trained = by_decision(found, network, summaries)[0, : len(indexes)]
        assert trained == pytest.approx(logits, abs=1e-3)


def test_cards_that_differ_only_in_name_count_once_but_never_the_queen():
    hand = "4C 5C 7C 2D 3D 4D 5D 6D 2H 4H JS QS KS"
    view = ph.view_from(0, hand, hand_index=3, opener=1, plays="2C 3C 6C 7C")
    legal = ph.CardSet(ph.legal_moves(view))
    kept = ph.CardSet.from_mask(features.choices(info_set_of(view, legal.mask)))
    assert kept == ph.CardSet("5C 6D JS QS KS")


def test_it_drops_the_queen_under_the_ace():
    hand = "4C 5C 7C 2D 3D 9D TD 2H 4H 8H 3S 9S QS"
    view = ph.view_from(0, hand, hand_index=3, opener=1, plays="2C AC 3C 7C 4S AS")
    assert NeuralBot().choose_card(view) == ph.Card("QS")


def test_it_needs_neither_numba_nor_torch():
    code = """
import sys
sys.modules["numba"] = sys.modules["torch"] = None
from pyhearts.bots import NeuralBot, play_game
print(play_game([NeuralBot()] * 4, seed=1).phase)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "game_over\n"


def test_weights_of_format_1_still_play_as_they_did(tmp_path):
    layers = {
        "situation": (272, 160), "summary": (160, 128), "context": (128, 64), "card": (48, 64),
        "judgement": (64, 48), "preference": (48, 1), "outlook": (128, 64), "secrets": (48, 64),
        "prospects": (64, 32), "value": (32, 1), "belief": (128, 156),
    }  # fmt: skip
    rng, weights = np.random.RandomState(1), {}  # NumPy never changes this generator.
    for name, shape in layers.items():
        weights[name] = rng.normal(0, 0.2, shape).astype(np.float16)
        weights[f"{name}_bias"] = rng.normal(0, 0.2, shape[1]).astype(np.float16)
    np.savez(tmp_path / "weights.npz", format=1, **weights)
    bot = NeuralBot(weights=tmp_path / "weights.npz")
    assert play_game([bot] * 4, ph.Rules(target=200), seed=1).totals == (193, 198, 129, 208)


@pytest.mark.parametrize("fault", ["not a zip", "missing", "shape", "nan", "pickle", "newer"])
def test_a_file_that_is_not_this_networks_weights_is_refused(fault, tmp_path):
    path, weights = tmp_path / "weights.npz", dict(load_network(None).weights)
    value = weights.pop("value")
    spoilt = {"shape": value[1:], "nan": value * np.nan, "pickle": value.astype(object)}
    if fault == "newer":
        weights |= {"value": value, "format": 2}
    np.savez(path, **weights, **({"value": spoilt[fault]} if fault in spoilt else {}))
    if fault == "not a zip":
        path.write_text("weights")
    with pytest.raises(ph.HeartsError, match=r"weights\.npz"):
        NeuralBot(weights=path)


@pytest.mark.parametrize("weights", [3, "", "no-such-file.npz"])
def test_weights_that_are_no_file_are_refused(weights):
    with pytest.raises(ph.HeartsError):
        NeuralBot(weights=weights)
