"""The network and search together."""

import random
from functools import cached_property
from os import PathLike
from typing import cast

import pyhearts as ph
from pyhearts._base.extras import needs_extra
from pyhearts.bots.blunders import sound_cards
from pyhearts.core.arguments import seed_or_new, whole_number
from pyhearts.knowledge.inference import distinct_cards

with needs_extra("fast", "ExpertBot"):
    import pyhearts.fast  # Before any part of it, or two threads could deadlock.
    from pyhearts.bots.neural import NetworkBot
    from pyhearts.bots.search_bot import SearchBot
    from pyhearts.search.network_playouts import NetworkPlayouts
    from pyhearts.search.playouts import Deadline
    from pyhearts.search.race import compile_network_search, race

_MAX_PLAYOUTS = 10**5
# Playouts to the hand's end choose better than the network's value, but are slow in a long hand.
_MOST_TRICKS_PLAYED_OUT = 10
# Before that, a playout takes the value at this seat's nth further choice, some tricks on.
_HORIZON, _TRICKS_TO_THE_HORIZON = 3, 5
_TRICKS_A_PLAYOUT = 4  # The budget is for playouts this long. Of longer ones there are fewer.
# A gain of less than this share of a hand's points is not worth more playouts. That saves a third.
_INDIFFERENCE = 0.3 / 26
_SEARCH_BOT_PLAYOUTS = 5  # For each of its own, since SearchBot's are far quicker.


class ExpertBot(NetworkBot):
    """Searches over deals that the network thinks likely, with the network playing every seat.

    Once a hand could end the game, it plays for the win. It passes as `NeuralBot` does. At a table
    for which its weights were not trained, it warns once and `SearchBot` plays in its place.

    Args:
        seed: Fixes its choices. `None` draws one from the system.
        playouts: The most for a card, up to 100,000. `SearchBot` gets five times as many.
        time_limit: The most seconds for a move. If it cuts a search short, the seed no longer
            fixes the choice.
        weights: A file that `pyhearts.training` wrote. Unless given, the shipped weights.
    """

    def __init__(
        self,
        *,
        seed: int | None = None,
        playouts: int = 1200,
        time_limit: float | None = None,
        weights: str | PathLike[str] | None = None,
    ) -> None:
        self._rng = random.Random(seed_or_new(seed))
        self._playouts = whole_number(playouts, "playouts", 1, _MAX_PLAYOUTS)
        super().__init__(time_limit, weights)
        self._stand_in_seed = self._rng.getrandbits(64)
        compile_network_search()

    def _other_bot(self) -> SearchBot:
        return self._search_bot

    @cached_property
    def _search_bot(self) -> SearchBot:
        playouts = _SEARCH_BOT_PLAYOUTS * self._playouts
        return SearchBot(seed=self._stand_in_seed, playouts=playouts, time_limit=self._time_limit)

    def _best_card(self, view: ph.View) -> ph.Card:
        deadline = Deadline.after(self._time_limit)
        sound = sound_cards(view, list(distinct_cards(view)))
        if len(sound) == 1:
            return sound[0]
        rng = random.Random(self._rng.getrandbits(64))
        is_long = len(view.hand) > _MOST_TRICKS_PLAYED_OUT
        playouts = NetworkPlayouts(view, rng, self._network, _HORIZON if is_long else None)
        tricks = _TRICKS_TO_THE_HORIZON if playouts.horizon else len(view.hand)
        budget = min(self._playouts, self._playouts * _TRICKS_A_PLAYOUT // tricks)
        indifference = _INDIFFERENCE * view.rules.moon_value
        ranked = race(playouts, playouts.shortlist(sound), budget, deadline, indifference)
        return cast(ph.Card, ranked[0])
