from pathlib import Path

import attrs
import numpy as np
import pytest

import pyhearts as ph
from pyhearts.bots import NeuralBot, play_game
from pyhearts.network.model import rate_cards, traits
from pyhearts.network.weights import arrays_of, load_network, save_network

SAMPLES = Path(__file__).parent / "samples"


def test_weights_of_format_1_still_favour_the_cards_that_they_did(tmp_path, monkeypatch):
    monkeypatch.setattr("pyhearts.bots.neural.sound_cards", lambda view, cards: cards)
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
    assert bot.stand_in(ph.Rules(queen_breaks_hearts=True)) == "SearchBot"


def test_saved_weights_load_as_they_were(tmp_path):
    save_network(shipped := load_network(None), tmp_path / "weights.npz")
    loaded = load_network(tmp_path / "weights.npz")
    assert loaded.trained_for == shipped.trained_for
    arrays = arrays_of(loaded)
    assert all(np.array_equal(arrays[name], w) for name, w in arrays_of(shipped).items())


CHANGES = {
    "players": 3, "removed": "2D 3D 4D 5D", "pass_cycle": ["scatter"], "pass_count": 2,
    "opening": "any_club", "points_on_first_trick": True, "must_break_hearts": False,
    "queen_breaks_hearts": True, "hearts_instead_of_queen": True, "card_points": {"QS": 13},
    "no_tricks_bonus": -5, "moon": "none", "sun": True, "kitty": "last_trick", "kitty_size": 8,
    "teams": 2, "team_moon": False, "unpassable": "QS", "scoring": lambda hand: hand.scores,
    "exposable": "QS", "restrict": lambda context: None,
}  # fmt: skip
BETWEEN_HANDS = {"target": 50, "reset_on_target": 20, "ties": "play_on", "max_hands": 3}


def test_every_option_that_changes_a_hand_is_a_trait():
    assert {*CHANGES, *BETWEEN_HANDS} == {f.name for f in attrs.fields(ph.Rules) if f.init}
    needs = {"kitty_size": {"kitty": "last_trick"}, "team_moon": {"teams": 2}}
    needs["exposable"] = {"scoring": CHANGES["scoring"]}
    for option, value in CHANGES.items():
        before = ph.Rules(**needs.get(option, {}))
        assert traits(attrs.evolve(before, **{option: value})) - traits(before), option
    assert traits(ph.Rules(**BETWEEN_HANDS, removed="", pass_cycle=(0, -1))) <= traits(ph.Rules())


@pytest.mark.parametrize(
    "fault", ["not a zip", "missing", "shape", "nan", "pickle", "newer", "too large"]
)
def test_a_file_that_is_not_this_networks_weights_is_refused(fault, tmp_path):
    path, weights = tmp_path / "weights.npz", dict(load_network(None).weights)
    value = weights.pop("value")
    spoilt = {"shape": value[1:], "nan": value * np.nan, "pickle": value.astype(object)}
    if fault != "missing":
        weights["value"] = spoilt.get(fault, value)
    if fault == "too large":
        np.savez_compressed(path, padding=np.zeros(2**25 + 1, np.int8))
    else:
        np.savez(path, format=4 if fault == "newer" else 2, trained_for=["moon=add"], **weights)
    if fault == "not a zip":
        path.write_text("weights")
    cause = {"not a zip": "zip", "pickle": "pickle", "newer": "upgrade", "too large": "32 MB"}
    with pytest.raises(ph.HeartsError, match=rf"weights\.npz.*{cause.get(fault, 'value')}"):
        NeuralBot(weights=path)


@pytest.mark.parametrize("weights", ["", "no-such-file.npz"])
def test_weights_that_are_no_file_are_refused(weights):
    with pytest.raises(ph.HeartsError):
        NeuralBot(weights=weights)


def ratings(network):
    """For each move of one hand, the size of the mover's hand and the sum of its logits."""
    rules = ph.Rules.preset(
        "omnibus", players=6, teams=2, kitty="first_points", pass_cycle=["scatter"]
    )
    state = ph.from_hands(ph.new_game(rules, seed=1).hands, rules, totals=[80, 60] * 3)
    assert network.trained_for == traits(rules)
    while state.waiting_for:
        view = ph.view(state, state.waiting_for[0])
        yield len(view.hand), rate_cards(network, view).logits.sum()
        if cards := ph.legal_moves(state):
            state = ph.play_card(state, cards[0])
        else:
            state = ph.apply_pass(state, view.seat, list(view.hand)[:5])


def test_weights_of_format_2_still_rate_cards_as_they_did():
    """Small and random. The sum changes if an input changes its place or its meaning."""
    sums = [total for _, total in ratings(load_network(SAMPLES / "weights-2.npz"))]
    assert sum(sums) == pytest.approx(194.001, abs=0.005)


def test_weights_of_format_3_rate_the_last_seven_tricks_by_their_network_for_endings():
    """The same weights, with a copy for endings whose last layer is negated."""
    old, new = (ratings(load_network(SAMPLES / f"weights-{number}.npz")) for number in (2, 3))
    expected = [-total if cards <= 7 else total for cards, total in old]
    assert [total for _, total in new] == pytest.approx(expected, abs=1e-4)
