import numpy as np
import pytest

pytest.importorskip("torch", reason='Training needs PyTorch: pip install ".[train]"')

import pyhearts as ph
from pyhearts.fast.games import GAME, write_game
from pyhearts.network.rollouts import Rollouts
from pyhearts.network.weights import load_network
from pyhearts.training import self_play
from pyhearts.training.self_play import Branches, Players, worths
from pyhearts.training.tables import Group

pytestmark = pytest.mark.usefixtures("one_thread")


def test_a_branch_is_worth_the_margin_and_the_win_that_follow_from_its_card():
    """South can lead 2♦ and lose it, or A♦ and take the queen, whatever the others choose."""
    hands = ["2D AD", "5D 2S", "QS KS", "3C 4C"]
    rules = ph.Rules(max_hands=1, card_points={"QS": 13}, moon="none")
    state, records = ph.from_position(hands, rules, leader=0), np.zeros(1, GAME)
    write_game(records[0], state)
    first = np.zeros(2, np.int64)
    tables = Rollouts([rules], first[:1], records, np.zeros((1, 6), np.int64))
    cards = np.array([ph.Card("2D").index, ph.Card("AD").index])
    players = Players(load_network(None), 1, np.random.default_rng(0))
    no_picks = np.zeros((1, 6, 0), np.int64)
    found = worths(Branches(first, records[first], cards, first), tables, no_picks, players)
    # Points count double, in tens, at 0.6. The chance of winning, 1 in 4 before, counts four times.
    others_take_her = 0.6 * 2 * 13 / 3 / 10 + 4 * (1 - 1 / 4)  # A shared win is a win.
    takes_her = 0.6 * 2 * -13 / 10 + 4 * (0 - 1 / 4)
    assert found[0] == pytest.approx(others_take_her, abs=1e-4)
    assert found[1] == pytest.approx(takes_her, abs=1e-4)


@pytest.mark.parametrize(
    "rules",
    [ph.Rules(), ph.Rules(players=5, pass_cycle=["scatter"], kitty="first_trick")],
    ids=repr,
)
def test_a_branch_with_the_card_that_was_played_gains_nothing(rules, monkeypatch):
    """So the two lines share their luck, the other seats' passes and their horizon."""
    monkeypatch.setattr(self_play, "_cards_to_try", lambda found, logits, chosen, *_: chosen)
    groups, rng = [Group(rules, 12)], np.random.default_rng(0)
    experience, _ = self_play.self_play(load_network(None), groups, rng)
    gains = experience.gains[1::2]
    assert len(gains) > 300
    # Rounding differs with the size of a batch, and may tip a close choice.
    assert (np.abs(gains) < 0.02).mean() > 0.98
