"""The network: its layers, the tables that it knows, and what it makes of a view."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import attrs
import numpy as np

import pyhearts as ph
from pyhearts.core.cards import cards_in
from pyhearts.core.rules import WINDOWS
from pyhearts.network import features
from pyhearts.network.information_set import info_set_of, rule_facts
from pyhearts.network.inputs import CARD, HIDDEN, SITUATION, SLOTS, SLOTS_BY_PLAYERS, row_widths

HOLDERS = SLOTS + 1
"""Where an unseen card may be: with the seat in each slot, or last of all in the kitty."""

POINTS_PER_VALUE = 10.0
MARGIN, WIN_CHANCE = 0, 1
"""The columns of a value."""

LAYERS: dict[str, tuple[int | str, int | str]] = {
    "situation": (SITUATION.size, "situation"),
    "summary": ("situation", "summary"),
    "residual_in": ("summary", "residual"),
    "residual_out": ("residual", "summary"),
    "policy_context": ("summary", "card"),
    "card": (CARD.size, "card"),
    "policy_hidden": ("card", "policy"),
    "policy": ("policy", 1),
    "value_context": ("summary", "hidden_hands"),
    "hidden_hands": (HIDDEN.size, "hidden_hands"),
    "value_hidden": ("hidden_hands", "value"),
    "value": ("value", 2),
    "belief": ("summary", HOLDERS * 52),
}
"""Each layer's inputs and outputs: a number, or the name of a width that the weights decide.

Its weights are `NAME`, and its biases `NAME_bias`.
"""

POLICY_LAYERS = tuple(LAYERS)[:8]
"""Those that choose a card. A network for endings has no others."""

ENDING_TRICKS = 7


def shapes(widths: Mapping[str, int], layers: Iterable[str] = LAYERS) -> dict[str, tuple[int, ...]]:
    matrices = {
        name: tuple(widths[size] if isinstance(size, str) else size for size in LAYERS[name])
        for name in layers
    }
    return matrices | {f"{name}_bias": shape[1:] for name, shape in matrices.items()}


class Network:
    """Rates cards, values a deal and guesses who holds what, from the rows of `features`.

    Its layers are written once, for NumPy in play and for PyTorch in training.

    Attributes:
        weights: An array for each name in `shapes`.
        trained_for: The `traits` of all the tables at which it may play.
        ending: The network that chooses the cards of the last `ENDING_TRICKS`, if it has one.
    """

    rows_at_once = 256
    """So many situations keep the layers' rows in the processor's cache."""

    def __init__(
        self,
        weights: Mapping[str, Any],
        trained_for: frozenset[str] = frozenset(),
        ending: "Network | None" = None,
    ) -> None:
        self.weights = weights
        self.trained_for = trained_for
        self.ending = ending

    def summarise(self, situations: Any) -> Any:
        """What the other methods work from: a row for each situation."""
        summaries = self.relu(self.dense("summary", self.relu(self.dense("situation", situations))))
        more = self.dense("residual_out", self.relu(self.dense("residual_in", summaries)))
        more += summaries
        return more

    def logits(self, summaries: Any, cards: Any, owners: Any) -> Any:
        """The policy, for each row of `cards`. `owners` gives the situation that each is in."""
        joined = self.dense("card", cards)
        joined += self.rows(self.dense("policy_context", summaries), owners)
        return self.dense("policy", self.relu(self.dense("policy_hidden", self.relu(joined))))[:, 0]

    def rate(self, situations: Any, cards: Any, owners: Any) -> Any:
        """The same from the situations themselves, as NumPy arrays."""
        return self.logits(self.summarise(situations), cards, owners)

    def values(self, summaries: Any, hidden_hands: Any) -> Any:
        """Two expectations for each situation, of how the hand will end for its seat.

        `MARGIN` is the rivals' mean score less its own, in units of `POINTS_PER_VALUE` at a table
        of 26 points. `WIN_CHANCE` is four times the change in its chance of winning the game.
        """
        joined = self.dense("value_context", summaries) + self.dense("hidden_hands", hidden_hands)
        return self.dense("value", self.relu(self.dense("value_hidden", self.relu(joined))))

    def beliefs(self, summaries: Any) -> Any:
        """Logits of shape `(n, HOLDERS, 52)`, for where each unseen card is."""
        return self.dense("belief", summaries).reshape(-1, HOLDERS, 52)

    def dense(self, layer: str, inputs: Any) -> Any:
        """Rows that stop short are taken to end in zeros."""
        outputs = inputs @ self.weights[layer][: inputs.shape[1]]
        outputs += self.weights[layer + "_bias"]
        return outputs

    def relu(self, values: Any) -> Any:
        return np.maximum(values, 0, out=values)

    def rows(self, matrix: Any, numbers: Any) -> Any:
        return matrix.take(numbers, axis=0)


POSITIONS = "hands that start from a position"

# The network is told how near the game's end is, whichever of these brings it.
_BETWEEN_HANDS = {"target", "reset_on_target", "ties", "max_hands"}
_DESCRIBED_TOGETHER = {"players", "removed", "kitty_size", "pass_cycle", "pass_count"}


@lru_cache(maxsize=256)
def traits(rules: ph.Rules) -> frozenset[str]:
    """A network may play under rules whose every trait it has met in training."""
    players = rules.players
    missing = _names(WINDOWS.deck - rules.deck)
    found = {f"players={players} removed={missing} kitty_size={rules.cards_in_kitty}"}
    for hand_index in range(len(rules._routes)):
        route = ",".join(map(str, rules.pass_route(hand_index)))
        found.add(f"players={players} pass_route={route or None}")
    values = {
        option.name: getattr(rules, option.name)
        for option in attrs.fields(ph.Rules)
        if option.init and option.name not in (_BETWEEN_HANDS | _DESCRIBED_TOGETHER)
    }
    scoring_cards = rules.deck & rules.card_points
    values["card_points"] = ",".join(f"{card}:{rules.points(card)}" for card in scoring_cards)
    values["teams"] = rules.teams and f"{rules.teams} players={players}"
    values["unpassable"] = _names(rules.unpassable)
    values["scoring"] = rules.scoring and "custom"
    # Stored weights list their traits, and say nothing of these two, which no network can learn.
    del values["exposable"], values["restrict"]
    if rules.exposable:
        found.add("exposing")
    if rules.restrict is not None:
        found.add("a `restrict` function")
    return frozenset(found | {f"{name}={value}" for name, value in values.items()})


def _names(cards: ph.CardSet) -> str | None:
    return ",".join(map(str, cards)) or None


class Rating(NamedTuple):
    cards: Sequence[ph.Card]  # One for each run of equivalent cards.
    logits: Any

    @property
    def favourite(self) -> ph.Card:
        return self.cards[int(self.logits.argmax())]

    def among(self, cards: Sequence[ph.Card]) -> "Rating":
        """The rating of only these of its cards."""
        if len(cards) == len(self.cards):
            return self
        return Rating(cards, self.logits[[self.cards.index(card) for card in cards]])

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
    rules = rule_facts(view.rules)
    info = info_set_of(view, picked)
    choices = cards_in(info.choices)
    overview = features.overview_of(rules, info)
    situation = np.zeros((1, row_widths(rules.players)[0]), np.float32)
    cards = np.zeros((len(choices), CARD.size), np.float32)
    # A memoryview takes a number in half the time that an array does.
    features.describe_situation(rules, info, overview, situation[0].data)
    for card, row in zip(choices, cards, strict=True):
        features.describe_card(rules, info, overview, card.index, row.data)
    return choices, situation, cards


def rate_cards(network: Network, view: ph.View, picked: Sequence[ph.Card] = ()) -> Rating:
    """Rates the cards to play or, after those already `picked`, the next card to pass."""
    choices, situation, cards = input_rows(view, picked)
    if network.ending and len(view.hand) <= ENDING_TRICKS:
        network = network.ending
    return Rating(choices, network.rate(situation, cards, 0))


def belief_logits(network: Network, view: ph.View) -> Any:
    """By card, a column for each seat and then the kitty. The viewer's own means nothing."""
    summary = network.summarise(input_rows(view)[1])
    slots = np.roll([0, *SLOTS_BY_PLAYERS[view.rules.players]], view.seat)
    return network.beliefs(summary)[0, [*slots, SLOTS]].T.astype(np.float64)
