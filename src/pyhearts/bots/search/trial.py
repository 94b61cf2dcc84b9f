"""Some moves, and the deals to try them on."""

import random

import numpy as np
from numpy.typing import NDArray

import pyhearts as ph
from pyhearts import fast
from pyhearts.bots.search.moves import Move
from pyhearts.bots.search.playout_view import values_of
from pyhearts.bots.search.simulation import simulate
from pyhearts.bots.search.utility import worth
from pyhearts.fast.internal import pack_route, pack_rules, position_of

# Real players stop a moon better than the playout policy does. So this share of the moons that are
# a whole hand away is taken to fail, having gathered this share of the points.
_DOUBT, _GATHERED = 0.3, 0.8


class Trial:
    def __init__(self, view: ph.View, moves: list[Move], deals: int, rng: random.Random) -> None:
        self._view, self._rng = view, rng
        self._deals = fast.sample_deals(view, deals, seed=rng.getrandbits(64))
        self._cards = np.array([move.cards.mask for move in moves], np.int64)
        self._shoots = np.array([move.shoots for move in moves])
        self._rules = pack_rules(view.rules)
        route = pack_route(view.pass_route if view.phase is ph.Phase.PASSING else ())
        self._start = position_of(view), view.seat, route, view.hand_index

    def play_out(
        self, moves: NDArray[np.int64], count: int
    ) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
        """By move and deal, for the next `count` deals: the scores, and whether we shot a moon."""
        deals, self._deals = self._deals[:count], self._deals[count:]
        scores = np.empty((len(moves), *deals.shape), np.int64)
        moons = np.empty(scores.shape[:2], np.bool_)
        tried = self._cards[moves], self._shoots[moves], deals, self._rng.getrandbits(63)
        simulate(self._rules, values_of(self._view.rules), *self._start, *tried, scores, moons)
        return scores, moons

    def worths(self, moves: NDArray[np.int64], count: int) -> NDArray[np.float64]:
        """What each move is worth, summed over the next `count` deals."""
        view, (scores, moons) = self._view, self.play_out(moves, count)
        stopped = np.zeros((1, view.rules.players), np.int64)
        stopped[0, view.seat] = _GATHERED * view.rules.moon_value
        hoped, doubt = worth(view, scores), _DOUBT * len(view.hand) / view.rules.hand_size * moons
        return np.asarray((hoped + doubt * (worth(view, stopped) - hoped)).sum(axis=1))
