"""What a finished hand is worth to each seat."""

import numpy as np

from pyhearts.network.information_set import rule_facts
from pyhearts.network.model import MARGIN, POINTS_PER_VALUE, WIN_CHANCE
from pyhearts.network.rollouts import BOLD, Floats, Rollouts
from pyhearts.search.utility import win_chances

WIN_CHANCE_SCALE = 4.0
# A reward weighs the two columns of a value. Early in a game, the chance of winning follows the
# margin, at about 0.4 of its size, so that together they are worth the margin.
REWARD_WEIGHTS = np.array([0.6, 1.0], np.float32)
_BOLD_BONUS = 40.0


def outcomes(tables: Rollouts) -> Floats:
    """By table and seat, the two columns of a value. They mean nothing until the hand is over."""
    values, all_scores = np.zeros((*tables.styles.shape, 2), np.float32), tables.scores
    for number, rules in enumerate(tables.rule_sets):
        rows, players = np.flatnonzero(tables.rule_numbers == number), rules.players
        games, scores, sides = (
            tables.games[rows],
            all_scores[rows, :players],
            rules.teams or players,
        )
        margins = (scores[:, :sides].sum(axis=1, keepdims=True) - scores) / (sides - 1) - scores
        before = win_chances(rules, games["totals_before"][:, :players], games["hand_index"])
        after = win_chances(rules, games["totals"][:, :players], games["hand_index"] + 1)
        values[rows, :players, MARGIN] = margins * rule_facts(rules).scale / POINTS_PER_VALUE
        values[rows, :players, WIN_CHANCE] = WIN_CHANCE_SCALE * (after - before)
    shot = tables.piles_and_shooters()[1][:, None] == np.arange(tables.styles.shape[1])
    values[..., MARGIN] += _BOLD_BONUS / POINTS_PER_VALUE * (shot & (tables.styles & BOLD != 0))
    return values
