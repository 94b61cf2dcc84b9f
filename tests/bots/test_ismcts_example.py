"""The manual's information-set MCTS."""

import runpy
from functools import partial
from pathlib import Path

import pytest

import pyhearts as ph
from pyhearts.testing import check_bot
from tests.support.small_games import south_after

Ismcts = runpy.run_path(Path(__file__).parents[2] / "docs/examples/ismcts.py")["Ismcts"]


@pytest.mark.parametrize(
    "rules", [None, ph.Rules.preset("gong_zhu"), ph.Rules(card_points={"QS": 13}, moon="choice")]
)
def test_it_plays_legally(rules):
    check_bot(partial(Ismcts, iterations=4), rules, hands=12, house_rules=rules is None)


def test_it_plays_its_ace_while_that_is_safe():
    # Kept for the last trick, the ace takes the queen in half of the deals.
    view = south_after("KS 2S", "AS 3S", "KS QS", "2S 3D", moon="none")
    assert {str(Ismcts(seed, iterations=60).choose_card(view)) for seed in range(5)} == {"AS"}
