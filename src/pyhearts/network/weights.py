"""The weights file: NumPy arrays of 16-bit floats, with no pickle."""

import zlib
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np
from numpy.lib.npyio import NpzFile

import pyhearts as ph
from pyhearts.core.rules import WINDOWS
from pyhearts.network.inputs import CARD, HIDDEN, HIDDEN_HAND, OTHER_SEAT, SITUATION, SUIT, TABLE
from pyhearts.network.model import LAYERS, POLICY_LAYERS, Network, shapes, traits

FORMAT = 3  # Format 2 is the same, but never has a network for endings.
_ENDING = "ending_"
_MOST_MEGABYTES = 32
_MOST_BYTES = _MOST_MEGABYTES * 2**20

FORMAT_1_LAYERS = {
    "situation": ("situation", (272, 160)),
    "summary": ("summary", (160, 128)),
    "context": ("policy_context", (128, 64)),
    "card": ("card", (48, 64)),
    "judgement": ("policy_hidden", (64, 48)),
    "preference": ("policy", (48, 1)),
    "outlook": ("value_context", (128, 64)),
    "secrets": ("hidden_hands", (48, 64)),
    "prospects": ("value_hidden", (64, 32)),
    "value": ("value", (32, 1)),
    "belief": ("belief", (128, 156)),
}
"""Each layer that format 1 had, with the name that it now has, and its shape then."""

_FORMAT_1_WIDTHS = {"residual": 0} | {
    width: outputs
    for name, (_, outputs) in FORMAT_1_LAYERS.values()
    if isinstance(width := LAYERS[name][1], str)
}


def _columns(start: int, block: Any, copies: int, width: int) -> list[int]:
    """The first `width` columns of each copy of a block."""
    return [start + copy * block.size + at for copy in range(copies) for at in range(width)]


# Format 1 had three other seats, and of each block only the inputs before the one named here.
_FORMAT_1_COLUMNS = {
    "situation": [
        *range(52),
        *_columns(SITUATION.suits, SUIT, 4, SUIT.sure_winners),
        *_columns(SITUATION.others, OTHER_SEAT, 3, OTHER_SEAT.leads),
        *_columns(SITUATION.table, TABLE, 1, TABLE.scatter),
    ],
    "card": _columns(0, CARD, 1, CARD.extra_points),
    "hidden_hands": _columns(HIDDEN.hands, HIDDEN_HAND, 3, HIDDEN_HAND.extra_points),
}


def load_network(path: str | PathLike[str] | None) -> Network:
    """The weights in a file that training wrote, or else the shipped ones."""
    if path is None:
        return _shipped()
    # `records` needs sqlite3, which Python in a browser lacks. The shipped weights do without.
    from pyhearts.records.files import as_path, read_file

    path = as_path(path)
    data = BytesIO(read_file(path, _MOST_BYTES))
    try:
        with NpzFile(data, allow_pickle=False) as arrays:
            if sum(member.file_size for member in ZipFile(data).infolist()) > _MOST_BYTES:
                raise ValueError(f"it unpacks to more than {_MOST_MEGABYTES} MB.")
            return _read(arrays)
    except (BadZipFile, EOFError, KeyError, TypeError, ValueError, zlib.error) as error:
        raise ph.HeartsError(f"{path} does not hold this network's weights: {error}") from None


def save_network(network: Network, path: Path) -> None:
    from pyhearts.records.files import writing

    halves: dict[str, Any] = {name: w.astype(np.float16) for name, w in arrays_of(network).items()}
    with writing(path) as file:
        np.savez_compressed(file, format=FORMAT, trained_for=sorted(network.trained_for), **halves)


def from_format_1(old: Mapping[str, Any]) -> dict[str, Any]:
    """The same network in today's layout, with zeros for all that is new."""
    new = {name: np.zeros(shape, np.float32) for name, shape in shapes(_FORMAT_1_WIDTHS).items()}
    for old_name, (name, (inputs, outputs)) in FORMAT_1_LAYERS.items():
        rows = _FORMAT_1_COLUMNS.get(name, range(inputs))
        new[name][rows, :outputs] = _checked(old, old_name, (inputs, outputs))
        new[f"{name}_bias"][:outputs] = _checked(old, f"{old_name}_bias", (outputs,))
    return new


def arrays_of(network: Network) -> dict[str, Any]:
    """Its weights and those for endings, by the names that they have in a file."""
    ending = network.ending.weights if network.ending else {}
    return {**network.weights, **{_ENDING + name: array for name, array in ending.items()}}


def network_from(arrays: Mapping[str, Any], trained_for: Iterable[str] = ()) -> Network:
    """Raises a `KeyError` or a `ValueError` unless the arrays make a whole network."""

    def weights(prefix: str, layers: Iterable[str]) -> dict[str, Any]:
        own = {
            name.removeprefix(prefix): arrays[name] for name in arrays if name.startswith(prefix)
        }
        sizes = shapes(widths_of(own), layers)
        return {name: _checked(own, name, size) for name, size in sizes.items()}

    has_ending = any(name.startswith(_ENDING) for name in arrays)
    ending = Network(weights(_ENDING, POLICY_LAYERS)) if has_ending else None
    return Network(weights("", LAYERS), frozenset(trained_for), ending)


def widths_of(weights: Mapping[str, Any]) -> dict[str, int]:
    return {
        width: len(weights[f"{name}_bias"])
        for name, (_, width) in LAYERS.items()
        if isinstance(width, str) and f"{name}_bias" in weights
    }


def _read(arrays: Mapping[str, Any]) -> Network:
    if (version := arrays.get("format", 1)) == 1:
        return Network(from_format_1(arrays), traits(WINDOWS))
    if version not in (2, FORMAT):
        raise ValueError("a later release wrote it, so upgrade pyhearts.")
    return network_from(arrays, map(str, arrays["trained_for"]))


def _checked(arrays: Mapping[str, Any], name: str, shape: tuple[int, ...]) -> Any:
    array = np.asarray(arrays[name], np.float32)
    if array.shape != shape or not np.isfinite(array).all():
        raise ValueError(f"{name} must be finite numbers of shape {shape}.")
    return array


@cache
def _shipped() -> Network:
    with NpzFile(BytesIO(files(__package__).joinpath("weights.npz").read_bytes())) as arrays:
        return _read(arrays)
