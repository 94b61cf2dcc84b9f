"""The network. Its layers are written once, for NumPy in play and for PyTorch in training."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pyhearts.network.inputs import CARD, HIDDEN, SITUATION, SLOTS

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


def shapes(widths: Mapping[str, int]) -> dict[str, tuple[int, ...]]:
    matrices = {
        name: tuple(widths[size] if isinstance(size, str) else size for size in sizes)
        for name, sizes in LAYERS.items()
    }
    return matrices | {f"{name}_bias": shape[1:] for name, shape in matrices.items()}


class Network:
    """Rates cards, values a deal and guesses who holds what, from the rows of `features`.

    Attributes:
        weights: An array for each name in `shapes`.
        trained_for: The `traits` of all the tables at which it may play.
        is_format_1: Whether it came from a file of that format.
    """

    def __init__(
        self, weights: Mapping[str, Any], trained_for: frozenset[str] = frozenset()
    ) -> None:
        self.weights, self.trained_for = weights, trained_for
        self.is_format_1 = False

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
