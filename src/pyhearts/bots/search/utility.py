"""What the scores of a hand are worth to a seat: points at first, and near the end the win."""

import numpy as np
from numpy.typing import NDArray

import pyhearts as ph
from pyhearts.fast import internal as engine
from pyhearts.fast.internal import MAX_PLAYERS, Masks, PackedRules, inlined, kernel, pack_rules

# In hands' worth of points. Enough to rule the choice, and yet leave points to settle its ties.
_WIN = 100.0
# A hand moves the highest total on by about this share of its points, and the gap between two
# totals by about this one.
_PACE, _SWING = 0.35, 0.25


def could_end_the_game(view: ph.View) -> bool:
    rules = view.rules
    most = max(rules.moon_value * (2 if rules.sun else 1), rules.no_tricks_bonus)
    return max(view.totals) + most >= rules.target or view.hand_index + 1 == rules.max_hands


def worth(view: ph.View, scores: Masks) -> NDArray[np.float64]:
    """What each row of hand scores is worth to the view's seat, in points. More is better."""
    rules, rows = pack_rules(view.rules), scores.reshape(-1, view.rules.players)
    ahead = (rows.sum(axis=1) - rows[:, view.seat]) / (view.rules.players - 1) - rows[:, view.seat]
    if could_end_the_game(view):
        chances = _chances(rules, np.array(view.totals), view.hand_index + 1, view.seat, rows)
        ahead += _WIN * view.rules.moon_value * chances
    return np.reshape(ahead, scores.shape[:-1])


@kernel
def _chances(
    rules: PackedRules, before: Masks, hands_played: int, me: int, scores: Masks
) -> NDArray[np.float64]:
    chances, totals = np.empty(len(scores)), np.empty(MAX_PLAYERS, np.int64)
    for row in range(len(scores)):
        for seat in range(rules.players):
            totals[seat] = engine.new_total(rules, before[seat], scores[row, seat])
        chances[row] = _chance_of_winning(rules, totals, hands_played, me)
    return chances


@inlined
def _chance_of_winning(rules: PackedRules, totals: Masks, hands_played: int, me: int) -> float:
    least = most = totals[0]
    for seat in range(rules.players):
        least, most = min(least, totals[seat]), max(most, totals[seat])
    hands_left = 1 + max(rules.target - most, 0) / (_PACE * rules.moon_value)
    spread = _SWING * rules.moon_value * min(hands_left, rules.max_hands - hands_played) ** 0.5
    if engine.ends_game(rules, totals, hands_played):
        spread = 0.01  # Any lead is now final, and a tie is shared.
    everyone = 0.0
    for seat in range(rules.players):
        everyone += np.exp((least - totals[seat]) / spread)
    return float(np.exp((least - totals[me]) / spread) / everyone)
