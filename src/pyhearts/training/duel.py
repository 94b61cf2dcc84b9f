"""A quick match between two networks, to follow a run's progress."""

import numpy as np

import pyhearts as ph
from pyhearts.network.model import Network
from pyhearts.network.rollouts import Floats
from pyhearts.training.tables import Group, dealt


def duel(network: Network, rival: Network, rules: ph.Rules, deals: int, seed: int = 0) -> Floats:
    """For each duplicate deal, the points a hand that `network` gains on `rival`.

    It has half of the sides, rounded down, and each deal is played in every rotation of the seats.
    """
    sides, margins = rules.teams or rules.players, []
    for rotation in range(sides):
        tables = dealt([Group(rules, deals)], np.random.default_rng(seed), varied=False)
        ours = (np.arange(rules.players) - rotation) % sides < sides // 2
        live = tables.advance(np.arange(deals))
        while len(live):
            cards, own = np.empty_like(live), ours[tables.turns(live)]
            for player, rows in (network, own), (rival, ~own):
                if rows.any():
                    cards[rows] = tables.describe(live[rows]).favourites(player)
            live = tables.advance(live, cards)
        scores = tables.scores[:, : rules.players]
        margins.append(scores[:, ~ours].mean(axis=1) - scores[:, ours].mean(axis=1))
    return np.asarray(np.mean(margins, axis=0), np.float32)
