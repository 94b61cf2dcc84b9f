"""Chooses the network's favourite card."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable
from os import PathLike

import pyhearts as ph
from pyhearts._base.extras import needs_extra
from pyhearts.bots.blunders import sound_cards
from pyhearts.bots.heuristic import HeuristicBot
from pyhearts.bots.loop import decide
from pyhearts.bots.protocol import Bot, as_pass, check_owes_exposure, check_owes_pass, playable
from pyhearts.core.arguments import check_seed, check_time_limit
from pyhearts.core.moves import cards_of
from pyhearts.core.rules import check_rules
from pyhearts.core.views import check_view

with needs_extra("fast", "NeuralBot"):
    import numpy as np

    from pyhearts.network.model import (
        Network,
        Rating,
        belief_logits,
        rate_cards,
        traits,
        untrained_traits,
    )
    from pyhearts.network.weights import load_network

_FITTING_ROUNDS = 200
_FITTING_ERROR = 1e-9


class NetworkBot(ABC):
    """What `NeuralBot` and `ExpertBot` share: the pass, and knowing when to stand aside."""

    def __init__(self, time_limit: float | None, weights: str | PathLike[str] | None) -> None:
        self._time_limit = check_time_limit(time_limit)
        self._network = load_network(weights)
        self._warned_of: set[frozenset[str]] = set()

    def stand_in(self, rules: ph.Rules) -> str | None:
        """The name of the bot that plays in its place under these rules, or `None` if none does."""
        check_rules(rules)
        if traits(rules) <= self._network.trained_for:
            return None
        return _other_kind().__name__

    def choose_pass(self, view: ph.View) -> ph.Cards:
        """The network's favourites, picked one at a time: a `CardSet`, or a scatter's tuple."""
        check_owes_pass(view)
        if self._stands_aside(view):
            return self._other_bot().choose_pass(view)
        picked: tuple[ph.Card, ...] = ()
        for _ in view.pass_route:
            picked += (rate_cards(self._network, view, picked).favourite,)
        return as_pass(picked, view)

    def choose_exposure(self, view: ph.View) -> ph.CardSet:
        """As the bot that stands in chooses, since no network is trained for exposing."""
        check_owes_exposure(view)
        return ph.CardSet(cards_of(decide(self._other_bot(), view).choice))

    def choose_card(self, view: ph.View) -> ph.Card:
        """The card that it rates highest."""
        legal = playable(view)
        if len(legal) == 1:
            return legal[0]
        if self._stands_aside(view):
            return ph.Card(self._other_bot().choose_card(view))
        return self._best_card(view)

    def choose_moon(self, view: ph.View) -> ph.MoonChoice:
        """By `HeuristicBot`'s rule, which needs no network."""
        return HeuristicBot().choose_moon(view)

    @abstractmethod
    def _other_bot(self) -> Bot:
        """The bot that stands in for the next move."""

    @abstractmethod
    def _best_card(self, view: ph.View) -> ph.Card:
        """At a table for which the network was trained."""

    def _stands_aside(self, view: ph.View) -> bool:
        untrained = untrained_traits(self._network, view)
        if untrained and untrained not in self._warned_of:
            self._warned_of.add(untrained)
            plainest = min(untrained, key=lambda trait: (len(trait), trait))
            warnings.warn(
                f"{_other_kind().__name__} plays in the place of {type(self).__name__}, "
                f"whose weights were not trained for {plainest}.",
                stacklevel=3,
            )
        return bool(untrained)


def _other_kind() -> Callable[..., Bot]:
    """The strongest bot without a network that is installed."""
    try:
        from pyhearts.bots.search_bot import SearchBot
    except ModuleNotFoundError:
        return HeuristicBot
    return SearchBot


def network_of(bot: NetworkBot) -> Network:
    return bot._network


class NeuralBot(NetworkBot):
    """Plays by a network alone, without search, on NumPy.

    At a table for which its weights were not trained, it warns once and `SearchBot` plays in its
    place, or `HeuristicBot` if NumPy is installed without the rest of the `fast` extra. `stand_in`
    tells beforehand.

    Args:
        seed: For `SearchBot`, where that stands in. With or without one, a view fixes its choice.
        time_limit: For `SearchBot` too. The network itself needs only milliseconds.
        weights: A file that `pyhearts.training` wrote. Unless given, the shipped weights.
    """

    def __init__(
        self,
        *,
        seed: int | None = None,
        time_limit: float | None = None,
        weights: str | PathLike[str] | None = None,
    ) -> None:
        self._seed = 0 if seed is None else check_seed(seed)
        super().__init__(time_limit, weights)

    def policy(self, view: ph.View) -> dict[ph.Card, float]:
        """The chance that it gives each legal card. `choose_card` plays the likeliest.

        Of equivalent cards, such as 3♣ and 4♣, the highest gets the whole chance. A blunder gets
        none. Where another bot stands in, that bot's card gets it all.
        """
        chances = dict.fromkeys(playable(view), 0.0)
        if self._stands_aside(view):
            return chances | {ph.Card(self._other_bot().choose_card(view)): 1.0}
        rating = self._rate(view)
        return chances | dict(zip(rating.cards, np.exp(rating.log_chances).tolist(), strict=True))

    def beliefs(self, view: ph.View) -> dict[ph.Card, tuple[float, ...]]:
        """For each outstanding card, the chance that it gives each seat of holding it.

        What a card's chances are short of 1 is the kitty's. What the view rules out is exactly 0,
        and each seat's chances add up to the size of its hand. It has learnt to read the play on
        the seat's own turn. Where another bot stands in, these are the `card_probabilities`.
        """
        check_view(view)
        unseen = view.outstanding
        players = view.rules.players
        exact = {card: row for card, row in ph.card_probabilities(view).items() if card in unseen}
        if not exact or self._stands_aside(view):
            return exact
        even = np.array([(*row, 1 - sum(row)) for row in exact.values()])
        even[even < _FITTING_ERROR] = 0
        logits = belief_logits(self._network, view)
        logits = np.where(even > 0, logits[[card.index for card in exact]], -np.inf)
        chances = np.exp(logits - logits.max(axis=1, keepdims=True))
        sizes = even.sum(axis=0)
        for _ in range(_FITTING_ROUNDS):  # Iterative proportional fitting.
            chances *= sizes / np.maximum(chances.sum(axis=0), 1e-300)
            chances /= chances.sum(axis=1, keepdims=True)
            if np.abs(chances.sum(axis=0) - sizes).max() < _FITTING_ERROR:
                break
        return dict(zip(exact, map(tuple, chances[:, :players].tolist()), strict=True))

    def _other_bot(self) -> Bot:
        # A new one for each move, so that `policy` and `choose_card` agree.
        kind = _other_kind()
        if kind is HeuristicBot:
            return HeuristicBot()
        return kind(seed=self._seed, time_limit=self._time_limit)

    def _best_card(self, view: ph.View) -> ph.Card:
        return self._rate(view).favourite

    def _rate(self, view: ph.View) -> Rating:
        rating = rate_cards(self._network, view)
        return rating.among(sound_cards(view, rating.cards))
