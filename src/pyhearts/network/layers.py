"""The network. Its layers are written once, for NumPy in play and for PyTorch in training."""

import zlib
from collections.abc import Mapping
from functools import cache
from importlib.resources import as_file, files
from io import BytesIO
from os import PathLike
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.lib.npyio import NpzFile

import pyhearts as ph
from pyhearts._base.files import MEGABYTE, as_path, read_file
from pyhearts.network.features import CARD_SIZE, SECRETS_SIZE, SITUATION_SIZE

LAYERS = {
    "situation": (SITUATION_SIZE, 160),
    "summary": (160, 128),
    "context": (128, 64),
    "card": (CARD_SIZE, 64),
    "judgement": (64, 48),
    "preference": (48, 1),
    "outlook": (128, 64),
    "secrets": (SECRETS_SIZE, 64),
    "prospects": (64, 32),
    "value": (32, 1),
    "belief": (128, 52 * 3),
}
"""Each layer's inputs and outputs. Its weights are `NAME`, and its biases `NAME_bias`."""

FORMAT = 1
"""Stored with the weights. It stands for these layers, and for the inputs of `features`."""

POINTS_PER_VALUE = 10.0
_MOST_BYTES = 3 * MEGABYTE


class Network:
    """Rates cards, values a deal and guesses who holds what, from the rows of `features`."""

    def __init__(self, weights: Mapping[str, Any]) -> None:
        self.weights = weights

    def summarise(self, situations: Any) -> Any:
        """What the other methods work from: a row for each situation."""
        return self.relu(self.dense("summary", self.relu(self.dense("situation", situations))))

    def preferences(self, summaries: Any, cards: Any, owners: Any) -> Any:
        """A logit for each row of `cards`, which belongs to the situation that `owners` gives."""
        joined = self.dense("card", cards)
        joined += self.rows(self.dense("context", summaries), owners)
        judged = self.relu(self.dense("judgement", self.relu(joined)))
        return self.dense("preference", judged)[:, 0]

    def values(self, summaries: Any, secrets: Any) -> Any:
        """The others' mean score less this seat's, expected, in units of `POINTS_PER_VALUE`."""
        joined = self.relu(self.dense("outlook", summaries) + self.dense("secrets", secrets))
        return self.dense("value", self.relu(self.dense("prospects", joined)))[:, 0]

    def beliefs(self, summaries: Any) -> Any:
        """Logits of shape `(n, 3, 52)`: which of the other seats holds each unseen card."""
        return self.dense("belief", summaries).reshape(-1, 3, 52)

    def dense(self, layer: str, inputs: Any) -> Any:
        outputs = inputs @ self.weights[layer]
        outputs += self.weights[layer + "_bias"]
        return outputs

    def relu(self, values: Any) -> Any:
        return np.maximum(values, 0, out=values)

    def rows(self, matrix: Any, numbers: Any) -> Any:
        return matrix.take(numbers, axis=0)


def shapes() -> dict[str, tuple[int, ...]]:
    return {**LAYERS, **{f"{name}_bias": shape[1:] for name, shape in LAYERS.items()}}


def load_network(path: str | PathLike[str] | None) -> Network:
    """The weights in a file that training wrote, or else the shipped ones."""
    if path is None:
        return _shipped()
    path = as_path(path)
    data = BytesIO(read_file(path, _MOST_BYTES))
    try:
        with NpzFile(data, allow_pickle=False) as arrays:
            if arrays.get("format", 1) != FORMAT:
                raise ValueError("a later release wrote it, so upgrade pyhearts.")
            weights = {name: arrays[name].astype(np.float32) for name in shapes()}
    except (BadZipFile, EOFError, KeyError, ValueError, zlib.error) as error:
        raise ph.HeartsError(f"{path} does not hold this network's weights: {error}") from None
    for name, shape in shapes().items():
        if weights[name].shape != shape or not np.isfinite(weights[name]).all():
            raise ph.HeartsError(f"In {path}, {name} must be finite numbers of shape {shape}.")
    return Network(weights)


@cache
def _shipped() -> Network:
    with as_file(files(__package__) / "weights.npz") as path:
        return load_network(path)
