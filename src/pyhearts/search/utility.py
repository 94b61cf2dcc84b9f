"""X"""

import numpy as np
from numpy.typing import NDArray

import pyhearts as ph
from pyhearts.fast.bits import Masks
from pyhearts.fast.jit import kernel
from pyhearts.fast.rules import PackedRules, pack_rules
from pyhearts.fast.scoring import ends_game, new_total
from pyhearts.search.goal import goal_of

Floats = NDArray[np.float64]

# What winning the game is worth, in moons. It rules the choice, and leaves points to settle ties.
_WIN = 100.0
# As shares of a hand's points: how far a hand raises the highest total, and how far it moves the
# gap between two totals.
_PACE, _SWING = 0.35, 0.25


def could_end_the_game(view: ph.View) -> bool:
    rules = goal_of(view.rules)
    most = max(rules.moon_value * (2 if rules.sun else 1), rules.no_tricks_bonus)
    return max(view.totals) + most >= rules.target or view.hand_index + 1 == rules.max_hands


def margin(view: ph.View, scores: Masks) -> Floats:
    """For each row of hand scores, how far the view's side does better than the others' mean."""
    own = scores[..., view.seat]
    team_size = len(view.rules.team(view.seat))
    others = (scores.sum(axis=-1) - team_size * own) / (view.rules.players - team_size)
    return np.asarray(others - own)


def worth(view: ph.View, scores: Masks) -> Floats:
    """What each row of hand scores is worth to the view's side, in points. More is better."""
    rules = goal_of(view.rules)
    rows = scores.reshape(-1, view.rules.players)
    value = margin(view, rows)
    totals = rows + view.totals
    # A `scoring` function may give more than its card points foretell.
    if could_end_the_game(view) or (view.rules.scoring and totals.max() >= rules.target):
        _apply_resets(pack_rules(rules), rows, totals)
        chances = win_chances(rules, totals, np.full(len(rows), view.hand_index + 1))
        value += _WIN * rules.moon_value * chances[:, view.seat]
    return value.reshape(scores.shape[:-1])


def win_chances(rules: ph.Rules, totals: Masks, hands_played: Masks) -> Floats:
    """For each row of totals, after so many hands, the chance that each seat's side wins."""
    totals, hands_played = (np.ascontiguousarray(each, np.int64) for each in (totals, hands_played))
    chances = np.empty(totals.shape)
    _fill_chances(pack_rules(goal_of(rules)), totals, hands_played, chances)
    return chances


@kernel
def _apply_resets(rules: PackedRules, scores: Masks, totals: Masks) -> None:
    for row in range(len(scores)):
        for seat in range(rules.players):
            score = scores[row, seat]
            totals[row, seat] = new_total(rules, totals[row, seat] - score, score)


@kernel
def _fill_chances(rules: PackedRules, totals: Masks, hands_played: Masks, chances: Floats) -> None:
    """A softmax of the totals, which is flatter the more hands there are likely to be."""
    scale = rules.moon_value * rules.team_size**0.5
    for row in range(len(totals)):
        least = most = totals[row, 0]
        for side in range(rules.sides):
            least = min(least, totals[row, side])
            most = max(most, totals[row, side])
        hands_left = 1 + max(rules.target - most, 0) / (_PACE * scale)
        spread = _SWING * scale * min(hands_left, rules.max_hands - hands_played[row]) ** 0.5
        if ends_game(rules, totals[row], hands_played[row]):
            spread = 0.01  # Any lead is now final, and a tie is shared.
        odds = 0.0
        for seat in range(rules.players):
            chances[row, seat] = np.exp((least - totals[row, seat]) / spread)
            odds += chances[row, seat] / rules.team_size
        for seat in range(rules.players):
            chances[row, seat] /= odds
