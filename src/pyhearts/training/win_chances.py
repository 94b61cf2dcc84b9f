"""Each seat's chance of winning the game, from the totals."""

import numpy as np
from numpy.typing import NDArray

import pyhearts as ph
from pyhearts.network.compiled import Ints

_PACE, _SWING = 0.35, 0.25


def win_chances(rules: ph.Rules, totals: Ints, hands_played: Ints) -> NDArray[np.float64]:
    to_go = rules.target - totals.max(axis=1)
    hands_left = np.where(to_go > 0, 1 + to_go / (_PACE * rules.moon_value), 0)
    hands_left = np.minimum(hands_left, (rules.max_hands or np.inf) - hands_played)
    spread = np.maximum(_SWING * rules.moon_value * hands_left**0.5, 0.01)
    odds = np.exp((totals.min(axis=1, keepdims=True) - totals) / spread[:, None])
    return np.asarray(odds / odds[:, : rules.teams or rules.players].sum(axis=1, keepdims=True))
