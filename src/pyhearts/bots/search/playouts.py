"""Tries some candidate moves on the same sampled deals."""

import random
from collections.abc import Sequence
from functools import cache

import numpy as np

import pyhearts as ph
from pyhearts import fast
from pyhearts.bots.search.endings import is_ending, play_perfectly
from pyhearts.bots.search.moves import Candidate, with_each_plan
from pyhearts.bots.search.outcomes import Outcomes, Start
from pyhearts.bots.search.playout_view import values_of
from pyhearts.bots.search.simulation import simulate
from pyhearts.core.scoring import score_row, shooter_of
from pyhearts.fast.bits import NOBODY, Masks
from pyhearts.fast.position import position_of
from pyhearts.fast.rules import pack_for_play, pack_route, pack_rules
from pyhearts.search.goal import goal_of
from pyhearts.search.utility import Floats, margin, worth

# Real players stop a moon better than the playout policy does. So a moon that is a whole hand away
# is taken to fail this often, and to leave the shooter with this share of the points.
_MOON_FAILS, _FAILED_MOON_SHARE = 0.3, 0.8
# Calling a `scoring` function takes about as long as this many playouts, or longer.
_COST_OF_SCORING = 8


def playout_cost(view: ph.View, perfect: bool = False) -> float:
    """What trying one move on one deal counts for in a budget of playouts."""
    cost = max(2 ** (sum(view.hand_sizes) / 2 - 6), 1) if perfect else 1  # Doubles with two cards.
    return cost + (_COST_OF_SCORING if view.rules.scoring else 0)


class Playouts:
    def __init__(
        self, view: ph.View, candidates: Sequence[Candidate], deals: int | Masks, rng: random.Random
    ) -> None:
        self._view = view
        self._rng = rng
        self._goal = goal_of(view.rules)
        if not isinstance(deals, np.ndarray):
            deals = fast.sample_deals(view, deals, seed=rng.getrandbits(64))
        self._deals = np.ascontiguousarray(deals, np.int64)
        self._cards = np.array([[1 << card.index for card in each.cards] for each in candidates])
        self._shoots = np.array([each.shoots for each in candidates])
        self._rules = pack_for_play(view.rules), pack_rules(self._goal)
        route = pack_route(view.pass_route if view.phase is ph.Phase.PASSING else ())
        at = position_of(view)
        totals = np.array(view.totals)
        self._start = Start(at, view.seat, route, view.hand_index, totals)
        self._score_piles = cache(self._score_by_function)

    def play(self, candidates: Masks, count: int, perfect: bool = False) -> Outcomes:
        """How the candidates with these numbers turn out on the next `count` deals."""
        deals = self._deals[:count]
        self._deals = self._deals[count:]
        shape = len(candidates), *deals.shape
        outcomes = Outcomes(*(np.empty(size, np.int64) for size in (shape, shape, shape[:2])))
        search = *self._rules, values_of(self._goal), self._start, self._cards[candidates]
        key = self._rng.getrandbits(63)
        if perfect:
            play_perfectly(*search, deals, key, outcomes)
        else:
            simulate(*search, self._shoots[candidates], deals, key, outcomes)
        if self._view.rules.scoring is None:
            return outcomes
        piles = outcomes.piles.reshape(-1, shape[-1]).tolist()
        rows = np.array([self._score_piles(tuple(each)) for each in piles]).reshape(*shape[:2], -1)
        return Outcomes(rows[..., :-1].copy(), outcomes.piles, rows[..., -1])

    def utilities(self, candidates: Masks, count: int) -> Floats:
        """What each of these candidates is worth, summed over the next `count` deals."""
        view = self._view
        outcomes = self.play(candidates, count)
        values = worth(view, outcomes.scores)
        team = list(view.rules.team(view.seat))
        if (is_our_moon := (outcomes.shooters[..., None] == team).any(axis=-1)).any():
            failed = np.zeros((1, view.rules.players), np.int64)
            failed[0, team] = _FAILED_MOON_SHARE * self._goal.moon_value
            doubt = _MOON_FAILS * len(view.hand) / view.rules.hand_size
            values += doubt * is_our_moon * (worth(view, failed) - values)
        return np.asarray(values.sum(axis=1))

    def _score_by_function(self, piles: tuple[int, ...]) -> tuple[int, ...]:
        """Each seat's score, and then the shooter."""
        view = self._view
        shooter = shooter_of(piles, view.rules)
        row = score_row(piles, view.rules, view.totals, view.hand_index, shooter, None)
        return *row.scores, NOBODY if shooter is None else shooter


def sampled_outcomes(
    view: ph.View,
    choices: Sequence[ph.Card | tuple[ph.Card, ...]],
    deals: int | Masks,
    rng: random.Random,
) -> Outcomes:
    """How each choice, a card or a pass in order, turns out on each of the same sampled deals.

    `deals` is how many to sample, or else the deals, as `sample_deals` gives them. A short ending
    is played perfectly. Earlier, the seat either ducks or goes for the moon, whichever does better
    over all the deals.
    """
    cards = [(choice,) if isinstance(choice, ph.Card) else tuple(choice) for choice in choices]
    perfect = is_ending(view)
    candidates = (
        [Candidate(each, False) for each in cards] if perfect else with_each_plan(view, cards)
    )
    playouts = Playouts(view, candidates, deals, rng)
    count = len(deals) if isinstance(deals, np.ndarray) else deals
    outcomes = playouts.play(np.arange(len(candidates)), count, perfect)
    margins = margin(view, outcomes.scores).sum(axis=1).reshape(len(choices), -1)
    best = np.arange(len(choices)) * margins.shape[1] + margins.argmax(axis=1)
    return Outcomes(*(each[best] for each in outcomes))
