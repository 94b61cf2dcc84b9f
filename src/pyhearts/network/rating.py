"""What the network makes of one view, on NumPy alone."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

import pyhearts as ph
from pyhearts.core.cards import cards_in
from pyhearts.network import features
from pyhearts.network.information_set import info_set_of, rule_facts
from pyhearts.network.inputs import CARD, SLOTS, SLOTS_BY_PLAYERS, row_widths
from pyhearts.network.layers import Network
from pyhearts.network.traits import POSITIONS, traits


class Rating(NamedTuple):
    cards: Sequence[ph.Card]  # One for each run of equivalent cards.
    logits: Any
    summary: Any

    @property
    def favourite(self) -> ph.Card:
        return self.cards[int(self.logits.argmax())]

    def among(self, cards: Sequence[ph.Card]) -> "Rating":
        """The rating of only these of its cards."""
        if len(cards) == len(self.cards):
            return self
        return Rating(cards, self.logits[[self.cards.index(card) for card in cards]], self.summary)

    @property
    def log_chances(self) -> Any:
        logits = self.logits.astype(np.float64)
        return logits - np.logaddexp.reduce(logits)


def untrained_traits(network: Network, view: ph.View) -> frozenset[str]:
    """What the network has not been trained for here. It may play only if this is empty."""
    needed = traits(view.rules) | {POSITIONS} if view.gone else traits(view.rules)
    return needed - network.trained_for


def input_rows(view: ph.View, picked: Sequence[ph.Card] = ()) -> tuple[Sequence[ph.Card], Any, Any]:
    """The cards to choose from, the situation's row, and each card's."""
    rules, info = rule_facts(view.rules), info_set_of(view, picked)
    choices, standing = cards_in(info.choices), features.standing_of(rules, info)
    situation = np.zeros((1, row_widths(rules.players)[0]), np.float32)
    cards = np.zeros((len(choices), CARD.size), np.float32)
    # A memoryview takes a number in half the time that an array does.
    features.describe_situation(rules, info, standing, situation[0].data)
    for card, row in zip(choices, cards, strict=True):
        features.describe_card(rules, info, standing, card.index, row.data)
    return choices, situation, cards


def rate(network: Network, view: ph.View, picked: Sequence[ph.Card] = ()) -> Rating:
    """Rates the cards to play or, after those already `picked`, the next card to pass."""
    choices, situation, cards = input_rows(view, picked)
    summary = network.summarise(situation)
    return Rating(choices, network.logits(summary, cards, 0), summary)


def belief_logits(network: Network, view: ph.View, summary: Any) -> Any:
    """By card, a column for each seat and then the kitty. The viewer's own means nothing."""
    slots = np.roll([0, *SLOTS_BY_PLAYERS[view.rules.players]], view.seat)
    return network.beliefs(summary)[0, [*slots, SLOTS]].T.astype(np.float64)
