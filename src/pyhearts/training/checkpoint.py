"""The checkpoint: all that a run needs to go on exactly from where it was."""

import io
from collections.abc import Mapping
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import attrs
import numpy as np
import torch

import pyhearts as ph
from pyhearts.core.rules import WINDOWS
from pyhearts.network.model import Network, traits
from pyhearts.network.weights import FORMAT_1_LAYERS, from_format_1, read_weights
from pyhearts.records.files import write_file
from pyhearts.records.rules_text import rules_from_text, rules_to_text
from pyhearts.training.learner import Learner

FORMAT = 2
_FORMAT_1_RATE = 4e-3


@attrs.define
class Checkpoint:
    """A run as it stands.

    Attributes:
        learner: With the network, which records the tables at which it has played.
        rng: The source of all the run's chance.
        rules: Those of every table, or `None` for the mix.
        rate: The learning rate at the start of the run.
        first: The network that it began with.
        curve: A point for each checkpoint so far.
    """

    learner: Learner
    rng: np.random.Generator
    rules: ph.Rules | None
    rate: float
    first: Network
    curve: list[dict[str, float]] = attrs.Factory(list)


def save_checkpoint(run: Checkpoint, path: Path) -> None:
    network = run.learner.network
    optimiser = run.learner.optimiser
    state = {
        "format": FORMAT,
        "weights": _tensors(network.weights),
        "trained_for": sorted(network.trained_for),
        "momenta": optimiser.momenta,
        "squares": optimiser.squares,
        "steps": optimiser.steps,
        "rng": run.rng.bit_generator.state,
        "rules": run.rules and rules_to_text(run.rules),
        "rate": run.rate,
        "first": _tensors(run.first.weights),
        "curve": run.curve,
    }
    # Through memory, since PyTorch turns a full disk into an error that does not say so.
    data = io.BytesIO()
    torch.save(state, data)
    write_file(path, data.getvalue())


def load_checkpoint(path: Path) -> Checkpoint:
    try:
        state = torch.load(path, weights_only=True)
        if state["format"] not in (1, FORMAT):
            raise ValueError("a later release wrote it, so upgrade pyhearts")
        return _read(_from_format_1(state) if state["format"] == 1 else state)
    except (EOFError, LookupError, RuntimeError, TypeError, UnpicklingError, ValueError) as error:
        reason = str(error).partition("\n")[0]
        raise ph.RecordError(f"{path} cannot be resumed: {reason}") from None


def _read(state: Mapping[str, Any]) -> Checkpoint:
    network = Network(read_weights(_arrays(state["weights"])), frozenset(state["trained_for"]))
    learner = Learner(network)
    rng = np.random.default_rng(0)
    for part in "momenta", "squares":
        for name, tensor in getattr(learner.optimiser, part).items():
            tensor.copy_(state[part][name])
    learner.optimiser.steps = state["steps"]
    rng.bit_generator.state = state["rng"]
    rules = None if state["rules"] is None else rules_from_text(state["rules"])
    first = Network(read_weights(_arrays(state["first"])))
    return Checkpoint(learner, rng, rules, state["rate"], first, state["curve"])


def _from_format_1(state: Mapping[str, Any]) -> dict[str, Any]:
    """It trained on Windows Hearts. Its optimiser kept lists, in the order of its weights."""
    weights = _arrays(state["learner"]["weights"])
    optimiser = state["learner"]["optimiser"]
    names = [*FORMAT_1_LAYERS, *(f"{name}_bias" for name in FORMAT_1_LAYERS)]
    by_muon = [name for name in names if weights[name].ndim == 2 and weights[name].shape[1] > 1]
    by_adam = [name for name in names if name not in by_muon]
    adam = {name: optimiser["adam"]["state"][number] for number, name in enumerate(by_adam)}
    momenta = dict(zip(by_muon, optimiser["momenta"], strict=True))

    def upgraded(parts: Mapping[str, Any], adam_part: str) -> dict[str, torch.Tensor]:
        by_name = {**parts, **{name: each[adam_part] for name, each in adam.items()}}
        return _tensors(from_format_1(_arrays(by_name)))

    new_weights = _tensors(from_format_1(weights))
    return {
        "weights": new_weights,
        "trained_for": traits(WINDOWS),
        "momenta": upgraded(momenta, "exp_avg"),
        "squares": upgraded(momenta, "exp_avg_sq"),  # Muon's layers are not read.
        "steps": int(adam["value"]["step"]),
        "rng": state["rng"],
        "rules": "",
        "rate": _FORMAT_1_RATE,
        "first": new_weights,
        "curve": [point | {"seconds": point["cpu_seconds"]} for point in state["curve"]],
    }


def _tensors(arrays: Mapping[str, Any]) -> dict[str, torch.Tensor]:
    return {name: torch.from_numpy(array) for name, array in arrays.items()}


def _arrays(tensors: Mapping[str, Any]) -> dict[str, Any]:
    return {name: tensor.detach().numpy().copy() for name, tensor in tensors.items()}
