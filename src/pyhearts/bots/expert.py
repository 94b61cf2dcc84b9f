"""The network and search together."""

import random
from functools import cache, cached_property
from os import PathLike

import pyhearts as ph
from pyhearts._base.extras import needs_extra
from pyhearts.bots.blunders import sound_cards
from pyhearts.core.arguments import check_seed, whole_number
from pyhearts.knowledge.inference import distinct_cards

with needs_extra("fast", "ExpertBot"):
    import numpy as np

    from pyhearts.bots.neural import NetworkBot
    from pyhearts.bots.search.bot import SearchBot
    from pyhearts.network.model import Rating
    from pyhearts.network.search import NetworkSearch
    from pyhearts.search.utility import could_end_the_game, worth

_MAX_PLAYOUTS = 10**5
_MOST_CANDIDATES = 5  # The search tries this many of the network's favourites.
# Playouts to the hand's end choose better than the network's value, but are slow in a long hand.
_MOST_TRICKS_PLAYED_OUT = 10
# Before that, a playout takes the value at this seat's nth further choice, some tricks on.
_HORIZON, _TRICKS_TO_THE_HORIZON = 3, 5
_TRICKS_A_PLAYOUT = 4  # The budget is for playouts this long. Of longer ones there are fewer.
_SEARCH_BOT_PLAYOUTS = 5  # A network playout costs about as much as five of SearchBot's.
# The policy is a prior, which settles what the playouts cannot. One logit counts for this share of
# their standard deviation.
_PRIOR_WEIGHT = 0.014
# After each round, a card is dropped if it is this many standard errors behind the best.
_ROUNDS, _ERRORS_TO_DROP = 4, 1.5


class ExpertBot(NetworkBot):
    """Searches over deals that the network thinks likely, with the network playing every seat.

    Once a hand could end the game, it plays for the win. It passes as `NeuralBot` does. At a table
    for which its weights were not trained, it warns once and `SearchBot` plays in its place.

    Args:
        seed: Fixes its choices. `None` draws one from the system.
        playouts: The most for a card, up to 100,000. `SearchBot` gets five times as many.
        weights: A file that `pyhearts.training` wrote. Unless given, the shipped weights.
    """

    _STAND_IN = "SearchBot"

    def __init__(
        self,
        *,
        seed: int | None = None,
        playouts: int = 1200,
        weights: str | PathLike[str] | None = None,
    ) -> None:
        self._rng = random.Random(None if seed is None else check_seed(seed))
        self._playouts = whole_number(playouts, "playouts", 1, _MAX_PLAYOUTS)
        super().__init__(weights)
        self._stand_in_seed = self._rng.getrandbits(64)
        _compile()

    @cached_property
    def _other_bot(self) -> SearchBot:
        return SearchBot(seed=self._stand_in_seed, playouts=_SEARCH_BOT_PLAYOUTS * self._playouts)

    def _best_card(self, view: ph.View) -> ph.Card:
        sound = sound_cards(view, list(distinct_cards(view)))
        if len(sound) == 1:
            return sound[0]
        search = NetworkSearch(view, self._rng.getrandbits(64), self._network)
        return _race(view, search, search.rating.among(sound), self._playouts)


def _race(view: ph.View, search: NetworkSearch, rating: Rating, playouts: int) -> ph.Card:
    """Plays the favourites out on the same deals, and drops the laggards round by round."""
    for_the_win = could_end_the_game(view)
    to_the_end = for_the_win or len(view.hand) <= _MOST_TRICKS_PLAYED_OUT
    tricks = len(view.hand) if to_the_end else _TRICKS_TO_THE_HORIZON
    budget = min(playouts, playouts * _TRICKS_A_PLAYOUT // tricks)
    alive = np.argsort(-rating.logits)[:_MOST_CANDIDATES]
    deals = search.deals(budget // 2 + _ROUNDS)
    worths = np.empty((len(alive), 0))
    for _ in range(_ROUNDS):
        cards = [rating.cards[n] for n in alive]
        count = max(budget // (_ROUNDS * len(alive)), 1)
        played = search.play_out(cards, deals[:count], None if to_the_end else _HORIZON)
        more = worth(view, played.scores) if for_the_win else played.margins
        deals = deals[count:]
        worths = np.hstack([worths, more])
        merits = worths.mean(axis=1) + _PRIOR_WEIGHT * worths.std() * rating.logits[alive]
        best = int(merits.argmax())
        errors = (worths - worths[best]).std(axis=1) / worths.shape[1] ** 0.5
        is_close = merits[best] - merits <= _ERRORS_TO_DROP * errors
        alive = alive[is_close]
        worths = worths[is_close]
        if len(alive) == 1:
            break
    return ph.Card(cards[best])


@cache
def _compile() -> None:
    """One tiny search, so that no move has to wait for the compiler."""
    state = ph.new_game(ph.Rules(pass_cycle=(0,), max_hands=1), seed=0)
    view = ph.view(state, state.waiting_for[0])
    search = NetworkSearch(view, 0)
    _race(view, search, search.rating, 1)
