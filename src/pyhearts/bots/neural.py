"""Chooses the network's favourite card."""

from functools import cached_property, lru_cache
from os import PathLike
from typing import TYPE_CHECKING, Any

import attrs

import pyhearts as ph
from pyhearts._base.extras import needs_extra
from pyhearts.bots.heuristic import HeuristicBot
from pyhearts.bots.protocol import check_owes_pass, playable
from pyhearts.core import check_seed

with needs_extra("fast", "NeuralBot"):
    import numpy as np

    from pyhearts.network import features
    from pyhearts.network.information_set import InfoSet, info_set_of
    from pyhearts.network.layers import Network, load_network

if TYPE_CHECKING:
    from pyhearts.bots.search import SearchBot

_WINDOWS = ph.Rules()
_BETWEEN_HANDS = ("pass_cycle", "target", "reset_on_target", "ties", "max_hands")


@lru_cache(maxsize=64)
def is_trained_for(rules: ph.Rules) -> bool:
    """Whether a hand is played and scored as in Windows Hearts."""
    usual = {option: getattr(_WINDOWS, option) for option in _BETWEEN_HANDS}
    return rules.deck == _WINDOWS.deck and attrs.evolve(rules, removed=None, **usual) == _WINDOWS


class NetworkBot:
    """What `NeuralBot` and `ExpertBot` share: the pass, and knowing when to stand aside."""

    _network: Network

    @cached_property
    def _stand_in(self) -> "HeuristicBot | SearchBot":
        return HeuristicBot()

    def choose_pass(self, view: ph.View) -> ph.CardSet:
        """The network's favourites, picked one at a time."""
        check_owes_pass(view)
        if not is_trained_for(view.rules):
            return self._stand_in.choose_pass(view)
        picked = 0
        for _ in range(view.rules.pass_count):
            info = info_set_of(view, view.hand.mask & ~picked, picked)
            picked |= 1 << _favourite(self._network, info)
        return ph.CardSet.from_mask(picked)

    def choose_card(self, view: ph.View) -> ph.Card:
        """The card that it rates highest."""
        legal = playable(view)
        if len(legal) == 1:
            return legal[0]
        if not is_trained_for(view.rules):
            return self._stand_in.choose_card(view)
        return ph.Card.from_index(self._best(view, info_set_of(view, ph.CardSet(legal).mask)))

    def choose_moon(self, view: ph.View) -> ph.MoonChoice:
        """The choice of the bot that plays in its place, since the network knows no such rule."""
        return self._stand_in.choose_moon(view)

    def _best(self, view: ph.View, info: InfoSet) -> int:
        return _favourite(self._network, info)


class NeuralBot(NetworkBot):
    """Plays by a network alone, without search, on NumPy.

    The network knows the hand of Windows Hearts, with any `pass_cycle` and any rules for ending
    the game. Under other rules `HeuristicBot` plays in its place.

    Args:
        seed: Taken so that every bot is built alike. This one leaves nothing to chance.
        weights: A file that `pyhearts.training` wrote. Unless given, the shipped weights.
    """

    def __init__(
        self, *, seed: int | None = None, weights: str | PathLike[str] | None = None
    ) -> None:
        if seed is not None:
            check_seed(seed)
        self._network = load_network(weights)


def rate(network: Network, info: InfoSet) -> tuple[list[int], Any, Any]:
    """The cards worth telling apart, the logit of each, and the summary of the situation."""
    indexes = [card.index for card in ph.CardSet.from_mask(features.choices(info))]
    situation = np.zeros((1, features.SITUATION_SIZE), np.float32)
    cards = np.zeros((len(indexes), features.CARD_SIZE), np.float32)
    # A memoryview takes a number in half the time that an array does.
    features.describe_situation(info, situation[0].data)
    out = features.unseen(info)
    for index, row in zip(indexes, cards, strict=True):
        features.describe_card(info, out, index, row.data)
    summary = network.summarise(situation)
    return indexes, network.preferences(summary, cards, 0), summary


def _favourite(network: Network, info: InfoSet) -> int:
    indexes, logits, _ = rate(network, info)
    return indexes[int(logits.argmax())]
