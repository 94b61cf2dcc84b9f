import argparse

import numpy as np
import pytest

pytest.importorskip("torch", reason='Training needs PyTorch: pip install ".[train]"')

from benchmarks import recipes

pytestmark = pytest.mark.usefixtures("one_thread")


def trained_by(recipe):
    options = argparse.Namespace(weights=None, hands=32, seed=1)
    return recipes.follow(options, recipe).weights["policy_hidden"]


def test_each_change_to_the_recipe_reaches_the_training_and_is_then_undone():
    usual = trained_by(recipes.usual)
    for change in recipes.no_bold_seats, recipes.no_reward_for_winning:
        assert not np.array_equal(trained_by(change), usual), change.__name__
    assert np.array_equal(trained_by(recipes.usual), usual)
