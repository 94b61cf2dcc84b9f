"""What each part of the training recipe is worth, at Windows Hearts.

Run: python -m benchmarks.recipes

Copies of the shipped network train on, each with one change to the recipe. Each then plays the copy
that kept to the recipe. Each figure has its 95% interval, which counts the luck of the match but
not that of the training.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from unittest.mock import patch

import numpy as np
import torch

import pyhearts as ph
from benchmarks.network_games import favourites_of, games_won, interval
from pyhearts.network.weights import load_network
from pyhearts.training import self_play
from pyhearts.training.learner import WIDTHS, Learner, widened
from pyhearts.training.run import HANDS_A_ROUND, WARM_RATE
from pyhearts.training.tables import Group, duel

POINTS_ALONE = np.array([1, 0], np.float32)


def trained(start, hands, seed):
    """A copy, trained on."""
    torch.set_num_threads(1)
    rng = np.random.default_rng(seed)
    learner, size = Learner(widened(start, rng, WIDTHS)), min(HANDS_A_ROUND, hands)
    for played in range(0, hands, size):
        groups = [Group(ph.Rules(), size)]
        experience, _ = self_play.self_play(learner.network, groups, rng)
        learner.learn([experience], WARM_RATE * (1 - played / hands), rng)
    learner.network.trained_for = start.trained_for
    return learner.network


def usual(train):
    return train()


def no_bold_seats(train):
    with patch.object(self_play, "BOLD_SHARE", 0):
        return train()


def no_reward_for_winning(train):
    with patch.object(self_play, "REWARD_WEIGHTS", POINTS_ALONE):
        return train()


def follow(options, recipe):
    train = partial(trained, load_network(options.weights), options.hands, options.seed)
    return recipe(train)


def compare(options, kept, changed):
    gains = duel(changed, kept, ph.Rules(), options.deals, options.seed + 1)
    won = games_won(favourites_of(changed), favourites_of(kept), options.games, options.seed + 2)
    return f"gains {interval(gains, '.2f')} a hand, and one seat wins {interval(won, '.1%')}"


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weights", help="instead of the shipped ones")
    parser.add_argument("--hands", type=int, default=150_000, help="to train each copy")
    parser.add_argument("--deals", type=int, default=20_000)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=2110)
    parser.add_argument("--workers", type=int, default=2)
    options = parser.parse_args(argv)
    changes = no_bold_seats, no_reward_for_winning
    with ProcessPoolExecutor(options.workers, get_context("spawn")) as workers:
        kept, *changed = workers.map(partial(follow, options), [usual, *changes])
        results = workers.map(partial(compare, options, kept), changed)
        for change, result in zip(changes, results, strict=True):
            print(f"{change.__name__.replace('_', ' ')}: {result}", flush=True)


if __name__ == "__main__":
    main()
