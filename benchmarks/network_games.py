"""Whole games of Windows Hearts between networks, on the compiled engine."""

from functools import partial

import numpy as np

import pyhearts as ph
from pyhearts.fast import Batch
from pyhearts.fast.batch import games_in
from pyhearts.network.rollouts import favourite_actions


def favourites_of(network):
    """A player: given the engine's games and some of their numbers, it gives an action for each."""
    return partial(favourite_actions, network, ph.Rules())


def games_won(player, rival, games, seed):
    """For each run of deals, the share that `player` wins from each seat in turn, among rivals."""
    won = np.zeros(games)
    for seat in range(4):
        batch, actions = Batch(games, seed=seed), np.zeros(games, np.int64)
        while (live := ~batch.game_over).any():
            batch.deal(where=live)
            own = batch.turn == seat
            for choose, where in (player, live & own), (rival, live & ~own):
                actions[where] = choose(games_in(batch), np.flatnonzero(where))
            batch.step(actions, where=live)
        winners = batch.totals == batch.totals.min(axis=1, keepdims=True)
        won += winners[:, seat] / winners.sum(axis=1) / 4
    return won


def interval(samples, style):
    """The mean and its 95% interval, in this format."""
    mean, reach = samples.mean(), 1.96 * samples.std(ddof=1) / len(samples) ** 0.5
    return f"{mean:{style}} ({mean - reach:{style}} to {mean + reach:{style}})"
