"""The network and search together."""

import random
from functools import cache, cached_property
from os import PathLike

import pyhearts as ph
from pyhearts._base.arguments import whole_number
from pyhearts._base.extras import needs_extra
from pyhearts.core import check_seed

with needs_extra("fast", "ExpertBot"):
    import numpy as np
    from threadpoolctl import ThreadpoolController

    from pyhearts.bots.neural import NetworkBot, rate
    from pyhearts.bots.search import SearchBot
    from pyhearts.bots.search.utility import could_end_the_game, worth
    from pyhearts.fast.internal import weighted_deals
    from pyhearts.network.information_set import PLAYERS, InfoSet
    from pyhearts.network.layers import POINTS_PER_VALUE, Network, load_network
    from pyhearts.network.rollouts import Floats, Ints, Rollouts, by_decision, imagined

_MAX_PLAYOUTS = 10**5
_MOST_CARDS = 5  # The search tries this many of the network's favourites.
# A playout stops at this seat's nth further choice, and takes the network's value there.
_HORIZON = 2
_WHOLE_PLAYOUT = 3  # One to the hand's end costs about this many of those.
_QUICK_PLAYOUTS = 5  # This many of `SearchBot`'s stand in for one.
# What a logit counts for, as a share of the spread of the playouts: it settles what they cannot.
_TRUST = 0.007
# Opponents are not the network, so what it reads into their play is taken at this power.
_CREDENCE = 0.8

_blas = cache(ThreadpoolController)


class ExpertBot(NetworkBot):
    """Searches over deals that the network thinks likely, with the network playing every seat.

    Once a hand could end the game, it plays for the win. It passes as `NeuralBot` does. Under rules
    that the network does not know (see `NeuralBot`), `SearchBot` plays in its place.

    Args:
        seed: Fixes its choices. `None` draws one from the system.
        playouts: Its budget for a card, up to 100,000. `SearchBot` gets five times as many.
        weights: A file that `pyhearts.training` wrote. Unless given, the shipped weights.
    """

    def __init__(
        self,
        *,
        seed: int | None = None,
        playouts: int = 1200,
        weights: str | PathLike[str] | None = None,
    ) -> None:
        self._rng = random.Random(None if seed is None else check_seed(seed))
        self._playouts = whole_number(playouts, "playouts", 1, _MAX_PLAYOUTS)
        self._network = load_network(weights)
        self._stand_in_seed = self._rng.getrandbits(64)

    @cached_property
    def _stand_in(self) -> SearchBot:
        return SearchBot(seed=self._stand_in_seed, playouts=_QUICK_PLAYOUTS * self._playouts)

    def _best(self, view: ph.View, info: InfoSet) -> int:
        indexes, logits, summary = rate(self._network, info)
        liked = np.argsort(-logits)[:_MOST_CARDS]
        cards = np.array(indexes)[liked]
        if len(cards) == 1:
            return int(cards[0])

        for_the_win = could_end_the_game(view)  # The network's value knows nothing of the totals.
        count = max(self._playouts // (len(cards) * (_WHOLE_PLAYOUT if for_the_win else 1)), 1)
        deals = self._likely_deals(view, summary, count)
        tables = imagined(
            ph.sample_state(view, self._rng), view.seat, np.tile(deals, (len(cards), 1))
        )
        tables.play(np.arange(len(tables.games)), np.repeat(cards, count))
        # These matrices are too small for threads to pay, and other bots may need the cores.
        with _blas().limit(limits=1, user_api="blas"):
            worths = _play_on(self._network, tables, view, for_the_win).reshape(len(cards), count)
        merits = worths.mean(axis=1) + _TRUST * worths.std() * logits[liked]
        return int(cards[merits.argmax()])

    def _likely_deals(self, view: ph.View, summary: Floats, count: int) -> Ints:
        logits = self._network.beliefs(summary)[0].T
        weights = np.ones((52, PLAYERS))
        others = (view.seat + np.arange(1, PLAYERS)) % PLAYERS
        weights[:, others] = np.exp(
            _CREDENCE * (logits - logits.max(axis=1, keepdims=True)).clip(-8)
        )
        return weighted_deals(view, count, self._rng.getrandbits(63), weights)


def _play_on(network: Network, tables: Rollouts, view: ph.View, to_the_end: bool) -> Floats:
    """What each table is worth to the view's seat, with every seat playing as the network would."""
    live = np.arange(len(tables.games))
    choices_made, values = np.zeros_like(live), np.full(len(live), np.nan, np.float32)
    while len(live := (found := tables.decisions(live)).tables):
        summaries = network.summarise(found.situations)
        choices_made[live] += found.seats == view.seat
        stops = (choices_made[live] == _HORIZON) & (not to_the_end)
        values[live[stops]] = POINTS_PER_VALUE * network.values(
            summaries[stops], found.secrets[stops]
        )
        tables.choose(found, by_decision(found, network, summaries).argmax(axis=1))
        live = live[~stops]
    return np.where(np.isnan(values), worth(view, -tables.rewards.astype(np.int64)), values)
