"""Plays candidate moves out on deals that fit a view, with the network in every seat."""

import random
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

import pyhearts as ph
from pyhearts.core.passing import is_scatter
from pyhearts.fast.games import GAME, PASSING, begin_hands, position_in, store, write_game
from pyhearts.fast.jit import kernel
from pyhearts.fast.position import redealt
from pyhearts.fast.rules import PackedRules, pack_rules
from pyhearts.fast.sampling import weighted_deals
from pyhearts.network.information_set import rule_facts
from pyhearts.network.model import (
    MARGIN,
    POINTS_PER_VALUE,
    Network,
    belief_logits,
    rate_cards,
    untrained_traits,
)
from pyhearts.network.rollouts import FORGETS_THE_PASS, Ints, Records, Rollouts
from pyhearts.network.weights import load_network

Choice = ph.Card | tuple[ph.Card, ...]

# Opponents are not the network, so its beliefs are raised to this power, which flattens them.
BELIEF_EXPONENT = 0.8
_LEAST_BELIEF_LOGIT = -8  # Below that of the likeliest holder: no holder is ruled out.

_blas = cache(ThreadpoolController)


class Playouts(NamedTuple):
    """How each move did on each deal. Every array is indexed by move, then by deal.

    Attributes:
        margins: The rivals' mean score less the viewer's, in points. Where a playout stopped at
            the horizon, it is the network's estimate.
        finished: Whether the playout reached the hand's end.
        scores: Each seat's score for the hand, or zeros if it did not.
        piles: Each seat's cards taken, any kitty included, as a mask, as far as the playout went.
        shooters: The seat that shot the moon, or -1.
    """

    margins: NDArray[np.float64]
    finished: NDArray[np.bool_]
    scores: Ints
    piles: Ints
    shooters: Ints


class NetworkSearch:
    """`ExpertBot`'s search, for a seat that has to pass or to play.

    Args:
        view: All that the search knows.
        seed: Fixes its deals.
        network: Unless given, the shipped one.

    Raises:
        HeartsError: The network was not trained for this table. `serves` tells beforehand.
    """

    def __init__(self, view: ph.View, seed: int, network: Network | None = None) -> None:
        self._view = view
        self._network = network or load_network(None)
        if untrained := untrained_traits(self._network, view):
            raise ph.HeartsError(f"The network was not trained for {min(untrained)}.")
        self._rng = random.Random(seed)
        self.rating = rate_cards(self._network, view)
        self._record = np.zeros(1, GAME)
        write_game(self._record[0], ph.sample_state(view, self._rng))

    @staticmethod
    def serves(view: ph.View) -> bool:
        """Whether the shipped network was trained for this table."""
        return not untrained_traits(load_network(None), view)

    def likely_passes(self, count: int) -> list[tuple[ph.Card, ...]]:
        """Up to `count` passes, by a beam search of the policy, the likeliest first."""
        view = self._view
        beam: dict[tuple[ph.Card, ...], float] = {(): 0.0}
        for _ in view.pass_route:
            longer: dict[tuple[ph.Card, ...], float] = {}
            for picked, chance in beam.items():
                rating = rate_cards(self._network, view, picked)
                for card, more in zip(rating.cards, rating.log_chances, strict=True):
                    cards = (*picked, card)
                    cards = cards if is_scatter(view.pass_route) else tuple(sorted(cards))
                    longer[cards] = np.logaddexp(longer.get(cards, -np.inf), chance + more)
            beam = dict(sorted(longer.items(), key=lambda item: -item[1])[:count])
        return list(beam)

    def deals(self, count: int) -> Ints:
        """Fresh deals of the unplayed cards, weighted by the beliefs: a mask for each seat."""
        view = self._view
        has_room = np.array([*view.hand_sizes, view.rules.cards_in_kitty - len(view.kitty)]) > 0
        has_room[view.seat] = False
        logits = np.where(has_room, belief_logits(self._network, view, self.rating.summary), -1e9)
        logits = (logits - logits.max(axis=1, keepdims=True)).clip(_LEAST_BELIEF_LOGIT)
        weights = np.exp(BELIEF_EXPONENT * logits)
        return weighted_deals(view, count, self._rng.getrandbits(63), weights)

    def imagine(self, deals: Ints) -> Rollouts:
        """A table for each deal. In play, only the viewer remembers the pass."""
        view = self._view
        records = self._record.repeat(len(deals))
        styles = np.zeros(deals.shape, np.int64)
        if view.phase is ph.Phase.PASSING:
            records["dealt"][:, : view.rules.players] = deals
            begin_hands(pack_rules(view.rules), records)
        else:
            styles[:, np.arange(view.rules.players) != view.seat] = FORGETS_THE_PASS
            _redeal(pack_rules(view.rules), records, deals)
        return Rollouts([view.rules], np.zeros(len(deals), np.int64), records, styles)

    def play_out(
        self, moves: Sequence[Choice], deals: Ints, horizon: int | None = None
    ) -> Playouts:
        """Make each move on each deal, and let every seat play on as the network likes best.

        Args:
            moves: Legal cards, or passes as tuples of cards.
            deals: From `deals`.
            horizon: Stop when the viewer faces its nth real choice after the move, and take the
                network's value there. `None` plays to the hand's end.
        """
        view = self._view
        tables = self.imagine(np.tile(deals, (len(moves), 1)))
        indexes = [[c.index for c in ((m,) if isinstance(m, ph.Card) else m)] for m in moves]
        # These matrices are too small for threads to pay, and other bots may need the cores.
        with _blas().limit(limits=1, user_api="blas"):
            live = self._make_moves(tables, np.repeat(indexes, len(deals), axis=0))
            values = self._play_on(tables, live, horizon)
        finished = np.isnan(values)
        scores = tables.scores[:, : view.rules.players]
        is_rival = ~np.isin(range(view.rules.players), view.rules.team(view.seat))
        margins = scores[:, is_rival].mean(axis=1) - scores[:, view.seat]
        values *= POINTS_PER_VALUE / rule_facts(view.rules).scale
        found = np.where(finished, margins, values), finished, scores, *tables.piles_and_shooters()
        return Playouts._make(a.reshape(len(moves), len(deals), *a.shape[1:]) for a in found)

    def _make_moves(self, tables: Rollouts, moves: Ints) -> Ints:
        """Returns the tables still going. Seats pass in order, so others may have to go first."""
        live = np.arange(len(moves))
        seat = self._view.seat
        if self._view.phase is not ph.Phase.PASSING:
            return tables.advance(live, moves[:, 0])
        live = tables.advance(live)
        while len(passing := live[tables.games["phase"][live] == PASSING]):
            cards = np.empty_like(passing)
            own = tables.turns(passing) == seat
            picked = np.bitwise_count(tables.games["passes"][passing[own], seat])
            cards[own] = moves[passing[own], picked]
            if not own.all():
                cards[~own] = tables.describe(passing[~own]).favourites(self._network)
            live = np.union1d(np.setdiff1d(live, passing), tables.advance(passing, cards))
        return live

    def _play_on(self, tables: Rollouts, live: Ints, horizon: int | None) -> NDArray[np.float64]:
        """The network's value at each table that stopped at the horizon, and NaN at the others."""
        network = self._network
        choices_faced = np.zeros(len(tables.games), np.int64)
        while True:
            if horizon:
                choices_faced[live] += tables.turns(live) == self._view.seat
                live = live[choices_faced[live] < horizon]
            if not len(live):
                break
            live = tables.advance(live, tables.describe(live).favourites(network))
        values = np.full(len(tables.games), np.nan)
        if len(stopped := np.flatnonzero(choices_faced == horizon)):
            found = tables.describe(stopped, policy=False, hidden=True)
            summaries = network.summarise(found.situations)
            values[stopped] = network.values(summaries, found.hidden_hands)[:, MARGIN]
        return values


@kernel
def _redeal(rules: PackedRules, records: Records, deals: Ints) -> None:
    for row in range(len(records)):
        at = position_in(records[row])
        store(records[row], redealt(rules, at, deals[row]))
