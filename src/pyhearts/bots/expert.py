"""The network and search together."""

import random
from functools import cache, cached_property
from os import PathLike
from typing import Literal

import pyhearts as ph
from pyhearts._extras import needs_extra
from pyhearts.bots.protocol import check_owes_pass, playable
from pyhearts.core.arguments import check_seed, whole_number

with needs_extra("fast", "ExpertBot"):
    import numpy as np
    from threadpoolctl import ThreadpoolController

    from pyhearts.bots.neural.bot import favourite_pass, is_trained_for, rate
    from pyhearts.bots.neural.network import POINTS_PER_VALUE, Network, load_network
    from pyhearts.bots.neural.sight import PLAYERS, sight_of
    from pyhearts.bots.neural.tables import Floats, Ints, Tables, by_decision, imagined
    from pyhearts.bots.search import SearchBot
    from pyhearts.bots.search.stakes import could_end_the_game, worth
    from pyhearts.fast.sampling import weighted_deals

_MAX_PLAYOUTS = 10**5
# The search tries the network's few favourites: those within this much of its best logit.
_MOST_CARDS, _LOGIT_RANGE = 4, 7.0
# A playout stops at this seat's nth further choice, and takes the network's value there.
_HORIZON = 2
# A playout to the hand's end costs about this many of those.
_WHOLE_PLAYOUT = 3
# What a logit counts for, as a share of the spread of the playouts: it settles what they cannot.
_TRUST = 0.01
# Opponents are not the network, so what it reads into their play is taken at this power.
_CREDENCE = 0.8

_blas = cache(ThreadpoolController)


class ExpertBot:
    """Searches over deals that the network thinks likely, with the network playing every seat.

    Once a hand could end the game, it plays for the win. It passes as `NeuralBot` does. Under rules
    that the network does not know (see `NeuralBot`), `SearchBot` plays in its place.

    Args:
        seed: Fixes its choices. `None` draws one from the system.
        playouts: Its budget for a card, up to 100,000.
        weights: A file that `pyhearts.training` wrote. Unless given, the shipped weights.
    """

    def __init__(
        self,
        *,
        seed: int | None = None,
        playouts: int = 1500,
        weights: str | PathLike[str] | None = None,
    ) -> None:
        self._rng = random.Random(None if seed is None else check_seed(seed))
        self._playouts = whole_number(playouts, "playouts", 1, _MAX_PLAYOUTS)
        self._network = load_network(weights)
        self._fallback_seed = self._rng.getrandbits(64)

    @cached_property
    def _fallback(self) -> SearchBot:
        return SearchBot(seed=self._fallback_seed)

    def choose_pass(self, view: ph.View) -> ph.CardSet:
        """The network's favourites."""
        check_owes_pass(view)
        if not is_trained_for(view.rules):
            return self._fallback.choose_pass(view)
        return favourite_pass(self._network, view)

    def choose_card(self, view: ph.View) -> ph.Card:
        """The best, in search, of the network's favourites."""
        legal = ph.CardSet(playable(view))
        if len(legal) == 1:
            return min(legal)
        if not is_trained_for(view.rules):
            return self._fallback.choose_card(view)
        indexes, logits, summary = rate(self._network, sight_of(view, legal.mask))
        for_the_win = could_end_the_game(view)
        liked = np.argsort(-logits)[:_MOST_CARDS]
        if not for_the_win:  # The network knows nothing of the totals.
            liked = liked[logits[liked] >= logits.max() - _LOGIT_RANGE]
        cards = np.array(indexes)[liked]
        if len(cards) == 1:
            return ph.Card.from_index(cards[0])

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
        return ph.Card.from_index(cards[merits.argmax()])

    def choose_moon(self, view: ph.View) -> Literal["add", "subtract"]:
        """As `SearchBot` does."""
        return self._fallback.choose_moon(view)

    def _likely_deals(self, view: ph.View, summary: Floats, count: int) -> Ints:
        logits = self._network.beliefs(summary)[0].T
        weights = np.ones((52, PLAYERS))
        others = (view.seat + np.arange(1, PLAYERS)) % PLAYERS
        weights[:, others] = np.exp(
            _CREDENCE * (logits - logits.max(axis=1, keepdims=True)).clip(-8)
        )
        return weighted_deals(view, count, self._rng.getrandbits(63), weights)


def _play_on(network: Network, tables: Tables, view: ph.View, to_the_end: bool) -> Floats:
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
