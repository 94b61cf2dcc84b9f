"""What a finished hand is worth to a side: its points at first, and near the end the win."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

import pyhearts as ph
from pyhearts.core.presets import gong_zhu
from pyhearts.core.scoring import score_row, shooter_of
from pyhearts.core.views import exposed_in
from pyhearts.fast.bits import NOBODY, Masks, marked
from pyhearts.fast.jit import kernel
from pyhearts.fast.rules import PackedRules, pack_for_play
from pyhearts.fast.scoring import (
    PackedPiles,
    ends_game,
    gong_zhu_score,
    must_subtract,
    new_total,
    seat_score,
    shooter,
)
from pyhearts.search.goal import goal_of

Doubles = NDArray[np.float64]

# What winning the game is worth, in moons. It rules the choice, and leaves points to settle ties.
_WIN = 100.0
# As shares of a hand's points: how far a hand raises the highest total, and how far it moves the
# gap between two totals.
_PACE, _SWING = 0.35, 0.25
# Calling a `scoring` function takes about as long as this many quick playouts, or longer.
_COST_OF_SCORING = 8
_COMPILED = None, gong_zhu  # The values of `scoring` that the compiled engine knows.


def could_end_the_game(view: ph.View) -> bool:
    rules = goal_of(view.rules, exposed_in(view))
    most = max(rules.moon_value * (2 if rules.sun else 1), rules.no_tricks_bonus)
    return max(view.totals) + most >= rules.target or view.hand_index + 1 == rules.max_hands


def cost_of_scoring(rules: ph.Rules) -> int:
    """What `score_piles` adds to the cost of a playout."""
    return 0 if rules.scoring in _COMPILED else _COST_OF_SCORING


def score_piles(view: ph.View, piles: Masks, exposed: int = 0) -> tuple[Masks, Masks]:
    """For each row of piles with which the view's hand could end, the scores and the shooter."""
    rules = view.rules
    rows = piles.reshape(-1, rules.players)
    scores = np.empty_like(rows)
    shooters = np.empty(len(rows), np.int64)
    if rules.scoring in _COMPILED:
        packed = pack_for_play(rules if rules.scoring else goal_of(rules))
        _score_rows(packed, np.array(view.totals), view.hand_index, exposed, rows, scores, shooters)
    else:

        @cache
        def scored(row: tuple[int, ...]) -> tuple[tuple[int, ...], int]:
            seat = shooter_of(row, rules)
            sheet_row = score_row(row, rules, view.totals, view.hand_index, seat, None, exposed)
            return sheet_row.scores, NOBODY if seat is None else seat

        scores[:], shooters[:] = zip(*(scored(tuple(row)) for row in rows.tolist()), strict=True)
    return scores.reshape(piles.shape), shooters.reshape(piles.shape[:-1])


def worth(view: ph.View, scores: Masks) -> Doubles:
    """What each row of hand scores is worth to the view's side, in points. More is better.

    It is the others' mean score less the side's own, and far more for the chance to win the game.
    """
    rules = view.rules
    own = scores[..., view.seat]
    team_size = len(rules.team(view.seat))
    others = (scores.sum(axis=-1) - team_size * own) / (rules.players - team_size)
    margin = np.asarray(others - own)
    chances = chances_to_win(view, scores)
    return margin if chances is None else margin + _WIN * goal_of(rules).moon_value * chances


def chances_to_win(view: ph.View, scores: Masks) -> Doubles | None:
    """After each row of hand scores, the chance that the view's side wins the game.

    It is `None` while the points say enough: the hand cannot end the game, and the choice is not
    of how to score a moon, for which either way gains as many.
    """
    rules = goal_of(view.rules)
    rows = scores.reshape(-1, rules.players)
    totals = rows + view.totals
    # A `scoring` function may give more than its card points foretell.
    reaches_target = view.rules.scoring is not None and totals.max() >= rules.target
    if not (reaches_target or could_end_the_game(view) or view.phase is ph.Phase.MOON_CHOICE):
        return None
    _apply_resets(pack_for_play(rules), rows, totals)
    chances = win_chances(rules, totals, np.full(len(rows), view.hand_index + 1))
    return chances[:, view.seat].reshape(scores.shape[:-1])


def win_chances(rules: ph.Rules, totals: Masks, hands_played: Masks) -> Doubles:
    """For each row of totals, after so many hands, the chance that each seat is a winner."""
    totals, hands_played = (np.ascontiguousarray(each, np.int64) for each in (totals, hands_played))
    chances = np.empty(totals.shape)
    _fill_chances(pack_for_play(goal_of(rules)), totals, hands_played, chances)
    return chances


@kernel
def _score_rows(
    rules: PackedRules,
    totals: Masks,
    hand_index: int,
    exposed: int,
    rows: Masks,
    scores: Masks,
    shooters: Masks,
) -> None:
    for row in range(len(rows)):
        cards = 0
        takers = 0, 0, 0
        for seat in range(rules.players):
            cards |= rows[row, seat]
            takers = marked(rows[row, seat], seat, *takers)
        piles = PackedPiles(cards, *takers)
        subtract = must_subtract(rules, piles, totals, hand_index)
        shooters[row] = shooter(rules, piles)
        for seat in range(rules.players):
            if rules.is_gong_zhu:
                scores[row, seat] = gong_zhu_score(rules, piles, seat, exposed)
            else:
                scores[row, seat] = seat_score(rules, piles, seat, subtract)


@kernel
def _apply_resets(rules: PackedRules, scores: Masks, totals: Masks) -> None:
    for row in range(len(scores)):
        for seat in range(rules.players):
            score = scores[row, seat]
            totals[row, seat] = new_total(rules, totals[row, seat] - score, score)


@kernel
def _fill_chances(rules: PackedRules, totals: Masks, hands_played: Masks, chances: Doubles) -> None:
    """A softmax of the totals, which is flatter the more hands there are likely to be."""
    scale = rules.moon_value * rules.team_size**0.5
    for row in range(len(totals)):
        least = most = totals[row, 0]
        for side in range(rules.sides):
            least = min(least, totals[row, side])
            most = max(most, totals[row, side])
        if ends_game(rules, totals[row], hands_played[row]):
            for seat in range(rules.players):
                chances[row, seat] = totals[row, seat] == least  # Those who tie have all won.
            continue
        hands_left = 1 + max(rules.target - most, 0) / (_PACE * scale)
        spread = _SWING * scale * min(hands_left, rules.max_hands - hands_played[row]) ** 0.5
        odds = 0.0
        for seat in range(rules.players):
            chances[row, seat] = np.exp((least - totals[row, seat]) / spread)
            odds += chances[row, seat] / rules.team_size
        for seat in range(rules.players):
            chances[row, seat] /= odds
